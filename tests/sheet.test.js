// The character sheet, the editor of abilities, and the party's form.
import { readFile } from "node:fs/promises";
import { assert, test, until } from "./harness.js";

const SRD = await readFile("crates/dnd5e/tests/cases/srd-monsters.txt", "utf8");
const textOf = (id) => SRD.split(`=== ${id}\n`)[1].split("\n===")[0];

const OGRE = { name: "Ogre", hp: 59, ac: 11, attacks: [{ to_hit: 6, damage: "2d8+4" }] };
const duel = (a) => ({ calc: "duel", a, b: OGRE, simulations: 200 });
const encounter = (a, b = [{ monster: "goblin" }]) => ({ calc: "encounter", a, b, simulations: 100 });

const member = (app, at) => app.page.locator(".member").nth(at);
const members = (app) => app.page.locator(".member").evaluateAll((all) => all.map((it) => it.ariaLabel));
const unfoldMember = (app, at) => member(app, at).locator("summary").first().click();
const choose = (app, path, label) => app.field(path).selectOption({ label });
const figures = async (app) => (await app.report()).members.a.map(({ hp }) => hp);

/** What the first sheet's summary says, once its damage a round is for the character as it is. */
async function summary(app) {
  await app.settled();
  const box = app.page.locator(".sheet-summary").first();
  await box.locator('[aria-busy="false"]').waitFor();
  return box.innerText();
}

async function paste(app, path, text) {
  await app.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await app.field(path).selectText();
  await app.field(path).press("ControlOrMeta+V");
}

test("a real party is entered on the page, and plays its features in the replays", async ({ open }) => {
  const foes = [{ monster: "mage" }, { monster: "veteran", count: 3 }, { monster: "hill-giant", count: 2 }];
  const app = await open(encounter([{ class: "fighter", level: 7 }], foes));
  for (const name of ["Druid", "Cleric", "Paladin", "Wizard"]) await app.button(name).click();
  for (const at of [0, 1, 2, 3, 4]) await unfoldMember(app, at);

  await choose(app, "a.0.weapons.0.weapon", "Glaive");
  for (const feat of ["manoeuvre dice", "other end", "+10 damage"]) await app.pick("a.0.feats", feat);
  await app.pick("a.1.feats", "bear");
  await app.pick("a.2.feats", "aura");
  await choose(app, "a.3.classes", "Warlock");
  await choose(app, "a.3.classes.warlock", "2");
  await choose(app, "a.3.classes.paladin", "5");
  await app.pick("a.4.feats", "foretold");
  await member(app, 4).getByText("Spells", { exact: true }).first().click();
  for (const spell of ["Hypnotic Pattern", "Haste"]) await app.pick("a.4.spellcasting.spells", spell);
  for (const spell of ["Fireball", "Lightning Bolt", "Ice Storm", "Blight", "Banishment"])
    await app.button(`Remove ${spell}`).click();
  assert.equal((await members(app))[3], "Paladin 5 / Warlock 2");
  assert.match(await summary(app), /Glaive × 2: .*−5\/\+10\s+Other End: .*bonus action/);

  const link = await app.copyLink();
  assert.ok(link.length < 700, link);
  const friend = await open(link);
  await friend.show("Replays");
  const told = JSON.stringify((await friend.report()).replays);
  const features = ["Maneuver Die", "Other End", "combat.power_attack", "Second Form", "Claws"];
  features.push("Aura of Temporary Hit Points", "Divine Smite", "Foretold Roll", "counterspell", "hypnotic-pattern");
  assert.deepEqual(
    features.filter((feature) => !told.includes(feature)),
    [],
  );
});

