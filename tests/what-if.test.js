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
