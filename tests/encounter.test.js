import { assert, oddsmith, test } from "./harness.js";

const party = (level) => ["fighter", "rogue", "cleric", "wizard"].map((name) => ({ class: name, level }));

const AMBUSH = { calc: "encounter", a: party(1), b: [{ monster: "goblin", count: 4 }], simulations: 500 };

const OGRE = `Bog Ogre
Large giant, chaotic evil
Armor Class 11 (hide armor)
Hit Points 59 (7d10 + 21)
Speed 40 ft.
STR DEX CON INT WIS CHA
19 (+4) 8 (-1) 16 (+3) 5 (-3) 7 (-2) 7 (-2)
Challenge 2 (450 XP)
Actions
Greatclub. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 13 (2d8 + 4) bludgeoning damage.`;

const members = (app) => app.page.locator(".member").evaluateAll((all) => all.map((it) => it.ariaLabel));
const deathRisk = async (app) => (await app.report()).simulated.any_dead_a;

test("a party is built, goblins are added until a death is likely enough, and the link opens afresh", async ({
  open,
}) => {
  const app = await open({ ...AMBUSH, a: party(5) });
  await app.page
    .getByRole("group", { name: "Goblin" })
    .getByRole("button", { name: /^Remove/ })
    .first()
    .click();
  await app.button("New party").click();
  for (const name of ["Fighter", "Rogue", "Cleric"]) await app.button(name).click();
  await app.type("a:level", "1");
  assert.match(await app.fault("b"), /at least one creature/);
  while (!(await app.field("b.0.count").count()) || (await deathRisk(app)) <= 0.1) await app.pick("b", "goblin");
  const goblins = Number(await app.field("b.0.count").inputValue());
  assert.ok(goblins > 2 && goblins < 9, `${goblins} goblins`);

  const link = await app.copyLink();
  const friend = await open(link);
  assert.equal(await friend.headline(), await app.headline());
  assert.equal(await friend.headline(), oddsmith(["run", link]).split("\n")[0]);
  assert.deepEqual(await members(friend), ["Fighter (level 1)", "Rogue (level 1)", "Cleric (level 1)", "Goblin"]);
  assert.match(await friend.page.locator(".ratings").textContent(), new RegExp(`${50 * goblins} XP`));

  await friend.show("Tuning");
  await friend.page.locator("#most", { hasText: `Goblin × ${goblins - 1} is the most` }).waitFor();
  await friend.button("Apply").click();
  assert.ok((await deathRisk(friend)) <= 0.1);
  assert.equal(await friend.field("b.0.count").inputValue(), String(goblins - 1));
});

test("the tuning chart widens until it holds the answer", async ({ open }) => {
  const app = await open({ ...AMBUSH, b: [{ monster: "rat" }], simulations: 100 });
  await app.show("Tuning");
  const most = app.page.locator("#most", { hasText: "is the most" });
  assert.ok(Number((await most.textContent()).match(/× (\d+)/)[1]) > 8);
  await app.field("tuning:limit").fill("120");
  assert.match(await app.fault("tuning:limit"), /between 0 and 100/);
});

test("a party is saved once, and brought to another encounter", async ({ open }) => {
  const app = await open({ ...AMBUSH, a: [{ class: "monk", level: 7, name: "<b>Li</b>" }] });
  await app.unfold("Saved parties");
  await app.field("a:name").fill("Tuesdays");
  await app.button("Save the party").click();
  await app.notice("Tuesdays");

  const other = await open({ ...AMBUSH, b: [{ monster: "ogre" }] }, { beside: app });
  await other.unfold("Saved parties");
  await other.pick("a:saved", "tues");
  assert.deepEqual(await members(other), ["<b>Li</b>", "Ogre"]);
});

test("members come from a duel, a stat block, and a monster's own figures", async ({ open }) => {
  const app = await open(AMBUSH);
  await app.unfold("Stat blocks and your own", 0);
  await app.pick("a:duel", "fighter");
  assert.equal((await app.report()).members.a[4].death_saves, true);

  await app.unfold("Stat blocks and your own", 1);
  await app.unfold("Paste a stat block", 1);
  await app.field("b:paste").fill(OGRE);
  await app.button("Add it").last().click();
  await app.page.getByRole("group", { name: "Bog Ogre" }).getByText("CR 2 · 59 hp · AC 11").waitFor();

  const before = await app.headline();
  await app.page.getByRole("group", { name: "Goblin" }).locator("summary").first().click();
  await app.button("Edit its figures").click();
  assert.equal(await app.field("b.0.hp").inputValue(), "7");
  assert.equal(await app.headline(), before);
});

test("a refusal unfolds the member that it names", async ({ open }) => {
  const draft = JSON.stringify({ ...AMBUSH, b: [{ attacks: [{ damage: "2d" }] }] });
  const app = await open("", { before: `sessionStorage["oddsmith.draft.encounter"] = ${JSON.stringify(draft)}` });
  await app.visit("?calc=encounter");
  await app.field("b.0.attacks.0.damage").waitFor();
  assert.notEqual(await app.fault("b.0.attacks.0.damage"), "");
});

test("a day gains an encounter, and its replay tells both", async ({ open }) => {
  const app = await open({ ...AMBUSH, a: party(3) });
  await app.button("Add an encounter to the day").click();
  await app.pick("then.0.b", "ogre");
  await app.field("then.0.rest").check();
  assert.match(await app.headline(), /whole day/);
  await app.show("The day");
  assert.equal((await app.rows("Each encounter")).length, 2);
  await app.show("Replays");
  await app.field("replay:round").selectOption("All of it");
  const log = (await app.rows("The log")).map((row) => row[1]).join("\n");
  assert.match(log, /Goblin 1 drops[^]*Encounter 2[^]*short rest[^]*Ogre drops/);
});
