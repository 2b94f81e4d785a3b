import { readFile } from "node:fs/promises";

import { assert, oddsmith, queryOf, test, until } from "./harness.js";

const MEASURES = JSON.parse(await readFile("engine/starters/v1/dota.json", "utf8"));
const SVEN = { calc: "dota", hero: "sven", level: 18, gold: 9_000, goal: { physical: 1 } };

const best = async (app) => (await app.settled(), app.page.locator("#best h3").allTextContents());
const row = async (app, title, name) => (await app.rows(title)).find((cells) => cells[0] === name);

test("from picking a hero by nickname to a shared link", async ({ open }) => {
  const app = await open(MEASURES);
  await app.pick("hero", "wk");
  await app.type("level", "12");
  await app.button("Tank").click();
  await app.type("minute", "20");
  assert.match(await app.headline(), /^Wraith King, with 12,600 gold: /);
  assert.match(await app.page.locator("#notes").textContent(), /Proven/);
  // The enemy was typical of minute 30, and follows the minute.
  assert.equal(await app.field("enemy.armor").getAttribute("placeholder"), "12");
  await app.show("Others");
  assert.equal((await app.rows("The next best builds")).length, 9);
  await app.show("Timing");
  await app.figure("The best score by gold").locator("canvas").waitFor();

  const link = await app.copyLink();
  const friend = await open(link);
  assert.equal(await friend.headline(), await app.headline());
  const [ours, command] = [await friend.report(), JSON.parse(oddsmith(["run", "--json", link]))];
  // An export is worked out again from the page's last answer, so only its count of work differs.
  const answer = ({ builds, search }) => [builds, search.proven, search.gap, search.builds];
  assert.deepEqual(answer(ours), answer(command));

  // The link spells the usual skills out, and they still follow the level.
  await friend.type("level", "5");
  assert.match(await friend.page.locator("#notes").textContent(), /At level 5,/);
});

test("hold a Crystalys, add gold, and be told to finish the Daedalus", async ({ open }) => {
  const app = await open({ ...SVEN, hero: "sniper", search: { slots: 1 } });
  await app.button("In a match").click();
  await app.pick("inventory", "crystalys");
  await app.type("gold_in_hand", "");
  assert.match(await app.headline(), /should keep the inventory/);
  await app.type("gold_in_hand", "3 300");
  assert.match(await app.headline(), /^Sniper should buy Daedalus/);
  assert.deepEqual(await app.rows("What to do"), [
    ["Gold in hand", "", "", "3,300"],
    ["Finish", "Daedalus", "Crystalys", "−3,200"],
    ["Gold left", "", "", "100"],
  ]);
  await app.show("Timing");
  assert.deepEqual(
    (await app.rows("What is worth saving for")).map(([after]) => after),
    ["1 min", "3 min", "5 min"],
  );
  assert.equal((await app.rows("The order that keeps the score highest on the way")).at(-1)[0], "Daedalus");
});

test("under a measure a big item is not sold until the player allows it, and a small one may be", async ({ open }) => {
  const app = await open({ ...SVEN, hero: "antimage", goal: { survival: 1 } });
  await app.button("In a match").click();
  await app.pick("inventory", "battle fury");
  const sold = async () => (await app.report()).builds[0].trade.sell.map(({ id }) => id);
  assert.deepEqual(await sold(), []);
  await app.field("search.keep.bfury").uncheck();
  assert.deepEqual(await sold(), ["bfury"]);
  await app.pick("inventory", "iron branch");
  assert.equal(await app.field("search.keep.branches").isChecked(), false);
});

test("an item is banned or locked with one click, and the usual bans stay", async ({ open }) => {
  const app = await open(SVEN);
  const [first] = await best(app);
  await app.button(`Ban ${first}`).click();
  const after = await best(app);
  assert.ok(!after.includes(first) && !after.includes("Divine Rapier"), String(after));

  await app.button(`Lock ${after[0]}`).click();
  await app.button("Survival").click();
  assert.ok((await best(app)).includes(after[0]));
  await app.button(`Remove ${after[0]}`).click();
  await app.button(`Remove ${first}`).click();
  await app.button("Physical damage").click();
  assert.equal((await best(app))[0], first);

  await app.unfold("Slots, copies");
  await app.type("gold", "30000");
  assert.ok(!(await best(app)).includes("Divine Rapier"));
  await app.pick("allowed", "rapier");
  assert.ok((await best(app)).includes("Divine Rapier"));
  assert.match(await app.page.locator("#in-force").innerText(), /usually banned: Divine Rapier/);
});

test("my build stands beside the best, with the working behind each figure", async ({ open }) => {
  const app = await open({ ...SVEN, level: 1, skills: {} });
  await app.pick("mine", "ogre axe");
  const { builds, mine } = await app.report();
  await app.show("Sheet");
  const [, ofBest, ofMine] = await row(app, "Figures", "Strength");
  assert.deepEqual(
    [ofBest, ofMine],
    [builds[0], mine].map(({ sheet }) => sheet.strength.toFixed(1)),
  );
  await app.unfold("The working behind each figure");
  const [, , formula, parts] = await row(app, "My build’s working", "Strength");
  assert.equal(formula, "base + gain × (level − 1) + bonuses");
  assert.match(parts, /^Base: \d+; Ogre Axe: 10$/);
});

