import { readFile } from "node:fs/promises";
import { assert, oddsmith, test, until } from "./harness.js";

const CASES = "crates/dnd5e-import/tests/files/cases";
const fileOf = async (name) => [name, await readFile(`${CASES}/${name}`, "utf8")];
const PARTY = ["dndbeyond-paladin.json", "dndbeyond-monk.json", "foundry-wizard.json", "foundry-old-fighter.json"];
const rows = (app) => app.page.locator(".imported > li");

/** Drops files, each a name and a text, on the page, and waits for what is listed of them. */
async function drop(app, files, listed = rows(app).nth(files.length - 1)) {
  const dataTransfer = await app.page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of files) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await app.page.dispatchEvent("body", "drop", { dataTransfer });
  await listed.waitFor();
  await app.settled();
}

/** An encounter of one ready character and no foes, to which no link leads. */
async function openWithoutFoes(open, character, options) {
  const app = await open({ calc: "encounter", a: [character], b: [{ monster: "rat" }], simulations: 300 }, options);
  await app.button("Remove Rat").click();
  return app;
}

const figures = (members) => members.map(({ name, hp, ac }) => [name, hp, ac]);

test("four dropped files are a party, whose link against a dragon opens in a fresh profile", async ({ open }) => {
  const app = await openWithoutFoes(open, { class: "bard", level: 3 });
  await drop(app, await Promise.all(PARTY.map(fileOf)));
  assert.match(await rows(app).first().innerText(), /^Maren D&D Beyond\s+Not counted: .*Scalding Rebuke/);
  await rows(app).first().getByText("What was taken").click();
  assert.match(await rows(app).first().innerText(), /Classes\s+Paladin 5, .*Warlock 2/);
  await app.pick("b", "young green dragon");

  const link = await app.copyLink();
  const fresh = await open(link);
  const report = await fresh.report();
  assert.deepEqual(figures(report.members.a), [
    ["Maren", 72, 19],
    ["Ilo", 53, 17],
    ["Odile", 46, 13],
    ["Brann", 61, 19],
  ]);
  assert.equal(report.members.b[0].name, "Young Green Dragon");
  assert.equal(await fresh.headline(), await app.headline());
  assert.ok(link.length < 2_000, link);
  assert.doesNotMatch(oddsmith(["run", "--json", link]), /secret/i);
});

test("a damaged, a foreign and an oversized file are each named, and the party is untouched", async ({ open }) => {
  const app = await open("?calc=encounter");
  const before = await app.copyLink();
  const [, paladin] = await fileOf(PARTY[0]);
  await drop(app, [
    ["half.json", paladin.slice(0, 900)],
    ["roll20.json", '{"attribs": []}'],
    ["huge.json", " ".repeat(9 << 20)],
  ]);
  const [damaged, foreign, oversized] = await rows(app).allInnerTexts();
  assert.match(damaged, /^half.json\s+The file breaks off/);
  assert.match(foreign, /^roll20.json\s+This is a Roll20 character/);
  assert.match(oversized, /^huge.json\s+The file is too large. The limit is 8 MB/);
  assert.equal(await app.copyLink(), before);
});

test("a pasted monster is kept, found beside the SRDs' in a later visit, and forgotten", async ({ open }) => {
  const app = await open("?calc=duel");
  const [, drake] = await fileOf("drake-5etools.json");
  await app.page.evaluate((text) => navigator.clipboard.writeText(text), drake);
  await app.page.locator("body").press("ControlOrMeta+V");
  await until(async () => (await app.field("b.name").inputValue()) === "Kiln Drake");
  await app.button("Keep").click();
  await app.notice("Kiln Drake is kept");

  const later = await openWithoutFoes(open, { class: "fighter" }, { beside: app });
  await later.pick("b", "kiln");
  await later.pick("b", "kiln");
  const [{ name, count, hp }, ...others] = (await later.report()).members.b;
  assert.deepEqual([name, count, hp, others], ["Kiln Drake", 2, 85, []]);

  await app.button("Forget all").click();
  assert.equal(await app.button("Keep").getAttribute("aria-pressed"), "false");
  await app.button("Undo delete").click();
  assert.equal(await app.button("Keep").getAttribute("aria-pressed"), "true");
});

test("the monsters that v2 kept are found in the search", async ({ open }) => {
  const stored = await readFile("tests/releases/v2/monsters.json", "utf8");
  const before = `localStorage["oddsmith.monsters"] = ${JSON.stringify(stored)}`;
  const app = await openWithoutFoes(open, { class: "fighter" }, { before });
  await app.pick("b", "kiln");
  const [{ name, hp, ac }] = (await app.report()).members.b;
  assert.deepEqual([name, hp, ac], ["Kiln Drake", 85, 16]);
});

test("the box for a stat block takes another tool's text too, and keeps it", async ({ open }) => {
  const app = await open("?calc=duel");
  await app.unfold("Paste a stat block", 0);
  await app.page.evaluate((text) => navigator.clipboard.writeText(text), (await fileOf("drake-fight-club.xml"))[1]);
  await app.field("a.statblock").press("ControlOrMeta+V");
  await until(async () => (await app.field("a.hp").inputValue()) === "85");
  await app.button("Keep").click();
  await app.pick("b.monster", "kiln");
  assert.equal(await app.field("b.name").inputValue(), "Kiln Drake");
});

test("a file of many monsters is searched, and all that can be read are kept", async ({ open }) => {
  const app = await openWithoutFoes(open, { class: "fighter" });
  const drake = JSON.parse((await fileOf("drake-5etools.json"))[1]);
  const monster = Array.from({ length: 30 }, (_, at) => ({ ...drake, name: `Drake ${at}`, hp: { average: 50 + at } }));
  monster.push({ name: "Orphan", _copy: { name: "Lich", source: "MM" } });
  await drop(app, [["brew.json", JSON.stringify({ monster })]], app.page.getByText("brew.json: 31 creatures"));
  await app.pick("a:import0", "drake 17");
  await rows(app).first().waitFor();
  assert.deepEqual(figures((await app.report()).members.b), [["Drake 17", 67, 16]]);
  await app.button("Keep all its monsters").click();
  await app.notice("30 monsters are kept");
  assert.match(await rows(app).first().innerText(), /^Orphan 5etools\s+It is given as changes to “Lich”/);
});
