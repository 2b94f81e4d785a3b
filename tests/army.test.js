import { readFile } from "node:fs/promises";

import { assert, oddsmith, queryOf, test, until } from "./harness.js";

const stack = (unit, level, count) => ({ unit, level, count });

const RAID = {
  calc: "army",
  attackers: [{ race: "knights", stacks: [stack("cavalry", 3, 1000)] }],
  defenders: [{ race: "demons", stacks: [stack("warrior", 3, 1000)] }],
  rolls: "worst",
};
const RAID_WINS = "At the worst rolls the attack wins in 2 rounds, and loses 311 of 1,000 units.";

const hasFocus = (field) => field.evaluate((element) => element === document.activeElement);

test("armies are entered by keyboard, cut defence is yellow, and a link restores it all", async ({ open }) => {
  const app = await open({ calc: "army", rolls: "worst" });
  const { keyboard } = app.page;
  for (const [side, race, count] of [
    ["attackers", "Knights", "3 000"],
    ["defenders", "Demons", "1,000"],
  ]) {
    await app.button("Add an army").first().press("Enter");
    await until(() => hasFocus(app.field(`${side}.0.race`)));
    await keyboard.type(race);
    await app.field(`${side}.0.stacks.0.unit`).focus();
    for (const text of ["3", count]) {
      await keyboard.press("Tab");
      await keyboard.type(text);
    }
  }
  await app.field("terrain").selectOption("Dead land");
  for (const nth of [0, 1, 2]) {
    await app.button("Add a fortification").click();
    await app.field(`fortifications.${nth}`).selectOption("Lvl 8");
  }
  assert.match(await app.headline(), /wins in \d+ rounds, and loses 1,812 of 3,000 units/);
  await app.show("Rounds");
  assert.deepEqual((await app.rows("Round by round"))[0], ["Walls", "Fortifications", "900", "", "", "", ""]);

  const friend = await open(await app.copyLink());
  assert.equal(await friend.headline(), await app.headline());
  const cut = friend.page.getByRole("img", { name: "Defence: 50 (cut from 55)" });
  assert.equal(await cut.locator("s").textContent(), "55");
  assert.equal(await cut.evaluate((mark) => getComputedStyle(mark).backgroundColor), "rgb(255, 229, 138)");
  await friend.show("Rounds");
  assert.equal((await friend.rows("The defenders’ stacks"))[0].at(-1), "50 (cut from 55)");

  await friend.unfold("Bonuses, retreat and hero", 1);
  await friend.field("defenders.0.scrolls").check();
  await friend.settled();
  assert.equal(await friend.page.locator(".workbench .caution").count(), 0);
  assert.match(await friend.page.locator("#in-force").textContent(), /Scrolls/);
});

test("Enter goes down the counts, and adds a stack after the last", async ({ open }) => {
  const app = await open(RAID);
  await app.field("attackers.0.stacks.0.count").press("Enter");
  await until(() => hasFocus(app.field("attackers.0.stacks.1.unit")));
  await app.field("attackers.0.stacks.0.count").press("Enter");
  assert.ok(await hasFocus(app.field("attackers.0.stacks.1.count")));
});

test("swapping sides twice gives the first answer", async ({ open }) => {
  const app = await open(RAID);
  assert.equal(await app.headline(), RAID_WINS);
  await app.button("Swap sides").click();
  assert.match(await app.headline(), /the attack fails/);
  await app.button("Swap sides").click();
  assert.equal(await app.headline(), RAID_WINS);
});

test("the cheapest army can be used, wins, and one unit fewer does not", async ({ open }) => {
  const app = await open(RAID);
  await app.field("search").check();
  await app.field("search.rolls").selectOption("As chosen for the battle, or else random");
  await app.show("What to send");
  assert.match(await app.page.locator("#found").textContent(), /^The cheapest army, proven/);
  const found = Number((await app.rows("Entered and found"))[0][2]);

  await app.button("Use this army").click();
  assert.match(await app.headline(), new RegExp(`the attack wins .* of ${found} units`));
  assert.equal(await app.field("attackers.0.stacks.0.available").inputValue(), "1000");
  await app.type("attackers.0.stacks.0.count", String(found - 1));
  assert.match(await app.headline(), /the attack fails/);
  assert.equal(await app.field("attackers.0.stacks.0.available").inputValue(), "");
  assert.equal((await app.report()).cheapest.counts, null);
});

test("large counts and the log's kills are in view", async ({ open }) => {
  const scenario = { ...RAID, attackers: [{ stacks: [stack("warrior", 3, 120000)] }] };
  for (const width of [1440, 360]) {
    const app = await open(scenario, { viewport: { width, height: 900 } });
    const count = app.field("attackers.0.stacks.0.count");
    assert.ok(await count.evaluate((input) => input.scrollWidth <= input.clientWidth), `${width} px`);
    await app.show("Rounds");
    const killed = await app.page.getByRole("columnheader", { name: "Kills" }).boundingBox();
    assert.ok(killed.x + killed.width <= width, `${width} px`);
  }
});

test("a misspelt unit replaces nothing", async ({ open }) => {
  const app = await open(RAID);
  const headline = await app.headline();
  await app.unfold("Paste a list", 1);
  await app.page.locator('[id="paste.defenders.0"]').fill("Zombie 5, Fire Skeletn 9k");
  await app.button("Replace the stacks").click();
  await app.page.getByText("The nearest is “Fire Skeleton”").waitFor();
  assert.equal(await app.headline(), headline);
});

