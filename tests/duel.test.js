import { assert, oddsmith, queryOf, test, until } from "./harness.js";

const GOBLIN_AND_ORC = {
  calc: "duel",
  a: { name: "Goblin", hp: 7, ac: 15, attacks: [{ to_hit: 4, damage: "1d6+2" }] },
  b: { name: "Orc", hp: 15, ac: 13, attacks: [{ to_hit: 5, damage: "1d12+3" }] },
};
const ORC_WINS = "Orc wins 88.5% of fights, in 2.1 rounds on average.";

const pixels = (app, title) =>
  app
    .figure(title)
    .locator("canvas")
    .evaluate((canvas) => canvas.toDataURL());
const shows = (app, path, value) => until(async () => (await app.field(path).inputValue()) === value);
const fightsSoFar = async (app) => Number((await app.rows("Two methods, side by side")).at(-1)[2].replace(/\D/g, ""));

test("an edit changes the answer and the charts, and a copied link restores it", async ({ open }) => {
  const app = await open(GOBLIN_AND_ORC);
  assert.equal(await app.headline(), ORC_WINS);
  const charts = ["Chance to win", "The round in which it ends"];
  const before = await Promise.all(charts.map((title) => pixels(app, title)));

  await app.type("a.hp", "70");
  assert.match(await app.headline(), /^Goblin wins/);
  for (const [at, title] of charts.entries()) await until(async () => (await pixels(app, title)) !== before[at]);

  const link = await app.copyLink();
  await until(() => app.page.url() === link);
  const friend = await open(link);
  assert.equal(await friend.headline(), await app.headline());
  assert.equal(await friend.field("a.hp").inputValue(), "70");
});

test("the counters and the expression keep in step", async ({ open }) => {
  const app = await open(GOBLIN_AND_ORC);
  await app.type("a.attacks.0.damage:8", "2");
  await app.type("a.attacks.0.damage:0", "−1");
  assert.equal(await app.field("a.attacks.0.damage").inputValue(), "1d6+2d8-1");
  await app.type("a.attacks.0.damage", "3к4 + 5");
  const counts = [4, 6, 8, 0].map((sides) => app.field(`a.attacks.0.damage:${sides}`).inputValue());
  assert.deepEqual(await Promise.all(counts), ["3", "", "", "5"]);
});

test("a bad value is marked with its reason, and nothing is lost", async ({ open }) => {
  const app = await open(GOBLIN_AND_ORC);
  await app.type("a.attacks.0.damage", "4d6kh3");
  assert.match(await app.headline(), /^Goblin › Attack 1 › Damage: The notation “kh” is not supported/);
  assert.equal(await app.field("a.attacks.0.damage").getAttribute("aria-invalid"), "true");
  assert.match(await app.page.locator("#results").getAttribute("class"), /faded/);

  await app.type("b.hp", "lots");
  assert.match(await app.fault("b.hp"), /must be a number/);
  await app.page.reload();
  assert.equal(await app.field("b.hp").inputValue(), "lots");
  assert.equal(await app.field("a.attacks.0.damage").inputValue(), "4d6kh3");

  await app.type("b.hp", " +15");
  await app.type("a.attacks.0.damage", "D6 + 2");
  assert.equal(await app.headline(), ORC_WINS);
});

test("a long run shows progress, can be stopped, and is abandoned by an edit", async ({ open }) => {
  const app = await open({
    ...GOBLIN_AND_ORC,
    a: { ...GOBLIN_AND_ORC.a, hp: 500 },
    b: { ...GOBLIN_AND_ORC.b, hp: 300 },
  });
  await app.settled();
  await app.field("simulations").fill("1 000 000 000");
  const early = await until(async () => (await fightsSoFar(app)) > 10_000 && fightsSoFar(app));
  await until(async () => (await fightsSoFar(app)) > early);
  assert.equal(await app.page.locator("#results").getAttribute("aria-busy"), "true");
  assert.ok((await app.page.locator("progress").evaluate((bar) => bar.value)) > 0);

  await app.button("Stop").click();
  await app.settled();
  assert.ok((await fightsSoFar(app)) < 1e9);

  await app.button("Run again").click();
  await app.type("simulations", "1,000");
  assert.equal(await fightsSoFar(app), 1_000);
});

for (const cores of [1, 3]) {
  test(`the report on ${cores} workers is the command's, to the last digit`, async ({ open }) => {
    const scenario = { ...GOBLIN_AND_ORC, simulations: 6_000_000, seed: 2 ** 53 - 1 };
    const before = `Object.defineProperty(navigator, "hardwareConcurrency", { value: ${cores} })`;
    const app = await open(scenario, { before });
    assert.deepEqual(await app.report(), JSON.parse(oddsmith(["run", "--json", queryOf(scenario)])));
    assert.equal(app.page.workers().length, cores);
  });
}

