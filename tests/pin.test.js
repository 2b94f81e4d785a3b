// A pinned answer is kept, and each of its figures is compared only with itself.
import { assert, test, until } from "./harness.js";

const fighter = (name, hp) => ({ name, hp, ac: 11, attacks: [{ damage: "1" }] });
const DUEL = { calc: "duel", a: fighter("Ann", 1), b: fighter("Bea", 1), first: "a", simulations: 0 };

const aside = async (app) => (await app.settled(), app.page.locator(".verdict .aside").textContent());
const compared = async (app) => {
  await app.settled();
  return Object.fromEntries((await app.rows("Against the pinned answer")).map(([name, ...cells]) => [name, cells]));
};
async function pinned(open, scenario, options) {
  const app = await open(scenario, options);
  await app.settled();
  await app.button("Pin this answer, to compare the next with it").click();
  return app;
}

test("a pinned answer shows what an edit changes, and can be gone back to", async ({ open }) => {
  const app = await pinned(open, { ...DUEL, a: fighter(undefined, 1), b: fighter(undefined, 1) });
  // From two wins in three to one in three.
  await app.field("first").selectOption({ label: "Fighter B" });
  assert.match(await aside(app), /−33\.3 points/);
  assert.deepEqual((await compared(app))["Fighter A wins"], ["66.7%", "33.3%", "−33.3 points"]);
  await app.button("Back to the pinned scenario").click();
  assert.match(await app.headline(), /^Fighter A wins 66.7%/);
});

test("the pin outlives a reload, another calculator and another language", async ({ open }) => {
  const app = await pinned(open, DUEL);
  await app.field("first").selectOption({ label: "Bea" });
  await app.page.reload();
  assert.equal(await aside(app), "Ann wins: −33.3 points since the pin");
  await app.tab("Armour").click();
  await app.field("a.hp").waitFor({ state: "detached" });
  assert.equal(await aside(app), "");
  await app.tab("Duel").click();
  await app.field("a.hp").waitFor();
  await app.button("Русский").click();
  await until(async () => /^Побеждает Ann.*−33,3/.test(await aside(app)));
  await app.page.locator(".pinned .button").click();
  assert.match(await app.headline(), /^Ann побеждает в 66,7%/);
});

test("the same fight with its sides swapped has not changed, and a new foe has no pinned figure", async ({ open }) => {
  const app = await pinned(open, DUEL);
  await app.button("Swap sides").click();
  assert.equal(await aside(app), "Bea wins: 0.0 points since the pin");
  assert.deepEqual((await compared(app))["Ann wins"], ["66.7%", "66.7%", "0.0 points"]);

  await app.pick("a.monster", "Ogre");
  const rows = await compared(app);
  assert.deepEqual([rows["Ogre wins"][0], rows["Ann wins"][0]], ["—", "66.7%"]);
  assert.match(await aside(app), /^Ann wins: −6\d\.\d points/);
});

test("a member's pinned figure stays with it when the one above is removed", async ({ open }) => {
  const party = [fighter("Ann", 2), fighter("Bea", 4), fighter("Cy", 9)];
  const app = await pinned(open, { calc: "encounter", a: party, b: [fighter("Imp", 9)], simulations: 500 });
  const before = await compared(app);
  await app.button("Remove Ann").click();
  const after = await compared(app);
  const column = (rows, at) => ["Bea drops", "Cy drops"].map((name) => rows[name][at]);
  assert.deepEqual(column(after, 0), column(before, 1));
  assert.notDeepEqual(column(after, 0), [before["Ann drops"][1], before["Bea drops"][1]]);
});

test("Dota's score is compared only under the same goal and for the same hero", async ({ open }) => {
  const app = await pinned(open, { calc: "dota", hero: "sven", level: 18, goal: { physical: 1 }, items: [] });
  await app.type("level", "20");
  assert.match(await aside(app), /^Score: \+\d/);
  await app.button("Win the fight").click();
  assert.equal(await aside(app), "The pinned answer has no such figure.");
  assert.equal((await compared(app)).Score[0], "—");

  await app.button("Back to the pinned scenario").click();
  assert.match(await aside(app), /^Score: 0/);
  await app.pick("hero", "Lina");
  assert.equal(await aside(app), "The pinned answer has no such figure.");
});