test("a sheet shows what the choices come to, and another level keeps them", async ({ open }) => {
  const app = await open(duel({ class: "fighter", level: 5 }));
  const damage = (text) => Number(text.match(/([\d.]+) with nothing left/)[1]);
  const before = await summary(app);
  assert.match(before, /^44 hit points · AC 18\s+Greatsword × 2: \+7 to hit, 2d6\+4 slashing\n/);
  // Against AC 14: 2 × (0.7 × 12⅓ + 0.1 × 8⅓).
  assert.ok(Math.abs(damage(before) - 18.93) < 0.5, before);
  assert.equal(await app.field("a.weapons.0.magical").isChecked(), false);

  await choose(app, "a.weapons.0.weapon", "Longsword");
  await choose(app, "a.species", "Dwarf");
  await app.type("a.scores.con", "18");
  await app.unfold("Armour, style");
  await app.field("a.shield").check();
  await app.type("a.level", "11");
  const after = await summary(app);
  // 10 + 10 × 6, and 11 × (4 + 1); plate, a shield and Defense; Strength 20, Dueling and +1.
  assert.match(after, /^125 hit points · AC 21\s+Longsword \+1 × 3: \+10 to hit, 1d8\+8 slashing, magical/);
  assert.ok(damage(after) > damage(before));
  assert.equal((await app.report()).fighters.a.hp, 125);

  await app.field("a.weapons.0.magical").uncheck();
  assert.doesNotMatch(await summary(app), /magical/);
  await app.type("a.scores.con", "99");
  assert.match(await app.fault("a.scores.con"), /must be from/);
});

test("a paladin keeps its smites for critical hits", async ({ open }) => {
  const app = await open(duel({ classes: { paladin: 5, warlock: 2 }, edition: "2024" }));
  assert.equal(await app.field("a.level").getAttribute("placeholder"), "7");
  const before = (await app.report()).fighters.a.damage_three_rounds;
  await app.field("a.smite_on_critical").check();
  assert.ok((await app.report()).fighters.a.damage_three_rounds < before - 4);
});

test("a building block is read back as a sentence, and its numbers reach the fight", async ({ open }) => {
  const app = await open(duel({ hp: 40, attacks: [{ to_hit: 5, damage: "1d8" }] }));
  const before = (await app.report()).fighters.a.damage_per_turn;
  await app.unfold("Abilities of its own");
  await choose(app, "a.abilities", "Extra damage once a turn");
  const sentence = app.page.locator(".sentence");
  const words = (dice) =>
    `When it hits, if the attack is with its weapon: adds ${dice} to the damage. Cost: 1 use, refilled by the start of its turn.`;
  assert.equal(await sentence.textContent(), words("1d6"));
  await app.unfold("Change it");
  await app.type("a.abilities.0.effects.0.extra_damage", "");
  assert.notEqual(await app.fault("a.abilities.0.effects.0.extra_damage"), "");
  await app.type("a.abilities.0.effects.0.extra_damage", "10");
  assert.equal(await sentence.textContent(), words("10"));
  // +5 hits AC 11 three times in four.
  assert.ok(Math.abs((await app.report()).fighters.a.damage_per_turn - before - 7.5) < 0.4);

  await choose(app, "a.abilities", "A second form");
  await app.unfold("Change it", 1);
  await app.pick("a.abilities.1.effects.0.lasting.form:monster", "dire wolf");
  assert.match(await sentence.last().textContent(), /Dire Wolf \(37 hp, AC 14\)/);
  assert.match(await app.page.locator("#in-force").innerText(), /Extra damage, Second Form/);
});

test("the sheet and every building block have words in both languages, and are not refused", async ({ open }) => {
  for (const locale of ["en-US", "ru-RU"]) {
    const app = await open(duel({ class: "paladin", level: 9, abilities: [] }), { locale });
    await app.unfoldAll();
    const blocks = await app.field("a.abilities").locator("option").count();
    for (let index = 1; index < blocks; index++) await app.field("a.abilities").selectOption({ index });
    await app.unfoldAll();
    await app.settled();
    assert.ok((await app.page.locator(".sentence").count()) > 15);
    assert.doesNotMatch(await app.page.locator("main").textContent(), /(duel|combat|sheet|ability)\.[a-z]|\{\w+\}/);
    assert.equal(await app.page.locator("#headline.refused").count(), 0);
  }
});

test("everyone's level moves those who were edited, and owns up to figures that are set by hand", async ({ open }) => {
  const old = { name: "Old Hand", level: 3, hp: 30, attacks: [{ damage: "1d8" }] };
  const party = [{ class: "wizard", level: 3, scores: { con: 10 } }, { classes: { paladin: 2, warlock: 1 } }, old];
  const app = await open(encounter(party));
  assert.equal(await app.field("a:level").inputValue(), "3");
  const before = await figures(app);
  await app.type("a:level", "8");
  assert.deepEqual([before[0], ...(await figures(app))], [14, 34, 67, 30]);
  assert.equal((await members(app))[1], "Paladin 7 / Warlock 1");
  await app.page.getByText("do not follow the level: Old Hand.").waitFor();
  await app.button("Undo").click();
  await app.type("a.0.level", "4");
  assert.deepEqual([await app.field("a:level").inputValue(), (await figures(app))[0]], ["", 18]);
});