test("pick a monster, add Sneak Attack, share the link", async ({ open }) => {
  const app = await open();
  await app.pick("b.monster", "adult red");
  assert.deepEqual([await app.field("b.hp").inputValue(), await app.field("b.ac").inputValue()], ["256", "19"]);
  await app.settled();
  assert.doesNotMatch(await app.page.locator("#notes").textContent(), /Not counted/);
  await app.field("play").check();
  await app.settled();
  assert.match(
    await app.page.locator("#notes").textContent(),
    /Not counted for Adult Red Dragon: .*Frightful Presence/,
  );

  const before = (await app.report()).fighters.a.damage_per_turn;
  await app.unfold("Sneak Attack");
  await app.type("a.first_hit", "3d6");
  // +7 against AC 19 hits 45% of the time, with 5% critical; there are two tries at a first hit.
  const sneak = 10.5 * (0.45 + 0.05) * (1 + 0.55);
  assert.ok(Math.abs((await app.report()).fighters.a.damage_per_turn - before - sneak) < 1e-9);

  const friend = await open(await app.copyLink());
  assert.deepEqual(await friend.report(), await app.report());
  assert.match(await friend.page.locator("#in-force").innerText(), /Sneak Attack\): 3d6/);
  await friend.button("Copy the answer").click();
  await friend.notice("copied");
  assert.match(await friend.page.evaluate(() => navigator.clipboard.readText()), /Not counted for Adult Red Dragon/);
});

test("a deadlock of regenerating monsters has a readable answer", async ({ open }) => {
  const vampire = { monster: "vampire-vampire" };
  const app = await open({ calc: "duel", a: vampire, b: vampire, play: "plain" });
  assert.match(await app.headline(), /50%/);
  const rounds = (await app.rows("Two methods, side by side")).find(([name]) => name === "Mean rounds")[1];
  assert.match(rounds, /^[\d,.E]{1,28}$/);
});

test("the further questions and the replay answer once their tabs are opened", async ({ open }) => {
  const app = await open({ ...GOBLIN_AND_ORC, b: { monster: "orc", hp: 15 } });
  await shows(app, "b.ac", "13");
  await app.show("What helps");
  const helps = await app.rows("What helps most: points of chance to win");
  assert.deepEqual([helps.length, helps[0][0]], [6, "+10 hit points"]);
  await app.figure("Damage a turn against each AC").locator("canvas").waitFor();

  await app.show("One fight");
  const log = await app.rows("The log, with hit points left");
  assert.match(log.at(-1)[1], /^(Orc|Goblin) wins\.$/);
  assert.doesNotMatch(log.join(), /combat\./);
  await app.button("Roll another").click();
  await app.settled();
  assert.notDeepEqual(await app.rows("The log, with hit points left"), log);
});

test("−5 for +10, a mastery and a house rule reach the answer from their fields", async ({ open }) => {
  const app = await open();
  await app.unfold("More about this attack");
  await app.field("a.attacks.0.power_attack").check();
  await app.field("a.attacks.0.mastery").selectOption({ label: "Graze" });
  await app.unfold("House rules");
  await app.field("critical").selectOption({ label: "Twice the maximum" });
  const [attack] = (await app.report()).fighters.a.attacks;
  assert.deepEqual([attack.to_hit, attack.damage_on_crit, attack.damage_on_miss].map(Math.round), [2, 38, 4]);
  assert.match(await app.page.locator("#in-force").innerText(), /Graze/);

  await app.show("Damage");
  const rows = await app.rows("Mean damage a turn");
  assert.deepEqual(
    rows.map(([name]) => name),
    ["The first turn", "The first three rounds", "With nothing left to spend", "−5 for +10 pays up to AC"],
  );
});

test("a ready character is simulated, says so, and fights the same once it is made plain figures", async ({ open }) => {
  const app = await open({ ...GOBLIN_AND_ORC, b: { monster: "troll" } });
  await shows(app, "b.hp", "84");
  await app.field("a.class").selectOption({ label: "Wizard" });
  await app.type("a.level", "9");
  assert.match(await app.page.locator("#notes").innerText(), /beyond the exact method/);
  assert.match((await app.rows("Two methods, side by side"))[0].join(), /^Wizard \(level 9\) wins,—,/);
  const ready = await app.report();

  assert.equal(await app.field("a.hp").getAttribute("placeholder"), String(ready.fighters.a.hp));

  await app.field("a.class").selectOption({ label: "—" });
  await shows(app, "a.hp", String(ready.fighters.a.hp));
  assert.deepEqual((await app.report()).exact, ready.exact);

  await app.unfold(/^Spells$/);
  await app.type("a.spellcasting.slots.8", "1");
  assert.ok((await app.report()).fighters.a.damage_per_turn > ready.fighters.a.damage_per_turn);
});

