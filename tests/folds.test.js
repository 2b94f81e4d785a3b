// A closed fold is not built until something needs it, and nothing that it holds is lost by that.
import { CALCULATORS, assert, examplesOf, test } from "./harness.js";

const FIGHTER = { hp: 20, attacks: [{ damage: "1d6" }] };
const DUEL = { calc: "duel", a: FIGHTER, b: FIGHTER, simulations: 0 };
const TROOPS = [{ stacks: [{ unit: "warrior", count: 10 }] }];
const ARMY = { calc: "army", attackers: TROOPS, defenders: TROOPS };
const DOTA = { calc: "dota", hero: "sven", goal: { physical: 1 }, items: [] };
const ENCOUNTER = { calc: "encounter", a: [{ class: "fighter", level: 3 }], b: [{ monster: "goblin" }] };

const chips = async (app) => (await app.settled(), app.page.locator("#in-force .chip").allTextContents());

test("a fold is empty until it is opened, and keeps its fields when it is closed again", async ({ open }) => {
  const app = await open(DUEL);
  assert.equal(await app.page.locator("#form .fold > .stack > *").count(), 0);
  await app.unfold("House rules");
  await app.type("seed", "7");
  await app.unfold("House rules");
  assert.equal(await app.field("seed").inputValue(), "7");
  assert.deepEqual(await chips(app), ["Seed: 7"]);
});

for (const [scenario, expected] of [
  [{ ...DUEL, a: { ...FIGHTER, resistances: ["fire"] } }, /^Resistant to: fire$/],
  [{ ...ENCOUNTER, seed: 7 }, /^Seed: 7$/],
  [{ ...DOTA, rules: "classic" }, /^Rule set: /],
  [{ calc: "armor", vulnerability: { head: { cut: 2 } } }, /^Head.* 2$/],
  [{ ...ARMY, garrison_pct: 150 }, /: 150$/],
]) {
  test(`${scenario.calc}: a link's folded setting shows beside the answer, with every fold closed`, async ({
    open,
  }) => {
    const app = await open(scenario);
    const listed = await chips(app);
    assert.ok(
      listed.some((chip) => expected.test(chip)),
      listed.join("\n"),
    );
    assert.equal(await app.page.locator("#form details[open]").count(), 0);
  });
}

for (const [scenario, path] of [
  [{ ...DUEL, a: { ...FIGHTER, temp_hp: -1 } }, "a.temp_hp"],
  [{ ...ENCOUNTER, b: [{ monster: "goblin", temp_hp: -1 }] }, "b.0.temp_hp"],
  [{ calc: "armor", limb_hp: { head: -1 } }, "limb_hp.head"],
  [{ ...ARMY, defenders: [{ stacks: [{ unit: "warrior", health: -1 }] }] }, "defenders.0.stacks.0.health"],
]) {
  test(`${scenario.calc}: a refusal in a closed fold opens it, and names and marks its field`, async ({ open }) => {
    // The command makes no link to a refused scenario, so it comes as the draft that a tab has kept.
    const before = `sessionStorage["oddsmith.draft.${scenario.calc}"] = ${JSON.stringify(JSON.stringify(scenario))}`;
    const app = await open(`?calc=${scenario.calc}`, { before });
    const [headline, field] = [await app.headline(), app.field(path)];
    assert.ok(await field.isVisible());
    assert.equal(await field.getAttribute("aria-invalid"), "true");
    assert.ok(headline.endsWith(`${await field.getAttribute("data-label")}: ${await app.fault(path)}`), headline);
    await app.button("Show").click();
    assert.ok(await field.evaluate((input) => input === document.activeElement));
  });
}

test("What if names and finds the fields of folds that were never opened", async ({ open }) => {
  const app = await open({ ...DUEL, vary: { field: "a.temp_hp", from: 0, to: 10, step: 5 } });
  await app.settled();
  assert.match(await app.field("vary.field").inputValue(), /^Fighter A › Temp/);
  await app.pick("vary.field", "Fighter B Parry");
  assert.deepEqual([(await app.report()).vary.field].flat(), ["b.parry"]);
});

/** Controls whose ids are not paths of the scenario. */
const UNBOUND = /:|^(allowed|match|talent\.)/;

for (const calc of CALCULATORS) {
  test(`${calc}: a fold's paths cover its controls, so opening it lists nothing new`, async ({ open }) => {
    for (const example of [`?calc=${calc}`, ...(await examplesOf(calc))]) {
      const app = await open(example);
      const closed = await chips(app);
      await app.unfoldAll();
      assert.deepEqual(await chips(app), closed);
      const controls = await app.page
        .locator('#form .fold [id^="field."]')
        .evaluateAll((all) => all.map((it) => [it.id.slice("field.".length), it.closest(".fold").dataset.paths]));
      const isCovered = ([path, paths]) => paths.split(" ").some((held) => `${path}.`.startsWith(`${held}.`));
      assert.deepEqual(
        controls.filter((control) => !UNBOUND.test(control[0]) && !isCovered(control)),
        [],
      );
      await app.page.close();
    }
  });
}
