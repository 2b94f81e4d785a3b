// Charting a number of the scenario, and solving for a target.
import { CALCULATORS, assert, oddsmith, test, until } from "./harness.js";

const BOSS = { calc: "duel", a: { monster: "knight" }, b: { monster: "ogre" }, simulations: 0 };
const finding = async (app) => (await app.settled(), app.page.locator("#finding").textContent());

test("the hit points at which a boss wins 30% are found, applied, and agree with the headline", async ({ open }) => {
  const app = await open({ ...BOSS, b: { monster: "ogre", hp: 80 } });
  await app.field("b.hp").hover();
  await app.button("Chart this").click();
  const figures = await app.field("vary.watch").locator("option").allTextContents();
  await app.field("vary.watch").selectOption({ label: figures.find((label) => /Ogre.*win|win.*Ogre/i.test(label)) });
  await app.type("vary.target", "30");
  const { answer } = (await app.report()).vary;
  assert.ok(Math.abs(answer.figure - 0.3) < 0.01, JSON.stringify(answer));
  assert.match(await finding(app), new RegExp(`= ${answer.value}, `));

  await app.button("Apply").click();
  assert.equal(await app.field("b.hp").inputValue(), String(answer.value));
  assert.match(await app.headline(), new RegExp(`^Knight wins ${Number((100 - 100 * answer.figure).toFixed(1))}%`));

  const link = await app.copyLink();
  assert.deepEqual(
    await (await open(link)).report().then(({ vary }) => vary),
    JSON.parse(oddsmith(["run", "--json", link])).vary,
  );
});

test("a click on the curve applies its point", async ({ open }) => {
  const app = await open({ ...BOSS, vary: { field: "b.hp", from: 20, to: 100, step: 40 } });
  const canvas = app.figure("Curve").locator("canvas");
  await canvas.waitFor();
  const { width, height } = await canvas.boundingBox();
  await canvas.click({ position: { x: 0.85 * width, y: height / 3 } });
  await until(async () => (await app.field("b.hp").inputValue()) === "100");
});

test("a second field makes a heat map, whose cells apply and export", async ({ open }) => {
  const app = await open({ ...BOSS, vary: { field: "b.hp", from: 20, to: 100, step: 40 } });
  await app.pick("vary.and.field", "Knight AC");
  for (const [key, text] of Object.entries({ from: "10", to: "20", step: "10" }))
    await app.type(`vary.and.${key}`, text);
  const csv = String(await app.export("Heat map (CSV)"))
    .trim()
    .split("\r\n");
  const figures = (await app.report()).vary.points.map(({ figure }) => figure);
  assert.deepEqual(
    csv.slice(1).flatMap((row) => row.split(",").slice(1).map(Number)),
    figures,
  );

  await app.figure("Heat map").locator("td").last().click();
  assert.deepEqual([await app.field("b.hp").inputValue(), await app.field("a.ac").inputValue()], ["100", "20"]);
});

test("a bad range is marked at its field", async ({ open }) => {
  const app = await open({ ...BOSS, vary: { field: "b.hp", from: 20, to: 100, step: 40 } });
  await app.type("vary.step", "0");
  assert.equal(await app.fault("vary.step"), "The step must be above 0.");
});

for (const calc of CALCULATORS) {
  test(`${calc}: every ready question gets a curve`, async ({ open }) => {
    // The played fight takes seconds a point, so Dota is asked under a measure.
    const app = await open(
      calc === "dota" ? { calc, hero: "sven", goal: { physical: 1 }, items: [] } : `?calc=${calc}`,
    );
    await app.show("What if");
    const questions = app.page.locator(".what-if .pill");
    await questions.first().waitFor();
    for (const question of await questions.all()) {
      await question.click();
      const figures = (await app.report()).vary.points.map(({ figure }) => figure);
      assert.ok(new Set(figures).size > 1, `${await question.textContent()}: ${figures}`);
      await app.button("Undo").click();
    }
  });
}

const asked = (app) => Promise.all(["field", "from", "to"].map((key) => app.field(`vary.${key}`).inputValue()));
const watched = (app) => app.field("vary.watch").locator("option:checked").textContent();
async function chart(app, path) {
  await app.settled();
  await app.field(path).hover();
  await app.button("Chart this").last().click();
  await app.field("vary.to").waitFor();
}

test("the question follows its creature through a swap", async ({ open }) => {
  const app = await open({ ...BOSS, play: "plain", vary: { field: "b.hp", from: 40, to: 120, step: 40, target: 0.7 } });
  await until(async () => (await app.field("b.name").inputValue()) === "Ogre");
  const before = await finding(app);
  assert.match(before, /^At Ogre › .* = 102, Knight wins = 70\.0%/);
  await app.button("Swap sides").click();
  assert.equal(await finding(app), before);
  assert.deepEqual((await app.report()).vary.field, ["a.hp"]);
});