test("the ready questions chart damage, and find a boss's hit points", async ({ open }) => {
  const app = await open();
  const ask = async (question) => {
    await app.show("What if");
    await app.button(question).click();
    return (await app.report()).vary;
  };
  const figures = ({ points }) => points.map(({ figure }) => figure);

  const byArmour = figures(await ask("Fighter: damage by armour class"));
  assert.ok(byArmour.length === 16 && byArmour.every((figure, at) => at === 0 || figure < byArmour[at - 1]));

  const { answer } = await ask("Hit points for Owlbear to win 30%");
  await app.type("b.hp", String(answer.value));
  assert.ok(Math.abs((await app.report()).exact.win_b - 0.3) < 0.02);

  const byLevel = figures(await ask("A ready fighter’s damage by level"));
  assert.ok(byLevel.length === 20 && byLevel[19] > 5 * byLevel[0]);
});

test("every key of a fighter has a field, with words in both languages", async ({ open }) => {
  const effect = { damage: "1d4", save: "con", dc: 11, on_save: "none", magical: true, ki: 1 };
  Object.assign(effect, { condition: "stunned", until: 1, automatic: true });
  const attack = { name: "Claw", count: 2, to_hit: 5, damage: "1d6", roll: "elven", crit_on: 19, crit_dice: "1d6" };
  Object.assign(attack, { power_attack: true, mastery: "vex", to_hit_dice: "1d4", great_weapon: "2024", ki: 1 });
  Object.assign(attack, { only_if_better: true, range: 60, cantrip: true });
  Object.assign(attack, { miss_damage: "1", on_hit: effect, magical: true, ranged: true, bonus_action: true });
  const a = {
    ...{ initiative: 2, attacks: [attack], legendary_attacks: [attack], legendary_actions: 2, legendary_cost: 2 },
    ...{ first_hit: "1d6", savage_attacker: true, riders: [{ damage: "1d8", uses: 2 }] },
    actions: [{ ...effect, name: "Roar", recharge: 5, uses: 2, takes: "legendary", cost: 2 }],
    ...{ action_surge: 1, indomitable: 1, ki: 3, parry: 2, temp_hp: 4, rage: { uses: 1, damage: 3 } },
    heals: [{ name: "Potion", hp: "2d4", uses: 2, bonus_action: true, temporary: true }],
    ...{ traits: ["evasion"], condition_immunities: ["prone"], creature_type: "fey", saves: { dex: 3 } },
    ...{ size: "large", speed: 40, fly: 20, blindsight: true, initiative_advantage: true, smite_on_critical: true },
    ...{ scores: { str: 12 }, edition: "2024", other_attacks: [{ damage: "1d4" }] },
    spellcasting: {
      ...{ dc: 13, to_hit: 5, modifier: 3, level: 5, slots: [2, 1], damage_bonus: 1, healing_bonus: 1 },
      ...{ spells: ["shield"], innate: [{ spell: "fireball", uses: 1, level: 4 }] },
    },
  };
  const paths = (value, path) =>
    typeof value === "object" && typeof value[0] !== "string"
      ? Object.entries(value).flatMap(([key, inner]) => paths(inner, `${path}.${key}`))
      : [path];
  for (const locale of ["en-US", "ru-RU"]) {
    const app = await open({ ...GOBLIN_AND_ORC, a, simulations: 100 }, { locale });
    await app.settled();
    const ids = await app.page.locator("#form [id]").evaluateAll((controls) => controls.map(({ id }) => id));
    assert.deepEqual(
      paths(a, "field.a").filter((id) => !ids.includes(id)),
      [],
    );
    assert.doesNotMatch(await app.page.locator("main").textContent(), /(duel|combat)\.[a-z]/);
    assert.equal(await app.page.locator("#headline.refused").count(), 0);
  }
});

test("hit points may be dice, and a pasted attack keeps its bonus", async ({ open }) => {
  const app = await open({ calc: "duel", a: { attacks: [{ damage: "+7 to hit, 1d8+4 slashing" }] }, simulations: 0 });
  await app.type("a.hp", "8d8+24");
  assert.notEqual(await app.field("a.hp").getAttribute("aria-invalid"), "true");
  await app.type("a.attacks.0.damage:8", "2");
  const { hp, attacks } = (await app.report()).fighters.a;
  assert.deepEqual([hp, attacks[0].to_hit, attacks[0].dice_mean], [60, 7, 9]);
});