test("skills obey the level, and the usual build is one click away", async ({ open }) => {
  const app = await open({ ...SVEN, level: 6 });
  await app.settled();
  await app.unfold("Skills and talents");
  const ultimate = "skills.sven_gods_strength";
  assert.equal(await app.field(ultimate).inputValue(), "1");
  await app.field(ultimate).selectOption("2");
  await app.settled();
  assert.match(await app.fault(ultimate), /^Rank 2 needs level 12/);
  await app.field(ultimate).selectOption("0");
  await app.type("level", "7");
  assert.equal((await app.report()).skills.sven_gods_strength, undefined);
  assert.match(await app.page.locator("#in-force").innerText(), /Own skills/);

  await app.button("The usual build for this level").click();
  assert.equal((await app.report()).skills.sven_gods_strength, 1);
});

test("skills that are set while the scenario is refused are kept as they were set", async ({ open }) => {
  const app = await open({ ...SVEN, level: 6 });
  await app.settled();
  await app.unfold("Skills and talents");
  await app.field("skills.sven_gods_strength").selectOption("2");
  await app.field("skills.sven_warcry").selectOption("0");
  await app.type("level", "12");
  const { skills } = await app.report();
  assert.deepEqual([skills.sven_gods_strength, skills.sven_warcry], [2, undefined]);

  await app.button("The usual build for this level").click();
  await app.type("gpm", "lots");
  await app.pick("hero", "lion");
  await app.unfold("Skills and talents");
  await app.field("skills.lion_impale").selectOption("3", { force: true });
  await app.type("gpm", "");
  assert.deepEqual((await app.report()).skills, { lion_impale: 3 });
});

test("a real enemy's figures come from its sheet", async ({ open }) => {
  const app = await open(MEASURES);
  await app.pick("enemy.hero", "axe");
  const before = (await app.report()).enemy.armor;
  await app.pick("enemy.items", "platemail");
  const { armor } = (await app.report()).enemy;
  assert.ok(Math.abs(armor - before - 10) < 1e-9);
  assert.equal(Number(await app.field("enemy.armor").getAttribute("placeholder")), Number(armor.toFixed(2)));
  await app.button("10 min").click();
  assert.equal((await app.report()).enemy.armor, 7);
  await app.button("Usual for the minute").click();
  assert.equal((await app.report()).enemy.armor, 17);
});

test("buffs, floors and the classic rules are set from the folds", async ({ open }) => {
  const app = await open({ ...SVEN, gold: 0, skills: {} });
  const armour = async () => (await app.report()).builds[0].sheet.armor;
  const before = await armour();
  await app.unfold("Rule set");
  await app.button("Add a buff or debuff").click();
  await app.type("effects.0.armor", "");
  await app.type("effects.0.armor", "−2,5");
  assert.ok(Math.abs((await armour()) - before + 2.5) < 1e-9);
  await app.field("rules").selectOption({ index: 1 });
  assert.ok((await armour()) < before - 2.5);

  await app.unfold("Slots, copies");
  await app.field("search.min.more").selectOption("Evasion, at least, %");
  await app.type("search.min.evasion", "20%");
  assert.match(await app.headline(), /No build .* meets: Evasion ≥ 20%/);
  await app.type("gold", "6000");
  assert.ok((await app.report()).builds[0].sheet.evasion >= 0.2);
});

test("healing that makes most of survival is pointed out, as are the enemy's uncounted items", async ({ open }) => {
  const enemy = { hero: "axe", items: ["blade_mail"] };
  const app = await open({ ...SVEN, enemy, goal: { survival: 1 }, search: { pool: ["satanic"] } });
  await app.settled();
  assert.match(await app.page.locator(".build .caution").innerText(), /% of survival is healing/);
  assert.match(await app.page.locator("#form .caution").innerText(), /not counted: Blade Mail/);
  await app.show("Sheet");
  await app.unfold("ssum");
  assert.equal((await row(app, "Notes on items and abilities", "Blade Mail"))[1], "The enemy’s, not counted");
});

test("the search can choose the skills too", async ({ open }) => {
  const app = await open({ ...SVEN, hero: "lion", level: 4, goal: { magic: 1 }, search: { slots: 1 } });
  await app.field("search.skills").check();
  assert.equal((await app.report()).search.skills_chosen, true);
  await app.page.getByRole("heading", { name: "Best build found" }).waitFor();
});

test("the score by level is one click, and each point is that level's own answer", async ({ open }) => {
  const scenario = { ...SVEN, search: { slots: 2 } };
  const app = await open(scenario);
  await app.show("What if");
  await app.button("The score by level").click();
  const { points } = (await app.report()).vary;
  const alone = JSON.parse(oddsmith(["run", "--json", "-"], JSON.stringify({ ...scenario, level: 12 })));
  assert.equal(points.find(({ value }) => value === 12).figure, alone.builds[0].score);
});

test("a link from another patch says so", async ({ open }) => {
  const app = await open(queryOf({ ...SVEN, patch: "7.41" }));
  await until(async () => /made in patch 7\.41/.test(await app.page.locator("#notes").textContent()));
});
