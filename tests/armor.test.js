import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";

import { assert, oddsmith, test, until } from "./harness.js";

const STARTER = "?calc=armor";

const limb = (app, name) => app.page.getByRole("button", { name: new RegExp(`^${name} `) });
const spreadsheet = (app, list) => app.page.locator(`[id="spreadsheet.${list}"]`);
const upload = (app, list, text) =>
  spreadsheet(app, list)
    .locator("input")
    .setInputFiles({ name: "sheet.csv", mimeType: "text/csv", buffer: Buffer.from(text) });

/** Uploads a table of pieces, and takes it as it is guessed. */
async function importPieces(app, text) {
  await upload(app, "pieces", text);
  await app.button("Import").click();
}

async function choose(app, path, label) {
  await app.field(path).selectOption({ label });
  await app.settled();
}

async function press(app, name) {
  await app.button(name).first().click();
  await app.settled();
}

/** 2,000 pieces that are all about as good for their weight: a search that takes long to prove. */
function largeCatalogue() {
  let state = 1;
  const below = (end) => (state = (state * 48_271) % 2_147_483_647) % end;
  const sum = (figures) => figures.reduce((a, b) => a + b);
  const rows = Array.from({ length: 2_000 }, (_, number) => {
    const excess = Array.from({ length: 6 }, () => below(3) * below(10));
    const coverage = Array.from({ length: 7 }, () => (below(3) ? 0 : (1 + below(4)) / 4));
    const weight = (sum(excess) * sum(coverage)) / 10;
    return [`piece ${number}`, `slot ${number % 20}`, weight, 1, ...excess.map((e) => (10 + e) / 10), ...coverage];
  });
  const limbs = "head,chest,abdomen,right_arm,left_arm,right_leg,left_leg";
  return [`name,slot,weight,inventory,pierce,cut,chop,blunt,bullet,tear,${limbs}`, ...rows].join("\n");
}

test("changing a piece changes the body, and a copied link restores it", async ({ open }) => {
  const app = await open(STARTER);
  assert.match(await app.headline(), /heavy axe deals 47\.9 damage/);
  assert.equal(await limb(app, "Chest").textContent(), "Chest 46.4");
  const colour = () => limb(app, "Chest").evaluate((part) => getComputedStyle(part).backgroundColor);
  const before = await colour();

  await app.type("pieces.0.resistance.chop", "4");
  assert.equal(await limb(app, "Chest").textContent(), "Chest 20.0");
  assert.notEqual(await colour(), before);

  const link = await app.copyLink();
  assert.ok(link.length < 300, link);
  const friend = await open(link);
  assert.equal(await friend.headline(), await app.headline());
  assert.equal(await friend.field("pieces.0.resistance.chop").inputValue(), "4");
  assert.deepEqual(await friend.report(), JSON.parse(oddsmith(["run", "--json", link])));
});

test("slots offer what fits, and a limb shows its layers", async ({ open }) => {
  const app = await open(STARTER);
  assert.deepEqual(await app.field("worn:elbow").locator("option").allTextContents(), [
    "—",
    "elbow pad",
    "riot bracers",
  ]);
  await choose(app, "worn:elbow", "elbow pad");
  await choose(app, "worn:shoulder", "shoulder pad");
  await limb(app, "Right arm").press("Enter");
  const chop = (await app.rows("Right arm, layer by layer")).map((row) => row[1]);
  assert.deepEqual(chop, ["1", "+0.05", "+0.1", "+0.1", "1.25", "1", "1.25", "40", "32.00"]);
});

test("the best outfit keeps to its limits, and can be compared and worn", async ({ open }) => {
  const app = await open(STARTER);
  await app.unfold("More limits");
  await app.pick("search.locked", "mail shirt");
  await app.pick("search.banned", "hard hat");
  await app.show("Best");
  const best = (await app.report()).outfits[0];
  assert.ok(best.pieces.includes("mail shirt") && best.weight <= 12 && best.inventory >= 6);
  assert.ok(!best.pieces.includes("hard hat"));
  assert.match(await app.page.locator("#proof").textContent(), /Proven/);

  await press(app, "Compare");
  assert.deepEqual((await app.rows("Side by side"))[0].slice(1, 3), ["47.91", best.expected_damage.toFixed(2)]);
  await app.show("Best");
  await press(app, "Wear");
  assert.equal((await app.report()).expected_damage, best.expected_damage);

  await app.type("search.max_weight", "5");
  const fault = await until(() => app.fault("search.max_weight"));
  assert.equal(fault, "The locked pieces alone weigh 7.5, and the weight limit is 5.");
});

