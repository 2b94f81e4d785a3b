import { readFile } from "node:fs/promises";

import { assert, oddsmith, test, until } from "./harness.js";

const RECORD_FILE = "crates/dota/tests/cases/opendota-match.json";
const RECORD = await readFile(RECORD_FILE, "utf8");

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

test("the page opens on a fight, and the proven measures are one click away", async ({ open }) => {
  const app = await open("?calc=dota");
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
  // The fourth and the fifth take the places of the first two.
  for (const name of ["lion", "shadow shaman", "lina", "sand king", "nyx"]) await app.pick("enemies", name);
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
  const app = await open(SVEN);
  await app.settled();
  await app.unfold("levels and items");
  await app.pick("enemies.1.items", "butterfly");
  await app.type("enemies.1.level", "25");
  await app.button("Remove Sniper").click();
  const [drow, ...others] = (await app.report()).lineup.enemies;
  assert.deepEqual([drow.hero, drow.level, drow.items, others], ["drow_ranger", 25, ["butterfly"], []]);
});

test("in a match the answer names the next item, and sells nothing unasked", async ({ open }) => {
  const app = await open({ ...SVEN, gpm: 600, search: { pool: ["greater_crit", "demon_edge"] } });
  await app.button("In a match").click();
  await app.pick("inventory", "crystalys");
  await app.type("gold_in_hand", "100");
  assert.match(await app.page.locator("#next").innerText(), /save for Daedalus/);
  assert.deepEqual((await app.report()).builds[0].trade.sell, []);
});

test("a real match is pasted or dropped, and a hero and a minute of it are picked", async ({ open }) => {
  const app = await open(SVEN);
  await app.unfold("A real match");
  await app.field("match").fill("https://www.dotabuff.com/matches/8123456789/builds");
  const address = await app.page.locator(".address a").getAttribute("href");
  assert.equal(address, "https://api.opendota.com/api/matches/8123456789");

  await app.field("match").fill(RECORD);
  await app.button("Luna").click();
  assert.equal(await app.field("level").inputValue(), "26");
  await app.button("Remove Dark Willow").waitFor();
  await app.field("match.minute").fill("39");
  assert.match(await app.fault("match.minute"), /up to minute 38/);
  await app.type("match.minute", "6");
  const { mine } = await app.report();
  assert.ok(mine.items.includes("power_treads"));
  assert.equal((await app.rows("What would serve better than my build")).length, 1);
  assert.match(await app.page.locator("#match-notes").innerText(), /log of purchases/);

  await app.page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text.replace('"hero_id":48', '"hero_id":1')], "match.json"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, RECORD);
  await app.button("Anti-Mage").waitFor();
});

test("a damaged or foreign record gets a message, and the scenario is kept", async ({ open }) => {
  const app = await open(SVEN);
  const [headline, link] = [await app.headline(), await app.copyLink()];
  await app.unfold("A real match");
  for (const [text, message] of [
    [RECORD.slice(0, 5_000), /not a whole match record/],
    [RECORD.replace('"level":22', '"level":"high"'), /damaged.*players\.1\.level/],
    ['{"error":"Not Found"}', /error message from OpenDota/],
    [JSON.stringify(SVEN), /not a match record/],
  ]) {
    await app.page.locator(".match input[type=file]").setInputFiles({
      name: "match.json",
      mimeType: "application/json",
      buffer: Buffer.from(text),
    });
    await until(async () => message.test(await app.fault("match")));
  }
  assert.deepEqual([await app.headline(), await app.copyLink()], [headline, link]);
});
