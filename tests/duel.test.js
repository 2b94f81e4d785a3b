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
  assert.match(await app.page.locator("#notes").innerText(), /Not counted for Adult Red Dragon: .*Frightful Presence/);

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
  const app = await open({ calc: "duel", a: { monster: "vampire-vampire" }, b: { monster: "vampire-vampire" } });
  assert.match(await app.headline(), /50%/);
  const rounds = (await app.rows("Two methods, side by side")).find(([name]) => name === "Mean rounds")[1];
  assert.match(rounds, /^[\d,.E]{1,28}$/);
});

test("the further questions and the replay answer once they are unfolded", async ({ open }) => {
  const app = await open({ ...GOBLIN_AND_ORC, b: { monster: "orc", hp: 15 } });
  await until(async () => (await app.field("b.ac").inputValue()) === "13");
  await app.unfold("What helps most");
  const helps = await app.rows("What helps most: points of chance to win");
  assert.deepEqual([helps.length, helps[0][0]], [6, "+10 hit points"]);
  await app.figure("Damage a turn against each AC").locator("canvas").waitFor();

  await app.unfold("One fight, roll by roll");
  const log = await app.rows("The log, with hit points left");
  assert.match(log.at(-1)[1], /^(Orc|Goblin) wins\.$/);
  await app.button("Roll another").click();
  await app.settled();
  assert.notDeepEqual(await app.rows("The log, with hit points left"), log);
});