test("a pasted garrison and an ally give the cheapest army that wins and carries the loot", async ({ open }) => {
  const own = { race: "knights", stacks: [stack("carrier", 3, 3000), stack("cavalry", 3, 4000)] };
  const app = await open({ ...RAID, attackers: [own], defenders: [{}], rolls: "mean" });
  await app.unfold("Paste a list", 1);
  await app.page.locator('[id="paste.defenders.0"]').fill("Минотавр\t1 200\nGreen Gorgon x150\n<b>Баллиста</b> 3");
  await app.button("Replace the stacks").click();
  await app.field("defenders.0.stacks.1.count").waitFor();
  assert.deepEqual(await app.page.locator(".remarks li").allTextContents(), [
    "2 stacks were read.",
    "Left out “<b>Баллиста</b> 3”: no unit has that name.",
  ]);
  const chosen = (path) => app.field(path).locator("option:checked").textContent();
  assert.equal(await chosen("defenders.0.race"), "Chimeras");
  assert.equal(await chosen("defenders.0.stacks.0.unit"), "Minotaur (Warriors)");
  assert.equal(await app.field("defenders.0.stacks.0.count").inputValue(), "1200");

  await app.button("Add an ally").first().click();
  await app.type("attackers.1.stacks.0.count", "500");
  await app.type("resources.gold", "200,000");
  await app.field("search").check();
  await app.field("search.carry_loot").check();
  await app.show("What to send");
  const { cheapest } = await app.report();
  assert.ok(cheapest.fulfilled.chance >= 0.95 && cheapest.counts[0] >= 500 && cheapest.counts[1] < 4000);
  assert.match(await app.page.locator("#found").textContent(), /× Squire .* It must carry all its loot\./);

  await app.button("Use this army").click();
  assert.match(await app.headline(), /the attack wins/);
  await app.show("Loot");
  assert.match(await app.page.locator("#raid").textContent(), /you carry off 50,000 of 50,000, worth 45,000/);
});

test("an army that a file gives as text turns into the same stacks, named in Russian", async ({ open }) => {
  const app = await open({ ...RAID, defenders: [{ text: "Fire Skeleton 1000" }] }, { locale: "ru-RU" });
  const headline = await app.headline();
  assert.match(headline, /теряет 311 из/);
  await app.button("Превратить в отряды").click();
  await app.field("defenders.0.stacks.0.count").waitFor();
  assert.equal(await app.headline(), headline);
  assert.equal(await app.field("defenders.0.stacks.0.count").inputValue(), "1000");
  await app.show("Раунды");
  assert.equal((await app.rows("Отряды защитников"))[0][0], "Огненный скелет (Воины 3)");
});

test("refusals land on their fields, and a name stays text", async ({ open }) => {
  const app = await open({ ...RAID, towers: [1, 1] });
  await app.button("Add a magic tower").click();
  await app.settled();
  assert.match(await app.fault("towers"), /at most 2 towers/);
  await app.button("Remove Magic tower 1").click();

  await app.type("attackers.0.stacks.0.level", "5");
  assert.equal(await app.headline(), "Attackers › Your army › Stack 1 › Level: This must be from 1 to 4.");
  await app.type("attackers.0.stacks.0.level", "3");

  await app.field("defenders.0.stacks.0.unit").selectOption("Custom unit");
  await app.settled();
  assert.match(await app.fault("defenders.0.stacks.0.health"), /needs its health/);
  await app.type("defenders.0.stacks.0.health", "2,5");
  await app.type("defenders.0.stacks.0.name", "<b>Hydra</b>");
  await app.show("Rounds");
  assert.deepEqual((await app.rows("The defenders’ stacks"))[0], [
    "<b>Hydra</b>",
    "1,000",
    "1,000",
    "0",
    "0",
    "2.5",
    "0",
  ]);
});

test("a sure win at random rolls does not read as 100%", async ({ open }) => {
  const app = await open({ ...RAID, rolls: "random" });
  assert.match(await app.headline(), /^The attack wins 10,000 of 10,000 simulated battles/);
  assert.equal((await app.rows("From bad luck to good")).at(-1)[1], "wins >99.9%");
});

test("the form offers every unit, race and terrain of the game's data", async ({ open }) => {
  const { units, races, terrain } = JSON.parse(await readFile("crates/army/data/army.json", "utf8"));
  const words = JSON.parse(await readFile("locales/en/army.json", "utf8"));
  const app = await open({ ...RAID, attackers: [{ stacks: [stack("mage", 1, 1)] }] });
  await app.settled();
  for (const [path, prefix, ids] of [
    ["attackers.0.stacks.0.unit", "unit", units.map(({ type }) => type)],
    ["attackers.0.race", "race", [...races.light, ...races.dark, ...races.neutral]],
    ["terrain", "terrain", Object.keys({ ...terrain.attack_pct, ...terrain.native_races })],
  ]) {
    const offered = await app.field(path).locator("option").allTextContents();
    for (const id of ids) assert.ok(offered.includes(words[`army.${prefix}.${id}`]), id);
  }
});

test("the report, with its simulation and search, is the command's to the last digit", async ({ open }) => {
  const starter = JSON.parse(await readFile("engine/starters/v1/army.json", "utf8"));
  const scenario = { ...starter, simulations: 100_000 };
  const before = `Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 })`;
  const app = await open(scenario, { before });
  assert.deepEqual(await app.report(), JSON.parse(oddsmith(["run", "--json", queryOf(scenario)])));
});
