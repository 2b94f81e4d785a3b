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

test("undead with a wight are asked for, the second suggestion is taken, and the headline agrees", async ({ open }) => {
  const app = await open({ ...AMBUSH, a: party(5), simulations: 10_000 });
  await app.show("Suggest");
  await app.field("suggest.risk").selectOption("By a figure");
  await app.type("suggest.target", "40");
  await app.field("suggest.type").selectOption("Undead");
  await app.pick("suggest.with", "wight");
  const entries = app.page.locator("#suggestions > li");
  await entries.nth(4).waitFor();
  await app.settled();
  const before = await entries.locator("b").allTextContents();
  for (const foes of before) assert.match(foes, /Wight/);

  await entries.nth(1).getByRole("button", { name: "Use" }).click();
  const drops = Number((await app.headline()).match(/drops in ([\d.]+)%/)[1]);
  assert.ok(Math.abs(drops - 40) <= 5, `${drops}%`);
  assert.deepEqual((await members(app)).slice(4), before[1].replaceAll(/ × \d+/g, "").split(", "));
  assert.deepEqual(await entries.locator("b").allTextContents(), before);

  await app.button("Draw others").click();
  await app.settled();
  assert.notDeepEqual(await entries.locator("b").allTextContents(), before);
});

test("a link without foes opens on its suggestions, or on the nearest", async ({ open }) => {
  const suggest = { risk: "deadly", type: "ooze", shape: "boss" };
  const app = await open({ calc: "encounter", a: party(15), suggest });
  assert.match(await app.headline(), /^Against Black Pudding/);
  await app.page.locator(".suggestions").getByText("The nearest is Black Pudding").waitFor();
  await app.button("Use").click();
  assert.match(await app.headline(), /^The party wins/);
});

test("tactics, wear, an ally and other ends each move the answer", async ({ open }) => {
  const app = await open({ ...AMBUSH, a: [...party(1), { monster: "cat" }], simulations: 4000 });
  await app.settled();
  assert.match(await app.page.locator("#notes li").first().textContent(), /careless foes.*ruthless foes/);
  assert.match(await app.page.locator(".ratings").textContent(), /2024 ruleslow.*2014 rulesdeadly/);
  assert.equal((await app.rows("If it is played otherwise")).length, 6);
  const risks = [await deathRisk(app)];
  await app.field("tactics").selectOption("Ruthless");
  risks.push(await deathRisk(app));
  await app.type("spent", "50");
  risks.push(await deathRisk(app));
  assert.ok(risks[0] < risks[1] && risks[1] < risks[2], String(risks));
  await app.unfold("Other ends");
  await app.type("flee_at", "25");
  assert.ok((await deathRisk(app)) < risks[2]);
});

test("the sheet has the foes' figures, alone in print and as Markdown", async ({ open }) => {
  const b = [
    { monster: "young-red-dragon", name: "*Ash*" },
    { monster: "ghoul", count: 2, arrives: 2 },
    { monster: "wight" },
  ];
  const app = await open({ ...AMBUSH, a: party(9), b, hold_out: 4 });
  await app.show("Sheet");
  await app.page.locator("#table-sheet").getByText("16d6 fire").waitFor();
  const text = String(await app.download(app.page.getByRole("tabpanel").getByRole("button", { name: "Save" })));
  assert.match(text, /holding out for 4 rounds[^]*### \\\*Ash\\\*[^]*AC 18, 178 hp[^]*DC 17 Dex, 16d6 fire, half/);
  assert.match(text, /### Ghoul × 2[^]*arrives in round 2[^]*DC 10 Con, paralyzed.*is not of the type Undead/);
  assert.match(text, /Life Drain.*DC 13 Con.*hit point maximum[^]*In place of an attack, it uses “Life Drain”/);
  assert.doesNotMatch(text, /life_drain|pool/);
  await app.page.emulateMedia({ media: "print" });
  assert.ok(await app.page.locator("#table-sheet").isVisible());
  assert.ok(!(await app.page.locator("#form").isVisible()));
});

test("a Russian sheet has Russian names and types of damage", async ({ open }) => {
  const app = await open({ ...AMBUSH, b: [{ monster: "wight" }] }, { locale: "ru" });
  await app.show("Лист");
  const wight = app.page.locator("#table-sheet article", { hasText: "1d10+2 рубящий" });
  assert.doesNotMatch(await wight.textContent(), /[A-Za-z]{2}/);
});

test("a stopped run stays stopped on another tab, and shows no other group's curve", async ({ open }) => {
  const b = [{ monster: "rat", count: 2 }, { monster: "ogre" }];
  const app = await open({ ...AMBUSH, a: party(3), b });
  await app.show("Tuning");
  await app.page.locator("#most", { hasText: "Rat" }).waitFor();
  await app.unfold("Table rules and the simulation");
  await app.field("simulations").fill("100000000");
  await app.page.getByRole("tab", { name: "Risk" }).click();
  await app.button("Stop").click();
  await app.page.getByRole("tab", { name: "Tuning" }).click();
  await app.page.locator("#most", { hasText: "Stopped" }).waitFor();
  assert.equal(await app.page.getByRole("tabpanel").locator("tbody tr").count(), 0);
  assert.ok(await app.button("Run again").isVisible());
});
