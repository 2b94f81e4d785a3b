import { assert, oddsmith, test } from "./harness.js";

const heroes = (...ids) => ids.map((hero) => ({ hero }));
// A small shop keeps each search short.
const SVEN = {
  calc: "dota",
  hero: "sven",
  level: 18,
  minute: 25,
  gold: 5_200,
  goal: { fight: 1 },
  enemies: heroes("sniper", "drow_ranger"),
  search: { slots: 1, pool: ["black_king_bar", "greater_crit", "assault"] },
};

const best = async (app) => (await app.settled(), app.page.locator("#best h3").allTextContents());
const scenario = (app) => app.copyLink().then((link) => JSON.parse(oddsmith(["run", "--json", link])));

test("the page opens on a plan, and the fight and the proven measures are one click away", async ({ open }) => {
  const app = await open("?calc=dota");
  await app.page.locator("#steps").waitFor();
  await app.button("Win the fight").click();
  await app.page.getByRole("heading", { name: "Best build found" }).waitFor();
  await app.button("Proven measures").click();
  await app.settled();
  assert.match(await app.page.locator("#form").innerText(), /stand still and never die/);
  assert.equal((await app.report()).search.proven, true);
  await app.button("Win the fight").click();
  await app.button("Remove Crystal Maiden").waitFor();
});

test("on a phone every example's headline takes three lines at most", async ({ open }) => {
  for (const locale of ["en-US", "ru-RU"]) {
    const app = await open("?calc=dota", { viewport: { width: 360, height: 740 }, locale });
    for (const example of await app.page.locator(".examples .pill").all()) {
      await example.click();
      await app.page.locator("#headline:not(.stale)").waitFor();
      const lines = await app.page
        .locator("#headline")
        .evaluate((text) => text.clientHeight / parseFloat(getComputedStyle(text).lineHeight));
      assert.ok(lines < 3.5, await app.page.locator("#headline").innerText());
    }
  }
});

test("a line-up full of stuns changes the build, and the chart shows why", async ({ open }) => {
  const app = await open({ ...SVEN, enemies: heroes("ursa", "clinkz") });
  const before = await best(app);
  assert.notDeepEqual(before, ["Black King Bar"]);
  for (const [at, name] of ["lion", "shadow shaman", "lina", "sand king", "nyx"].entries()) {
    await app.pick(`enemies.${at}.hero`, name);
  }
  assert.deepEqual(await best(app), ["Black King Bar"]);
  assert.match(await app.page.locator("#best .adds").innerText(), /less disabled|sooner/);

  await app.pick("mine", before[0]);
  const lane = (name) => app.page.locator("#scene .lane", { hasText: name });
  assert.ok(await lane("Black King Bar").locator(".state").count());
  const heldFor = () =>
    app.page
      .locator("#scene .held rect")
      .evaluateAll((spans) => spans.reduce((sum, span) => sum + span.getBBox().width, 0));
  const withImmunity = await heldFor();
  await app.button("My build").click();
  assert.ok((await heldFor()) > withImmunity);
  assert.ok(await app.page.locator("#scene .lane.enemy .control").count());

  assert.deepEqual((await app.report()).builds, (await scenario(app)).builds);
});

test("an enemy's assumed items can be edited, and outlast a change of the line-up", async ({ open }) => {
  const app = await open("?calc=dota");
  await app.button("Win the fight").click();
  await app.settled();
  await app.unfold("levels and items");
  const { items } = (await app.report()).lineup.enemies.find((it) => it.hero === "lina");
  await app.page.getByRole("group", { name: "Lina" }).getByRole("button", { name: "Edit these" }).click();
  await app.field("enemies.1.position").selectOption("5: hard support");
  await app.pick("enemies.1.items", "butterfly");
  await app.type("enemies.1.level", "25");
  await app.page.locator(".enemies .slot button").first().click();
  const { enemies } = (await app.report()).lineup;
  const lina = enemies.find((it) => it.hero === "lina");
  assert.deepEqual([lina.level, lina.position, lina.items, enemies.length], [25, 5, [...items, "butterfly"], 4]);
});

test("the enemies' usual items, which a link spells out, still follow the minute", async ({ open }) => {
  const friend = await open(await (await open(SVEN)).copyLink());
  await friend.settled();
  await friend.type("minute", "40");
  const later = JSON.parse(oddsmith(["run", "--json", "-"], JSON.stringify({ ...SVEN, minute: 40 })));
  assert.deepEqual((await friend.report()).lineup, later.lineup);
});

test("in a match the answer names the next item, and sells nothing unasked", async ({ open }) => {
  const app = await open({ ...SVEN, gpm: 600, search: { pool: ["greater_crit", "demon_edge"] } });
  await app.button("In a match").click();
  await app.pick("inventory", "crystalys");
  await app.type("gold_in_hand", "100");
  assert.match(await app.page.locator("#next").innerText(), /save for Daedalus/);
  assert.deepEqual((await app.report()).builds[0].trade.sell, []);
});

test("a build that is already the best is told so, and a worse one what would serve better", async ({ open }) => {
  const app = await open(SVEN);
  const [first] = await best(app);
  await app.pick("mine", first);
  assert.ok(await app.page.locator("#mine-best").isVisible());
  assert.ok(await app.figure("What would serve better than my build").isHidden());
  await app.button(`Remove ${first}`).click();
  await app.pick("mine", "ogre axe");
  assert.ok(await app.page.locator("#mine-best").isHidden());
  assert.deepEqual((await app.rows("What would serve better than my build"))[0].slice(0, 2), [first, "Ogre Axe"]);
});

test("the fight's table shows a dead enemy with no health, and the next with its own", async ({ open }) => {
  const app = await open({ ...SVEN, level: 25, enemies: heroes("sniper", "lich").map((it) => ({ ...it, level: 8 })) });
  await app.settled();
  await app.page.locator(".fight summary").first().click();
  const rows = await app.rows("What happened");
  const health = (event) => rows.filter((row) => row[1] !== "Sven" && row[3] === event).map((row) => Number(row[5]));
  assert.deepEqual(new Set(health("dies")), new Set([0]));
  assert.ok(health("steps in")[0] > 0);
});

test("on a phone the scene's menu and the lanes say in full whose they are", async ({ open }) => {
  const scenario = { ...SVEN, mine: ["assault"], enemies: heroes("shadow_shaman", "sand_king") };
  const app = await open(scenario, { viewport: { width: 360, height: 740 }, locale: "ru-RU" });
  await app.settled();
  await app.expand();
  const [menu, chart] = [await app.field("scene").boundingBox(), await app.page.locator("#scene").boundingBox()];
  assert.equal(menu.width, chart.width);
  assert.ok(await app.page.locator(".lane small", { hasText: /Shadow Shaman|Sand King/ }).count());
  const cut = await app.page
    .locator(".lane > span")
    .evaluateAll((labels) => labels.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent));
  assert.deepEqual(cut, []);
});