test("a saved party hides no other, is saved once, and is never empty", async ({ open }) => {
  const app = await open(encounter([{ class: "monk" }]));
  await app.unfold("Saved parties");
  await app.field("a:name").fill("Tuesdays");
  await app.button("Save the party").dblclick();
  await app.button("Bard").click();
  await app.button("Save the party").dblclick();
  await app.button("New party").click();
  await app.button("Save the party").click();
  await app.notice("nothing to save");
  await app.pick("a:saved", "tuesdays");
  assert.deepEqual(await members(app), ["Monk (level 1)", "Goblin"]);
  await app.button("Saved").click();
  assert.deepEqual(await until(async () => (await app.savedNames()).length && app.savedNames()), [
    "Tuesdays (2)",
    "Tuesdays",
  ]);
});

test("adding a goblin does not copy one that was changed", async ({ open }) => {
  const app = await open(encounter([{ class: "monk" }], [{ monster: "goblin", name: "Boss", hp: 30 }]));
  for (let times = 0; times < 2; times++) await app.pick("b", "goblin");
  const foes = (await app.report()).members.b.map(({ name, count, hp }) => [name, count, hp]);
  assert.deepEqual(foes, [
    ["Boss", 1, 30],
    ["Goblin", 2, 7],
  ]);
});

test("choosing a class keeps a name that was typed, and not a monster's", async ({ open }) => {
  const app = await open();
  await app.pick("a.monster", "troll");
  await app.type("a.name", "Grog");
  for (const side of ["a", "b"]) await choose(app, `${side}.class`, "Barbarian");
  await choose(app, "a.class", "Monk");
  assert.deepEqual([await app.field("a.name").inputValue(), await app.field("b.name").inputValue()], ["Grog", ""]);
});

test("a counter that is retyped keeps its dice's type", async ({ open }) => {
  const app = await open(duel({ attacks: [{ damage: "1d8+3 slashing + 2d6 fire" }] }));
  for (const typed of ["", "3"]) await app.type("a.attacks.0.damage:6", typed);
  assert.equal(await app.field("a.attacks.0.damage").inputValue(), "1d8+3 slashing + 3d6 fire");
});

test("a corrected stat block takes its earlier reading's place, and can be added again", async ({ open }) => {
  const app = await open(encounter([{ class: "monk" }], [{ monster: "rat" }]));
  const foes = async () => (await app.report()).members.b.map(({ hp }) => hp).join();
  await app.unfold("Stat blocks and your own", 1);
  await app.unfold("Paste a stat block");
  await paste(app, "b:paste", textOf("ogre"));
  await until(async () => (await foes()) === "1,59");
  await app.field("b:paste").fill(textOf("ogre").replace("59", "60"));
  assert.equal(await app.page.locator(".taken").count(), 0);
  await app.button("Add it").click();
  await until(async () => (await foes()) === "1,60");
  await app.button("Remove Ogre").click();
  await app.button("Add it").click();
  await until(async () => (await foes()) === "1,60");
  await paste(app, "b:paste", textOf("wolf"));
  await until(async () => (await foes()) === "1,60,11");
});

test("a monster that is taken from a duel into an encounter is the same creature", async ({ open }) => {
  const party = ["fighter", "rogue", "cleric", "wizard"].map((name) => ({ class: name, level: 6 }));
  const picked = await (await open(encounter(party, [{ monster: "young-red-dragon" }]))).report();

  const app = await open("?calc=duel");
  await app.pick("b.monster", "young red dragon");
  await app.visit(encounter(party));
  await app.button("Remove Goblin").click();
  await app.unfold("Stat blocks and your own", 1);
  await app.pick("b:duel", "dragon");
  assert.deepEqual(await app.report(), picked);
});

test("What helps answers for a duel that is only simulated", async ({ open }) => {
  const app = await open(duel({ class: "barbarian", level: 3 }));
  await app.show("What helps");
  assert.equal((await app.rows("What helps most: points of chance to win")).length, 6);
});