test("locks and the chosen weapon follow a rename and a deletion", async ({ open }) => {
  const app = await open(STARTER);
  await app.unfold("More limits");
  await app.pick("search.locked", "jacket");
  await app.show("Best");
  await app.unfold("Weapons");
  await app.type("pieces.0.name", "jeans");
  assert.match(await app.fault("pieces.0.name"), /Another has this name/);
  await app.type("pieces.0.name", "<b>parka</b>");
  await app.type("weapons.0.name", "halberd");
  assert.match(await app.headline(), /halberd deals 47\.9/);
  assert.match(await app.page.locator(".outfits li").first().textContent(), /<b>parka<\/b>/);

  await press(app, "Delete piece");
  await press(app, "Delete weapon");
  assert.equal(await app.headline(), "A blow of the knife deals 24 damage on average.");

  await press(app, "New piece");
  await app.type("pieces.24.resistance.cut", "2");
  await app.type("pieces.24.coverage.head", "100%");
  await choose(app, "worn:jacket", "new piece");
  await app.show("Limbs");
  assert.equal(await limb(app, "Head").textContent(), "Head 17.0");
});

async function openFile(app, scenario) {
  await app.button("Saved").click();
  const buffer = Buffer.from(JSON.stringify({ calc: "armor", ...scenario }));
  await app.page.locator("dialog input[type=file]").setInputFiles({ name: "a.json", mimeType: "text/plain", buffer });
  await app.page.locator("dialog").waitFor({ state: "hidden" });
  await app.settled();
}

test("a fault in a piece that is out of view brings it into view", async ({ open }) => {
  const app = await open(STARTER);
  await openFile(app, { pieces: [{ name: "cap" }, { name: "hood", coverage: { head: 2 } }] });
  assert.equal(await until(() => app.fault("pieces.1.coverage.head")), "This must be from 0 to 1.");
  await app.type("pieces.1.coverage.head", "1");
  assert.equal(await app.headline(), "The blow deals 0 damage on average.");
});

test("a scenario of the wrong shape can be edited into a sound one", async ({ open }) => {
  const app = await open(STARTER);
  await openFile(app, { pieces: [7], weapons: "axe", weapon: [], compare: 3 });
  await press(app, "Take all off");
  await press(app, "Delete piece");
  await app.unfoldAll();
  await press(app, "New weapon");
  await app.field("compare:on").uncheck();
  await app.type("weapons.0.damage.cut", "5");
  assert.equal(await app.headline(), "A blow of the new weapon deals 5 damage on average.");
});

test("a spreadsheet goes in and out, and a bad cell changes nothing", async ({ open }) => {
  const app = await open(STARTER);
  const starter = await app.report();
  const exported = await app.download(app.button("Export pieces"));

  await importPieces(app, "name;slot;head\ncap;hat;1\nhat;hat;1\nhood;hat;most");
  assert.match(await until(() => app.page.locator(".preview [role=alert]").textContent()), /Row 4, column C/);
  await app.button("Cancel").click();
  assert.deepEqual(await app.report(), starter);

  await importPieces(app, "Название;Слот;Надето;Инвентарь;Рубящий;Голова\nкаска;шлем;да;6;2,5;100%");
  await app.notice("1 piece from sheet.csv");
  await app.show("Limbs");
  assert.equal(await limb(app, "Head").textContent(), "Head 26.0");

  await importPieces(app, exported);
  await app.notice("25 pieces");
  assert.deepEqual(await app.report(), starter);

  await app.unfold("Weapons");
  await upload(app, "weapons", "name,tear\nsaw,9");
  await app.notice("1 weapon");
  await app.show("Balance");
  assert.deepEqual(
    (await app.rows("Every weapon against this outfit")).map((row) => row[0]),
    ["saw"],
  );
});