test("the question follows its row, and goes with it", async ({ open }) => {
  const a = ["Ann", "Bea", "Cy", "Di"].map((name) => ({ name, hp: 9, attacks: [{ damage: "1d4" }] }));
  const vary = { field: "a.1.hp", from: 5, to: 15, step: 5, watch: "members.a.2.dropped" };
  const app = await open({ calc: "encounter", a, b: [{ monster: "ogre" }], simulations: 200, vary });
  await app.button("Remove Ann").click();
  assert.match(await finding(app), /^Cy drops: .*Bea/);
  assert.equal(await watched(app), "Cy drops");
  await app.button("Remove Bea").click();
  assert.equal((await app.report()).vary, undefined);
});

const SVEN = { calc: "dota", hero: "sven", level: 18, minute: 30, gpm: 600, goal: { physical: 1 } };
const FEW_ITEMS = { pool: ["greater_crit", "butterfly", "broadsword"] };

test("an empty field is charted around the number that it stands for", async ({ open }) => {
  const app = await open({ ...SVEN, search: FEW_ITEMS });
  await chart(app, "gold");
  assert.equal(await app.field("gold").getAttribute("placeholder"), "18,600");
  assert.deepEqual((await asked(app)).slice(1), ["0", "38000"]);
});

for (const [path, range] of Object.entries({ level: ["2", "30"], minute: ["0", "60"] })) {
  test(`Dota's ${path} is charted, from a link that spells the usual build out too`, async ({ open }) => {
    const sent = await (await open({ ...SVEN, search: FEW_ITEMS })).copyLink();
    const app = await open(sent);
    await chart(app, path);
    assert.deepEqual((await asked(app)).slice(1), range);
    const { vary } = await app.report();
    const plain = { ...SVEN, search: FEW_ITEMS, vary: { field: path, from: Number(range[0]), to: Number(range[1]) } };
    const figures = ({ points }) => points.map(({ figure }) => figure.toFixed(6));
    assert.deepEqual(figures(vary), figures(JSON.parse(oddsmith(["run", "--json", "-"], JSON.stringify(plain))).vary));
    assert.deepEqual(figures((await (await open(await app.copyLink())).report()).vary), figures(vary));
  });
}

test("a stopped curve claims no more than its points show, and each stands at its value", async ({ open }) => {
  const vary = { field: "b.0.hp", from: 1, to: 130, step: 1, watch: "simulated.win_a", target: 0.5 };
  const [a, b] = [[{ monster: "knight" }], [{ monster: "ogre", ac: 16 }]];
  const before = () => Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 });
  const app = await open({ calc: "encounter", a, b, simulations: 40_000, vary }, { before });
  await app.figure("Curve").locator("summary").click();
  await until(async () => (await app.rows("Curve")).length > 3);
  await app.button("Stop").click();
  assert.match(await finding(app), /crosses the target of 50\.0% between/);

  // The first points are 1, 129 and 130, then 65. Spaced evenly, they would put another in the middle.
  const values = (await app.rows("Curve")).map(([value]) => Number(value));
  assert.deepEqual(values.slice(-2), [129, 130]);
  const canvas = app.figure("Curve").locator("canvas");
  const { width, height } = await canvas.boundingBox();
  await canvas.click({ position: { x: width - 70, y: height / 3 } });
  const applied = await until(async () => (await app.unfoldAll(), app.field("b.0.hp").inputValue()));
  assert.ok(applied > 100 && applied < 130, `${applied} of ${values}`);

  await app.field("vary.target").fill("150");
  await until(async () => (await app.page.locator("#headline.stale").count()) === 0);
  await app.button("Stop").click();
  assert.match(await finding(app), /^Stopped/);
});

test("the keyboard stays in the results after Apply, Export and Clear", async ({ open }) => {
  const app = await open({ ...BOSS, play: "plain", vary: { field: "b.hp", from: 40, to: 120, step: 40, target: 0.7 } });
  const hasFocus = (locator) => locator.evaluate((element) => element.contains(document.activeElement));
  await app.settled();
  await app.button("Apply").press("Enter");
  await until(async () => (await app.field("b.hp").inputValue()) === "102");
  await app.settled();
  assert.ok(await hasFocus(app.button("Apply")));
  await app.export("Curve (CSV)");
  assert.ok(await hasFocus(app.page.locator(".export > summary")));
  await app.button("Clear").press("Enter");
  assert.ok(await hasFocus(app.page.locator(".what-if")));
});
