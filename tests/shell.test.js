// Links, undo, languages, themes and failing workers.
import { createHash } from "node:crypto";

import { assert, queryOf, test, until } from "./harness.js";

const DUEL = { calc: "duel", a: { name: "Ann", hp: 31, attacks: [{ damage: "1d8" }] } };

test("a damaged or newer link says so, and stays in the address until an edit", async ({ open }) => {
  const query = queryOf(DUEL);
  const app = await open(query.slice(0, -11));
  await app.notice("damaged or was cut off");
  assert.notEqual(await app.field("a.name").inputValue(), "Ann");

  const newer = query.replace("v=2", "v=3");
  await app.visit(newer);
  await app.notice("Update to open it");
  await app.settled();
  await app.page.reload();
  await app.notice("Update to open it");
  await app.type("a.hp", "5");
  await until(() => app.page.url().includes("?v=2&"));
});

test("edits are undone and redone, by button and by keyboard", async ({ open }) => {
  const app = await open(DUEL);
  await app.field("a.hp").press("End");
  await app.field("a.hp").pressSequentially("00");
  await app.type("a.name", "Bea");
  await app.button("Goblin and orc").click();
  await until(async () => (await app.field("a.name").inputValue()) === "Goblin");

  await app.button("Undo").click();
  assert.equal(await app.field("a.name").inputValue(), "Bea");
  await app.page.keyboard.press("Control+z");
  await app.page.keyboard.press("Control+z");
  assert.deepEqual([await app.field("a.name").inputValue(), await app.field("a.hp").inputValue()], ["Ann", "31"]);
  assert.equal(await app.button("Undo").getAttribute("aria-disabled"), "true");
  await app.page.keyboard.press("Control+Shift+z");
  await app.button("Redo").click();
  assert.equal(await app.field("a.name").inputValue(), "Bea");
});

test("each calculator keeps its scenario and its undo while another is in view", async ({ open }) => {
  const app = await open(DUEL);
  await app.type("a.hp", "77");
  await app.tab("Dota 2").click();
  await app.type("gpm", "432");
  await app.page.goBack();
  assert.equal(await app.field("a.hp").inputValue(), "77");
  await app.button("Undo").click();
  assert.equal(await app.field("a.hp").inputValue(), "31");
  await app.tab("Dota 2").click();
  assert.equal(await app.field("gpm").inputValue(), "432");
});

test("language and theme follow the browser, and a choice is remembered", async ({ open }) => {
  const app = await open(DUEL, { locale: "ru-RU", colorScheme: "dark" });
  const root = (name) => app.page.locator("html").getAttribute(name);
  assert.match(await app.headline(), /^Ann побеждает в 100% боёв, в среднем за \d+,\d раунда\.$/);
  assert.deepEqual([await root("lang"), await root("data-theme")], ["ru", "dark"]);

  await app.type("a.hp", "0");
  assert.equal(await app.fault("a.hp"), "Допустимо от 1 до 10\u00a0000.");
  await app.button("English").click();
  await app.button("Light or dark").click();
  assert.equal(await app.field("a.hp").inputValue(), "0");
  await app.page.reload();
  await app.button("Русский").waitFor();
  assert.deepEqual([await root("lang"), await root("data-theme")], ["en", "light"]);
});

test("a folded setting shows beside the answer, and a folded fault opens its fold", async ({ open }) => {
  const app = await open({ ...DUEL, b: { resistances: ["fire"], attacks: [{ damage: "1", crit_on: 19 }] } });
  await app.settled();
  const inForce = await app.page.locator("#in-force").innerText();
  assert.deepEqual(inForce.split("\n"), ["Fighter B", "Crits from: 19", "Resistant to: fire"]);

  await app.unfold("More about this attack", 1);
  await app.type("b.attacks.0.crit_on", "25");
  await app.page.reload();
  await app.button("Show").click();
  assert.ok(await app.field("b.attacks.0.crit_on").evaluate((input) => input === document.activeElement));
});

test("the answer is copied and announced, and results are saved as CSV and PNG", async ({ open }) => {
  const app = await open({ ...DUEL, a: { ...DUEL.a, name: "=1+1 <img src=x onerror=alert(1)>" } });
  const headline = await app.headline();
  assert.match(headline, /^=1\+1 <img src=x onerror=alert\(1\)> wins/);
  await app.page.locator(".answer > [aria-live]", { hasText: headline }).waitFor();
  await app.button("Copy the answer").click();
  await app.notice("The answer is copied");
  assert.ok((await app.page.evaluate(() => navigator.clipboard.readText())).startsWith(headline));

  await app.figure("Chance to win").locator("canvas").hover();
  const csv = String(await app.export("Chance to win (CSV)"));
  assert.equal(csv.split("\r\n")[1], `"'=1+1 <img src=x onerror=alert(1)>",1.0,1.0`);
  const png = await app.export("Chance to win (PNG)");
  assert.equal(String(png.subarray(1, 4)), "PNG");
  assert.equal(await app.page.locator("img").count(), 0);
});

test("a long scenario goes after #, opens from there, and is offered as a file too", async ({ open }) => {
  const long = (seed) => {
    const name = (n) => createHash("sha512").update(`${seed} ${n}`).digest("hex");
    return {
      ...DUEL,
      a: { name: seed, attacks: Array.from({ length: 50 }, (_, n) => ({ name: name(n), damage: "1" })) },
    };
  };
  const app = await open(long("Ann"));
  const link = new URL(await app.copyLink());
  assert.deepEqual([link.search, link.hash.length > 4_000], ["?v=2&calc=duel", true]);
  await app.notice("a file is safer");
  assert.deepEqual(JSON.parse(await app.download(app.page.locator(".toast button").first())), { ...long("Ann"), v: 2 });

  await app.visit(long("Bea"));
  await until(async () => (await app.field("a.name").inputValue()) === "Bea");
});

test("a browser that is too old gets a sentence", async ({ open, site }) => {
  const { page } = await open();
  await page.addInitScript(() => (CSS.supports = () => false));
  await page.goto(site.url);
  assert.match(await page.getByRole("alert").innerText(), /too old.*Firefox 121/);
  assert.equal(await page.locator("main").count(), 0);
});

test("work that will take minutes says so, and can be stopped", async ({ open }) => {
  const giant = { hp: 5_000, first_hit: "1d4", attacks: [{ damage: "20d6" }] };
  const app = await open({ calc: "duel", a: giant, b: giant, simulations: 3e8 });
  await app.page.locator(".verdict", { hasText: /This will take about \d+ minute/ }).waitFor();
  await app.button("Stop").click();
  await app.button("Run again").waitFor();
});

const FAILURES = {
  dies: () => void setTimeout(() => reportError(new Error("on purpose"))),
  "falls silent": () => void setTimeout(() => self.close()),
};
for (const [failure, fail] of Object.entries(FAILURES)) {
  test(`a worker that ${failure} is reported and replaced`, async ({ open, faults }) => {
    const app = await open(DUEL);
    await app.settled();
    const [worker] = app.page.workers();
    await worker.evaluate(fail);
    await app.field("simulations").fill("12345");
    await app.notice("was restarted");
    assert.equal((await app.report()).simulated.runs, 12_345);
    faults.splice(0, faults.length, ...faults.filter((fault) => !fault.includes("on purpose")));
  });
}