const TABLES = [
  ["percent-by-type.csv", "Holy", "Ignore", ["physical", "strike", "slash", "pierce", "magic", "fire"]],
  [
    "percent-with-sections.csv",
    "Stun_Resistance",
    "Figure",
    ["slashing", "pierce", "blunt", "rending", "fire", "frost"],
  ],
  ["points-by-position.csv", "bleed", "Figure", ["physical", "magic", "fire", "lightning", "poison"]],
];

for (const [file, heading, role, types] of TABLES) {
  test(`${file} is imported with a column corrected, and gives a proven outfit`, async ({ open }) => {
    const app = await open(STARTER);
    await upload(app, "pieces", await readFile(`crates/armor/tests/cases/tables/${file}`));
    await app.page.locator(".preview").getByLabel(heading, { exact: true }).selectOption({ label: role });
    await press(app, "Import");
    await app.notice(`from sheet.csv`);
    const report = await app.report();
    assert.deepEqual(report.body.types, types);
    assert.ok(report.outfits[0].pieces.length > 2 && report.outfits[0].expected_damage < report.bare_damage);
    assert.match(await app.page.locator("#proof").textContent(), /Proven/);
  });
}

test("a workbook and pasted cells are previewed too", async ({ open }) => {
  const app = await open(STARTER);
  await importPieces(app, await readFile("cli/tests/percent-by-type.xlsx"));
  await app.notice("10 pieces");
  await app.unfold("Paste cells");
  await app.page.getByLabel("Copy the pieces").fill("Item\tPart\tFire\tTail\nsock\ttail\t12,5%\t50%\n");
  await app.button("Read the cells").click();
  await app.button("Import").click();
  await app.notice("1 piece from the pasted cells");
  const { body, formula, outfits } = await app.report();
  assert.deepEqual([body.limbs, formula, outfits[0].totals], [["tail"], "percent", { tail: 70 - 0.625 }]);
});

test("a game is made by hand, and a new name follows through the scenario", async ({ open }) => {
  const app = await open(STARTER);
  await app.unfold("Limbs, types of damage");
  await app.type("body.types.2", "axe");
  await app.type("body.limbs.1", "ribs");
  assert.equal(await limb(app, "Ribs").textContent(), "Ribs 46.4");
  await app.type("body.limbs.1", "head");
  assert.match(await app.fault("body.limbs.1"), /Another has this name/);
  await app.type("body.limbs.1", "ribs");

  await choose(app, "formula", "Flat: it takes off points");
  await app.type("pieces.0.resistance.axe", "15");
  await app.unfold("Range and penetration");
  await app.type("weapons.0.penetration", "5");
  assert.equal(await limb(app, "Ribs").textContent(), "Ribs 40.0");

  await press(app, "New figure");
  await app.type("body.figures.0", "warmth");
  await app.type("pieces.0.figures.warmth", "");
  await app.type("pieces.0.figures.warmth", "7");
  await app.type("pieces.0.slot", "jacket + vest");
  await app.unfold("More limits");
  await app.type("search.min.warmth", "5");
  const report = await app.report();
  assert.deepEqual([report.figures, report.outfits[0].pieces[0]], [{ warmth: 7 }, "jacket"]);
  assert.deepEqual(report, JSON.parse(oddsmith(["run", "--json", await app.copyLink()])));

  await choose(app, "worn:vest", "stab vest");
  assert.equal(await app.field("worn:jacket").evaluate((menu) => menu.selectedIndex), 0);
});

test("the trade-off shows the outfit behind a point, and the dead pieces", async ({ open }) => {
  const app = await open(STARTER);
  await app.show("By weight");
  assert.match(await until(() => app.page.locator("#dead:visible").textContent()), /raincoat, leather coat/);
  const { outfits, trade_off } = await app.report();
  const at = trade_off.outfits.findIndex(({ weight }) => weight === outfits[0].weight);
  await press(app, "Lighter");
  await press(app, "Wear");
  assert.equal((await app.report()).weight, trade_off.outfits[at - 1].weight);
});

test("2,000 pieces can be searched, stopped, and shared as a file", async ({ open }) => {
  const weapon = { pierce: 9, cut: 9, chop: 9, blunt: 9, bullet: 9, tear: 9 };
  const app = await open({ calc: "armor", weapon, search: { max_weight: 40 } });
  await importPieces(app, largeCatalogue());
  await app.page.locator(".outfits li").first().waitFor();
  await press(app, "Stop");
  assert.match(await app.page.locator("#proof").textContent(), /Unproven: another outfit may take up to [\d.]+ less/);

  await app.button("Copy link").click();
  await app.notice("a file is safer");
  assert.equal(JSON.parse(await app.download(app.button("Save as a file"))).pieces.length, 2_000);
});

test("every example is in Russian, accessible, and fits a phone", async ({ open }) => {
  const axe = await readFile(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
  for (const [example, colorScheme] of ["light", "dark", "light", "dark", "light"].entries()) {
    const app = await open(STARTER, { locale: "ru-RU", colorScheme, viewport: { width: 360, height: 740 } });
    const starter = await app.headline();
    await app.page.locator(".examples button").nth(example).click();
    await until(async () => example === 0 || (await app.headline()) !== starter);
    await app.unfoldAll();
    assert.deepEqual((await app.page.locator("main").innerText()).replace(/CSV|JSON/g, "").match(/[a-z]+/gi), null);
    assert.equal(await app.page.evaluate(() => document.documentElement.scrollWidth), 360);
    const { violations } = await app.page.evaluate(`${axe}; axe.run()`);
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    assert.deepEqual(
      serious.map(({ id, nodes }) => [id, nodes[0].html]),
      [],
    );
  }
});

test("the preview asks what has two readings", async ({ open }) => {
  const app = await open(STARTER);
  await importPieces(app, "name,slot,weight,fire\ncap,head,1,1\nring,hand,1,0.5\nhelm,head,,0.9");
  await app.page.getByText("“helm” in row 4 has no weight").waitFor();
  await app.button("Leave them out").click();
  await app.button("It is 1%").click();
  await app.notice("2 pieces from sheet.csv");
  const { body, outfits } = await app.report();
  assert.deepEqual([body.limbs, outfits[0].pieces], [["body"], ["cap", "ring"]]);
  assert.ok(Math.abs(outfits[0].expected_damage - 10 * 0.99 * 0.995) < 1e-9);
});

test("a flat game's export comes back on a fresh page", async ({ open }) => {
  const piece = { name: "scarf", slot: "head/neck", resistance: { chop: 27.5, blunt: 10 }, coverage: { head: 1 } };
  const game = { calc: "armor", formula: "flat", pieces: [piece], hit_weights: { head: 9 } };
  const made = await open({ ...game, weapon: { chop: 40, blunt: 10 } });
  const exported = await made.download(made.button("Export pieces"));
  const fresh = await open(STARTER);
  await importPieces(fresh, exported);
  await fresh.notice("1 piece");
  const [want, got] = [await made.report(), await fresh.report()];
  assert.deepEqual([got.formula, got.limbs, got.limbs.head.total], ["flat", want.limbs, 12.5]);
  assert.equal(await fresh.field("pieces.0.slot").inputValue(), "head/neck");
});

test("a table that v2 exported brings its game to a fresh page", async ({ open }) => {
  const app = await open(STARTER);
  await importPieces(app, await readFile("engine/tests/releases/v2/pieces.csv"));
  await app.notice("2 pieces");
  const { formula, body } = await app.report();
  assert.deepEqual([formula, body], ["flat", { limbs: ["head", "torso"], types: ["chop", "blunt"] }]);
});

test("a limit that nothing meets hides no figure, and outlives none unseen", async ({ open }) => {
  const pieces = [{ name: "cap", figures: { warmth: 2 } }];
  const app = await open({ calc: "armor", pieces, weapon: { cut: 7 }, search: { min: { warmth: 5 } } });
  assert.equal(await app.headline(), "The blow deals 7 damage on average.");
  assert.match(await until(() => app.fault("search.min.warmth")), /^No outfit meets .* The most is 2\./);
  await press(app, "Delete piece");
  assert.match(await app.fault("search.min.warmth"), /not known/);
  await app.type("search.min.warmth", "");
  assert.equal(await app.headline(), "The blow deals 7 damage on average.");
});

test("the page can be emptied, and two types cannot look alike", async ({ open }) => {
  const app = await open(STARTER);
  await press(app, "Start empty");
  assert.equal(await app.headline(), "The blow deals 0 damage on average.");
  await app.unfold("Limbs, types of damage");
  await app.type("body.types.0", "cut ");
  assert.match(await app.fault("body.types.0"), /Another has this name/);
});
