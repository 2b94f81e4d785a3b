import { readFile } from "node:fs/promises";

import { excuse, standIn } from "./elsewhere.js";
import { assert, oddsmith, test, until } from "./harness.js";

const VALVE = "https://cdn.cloudflare.steamstatic.com";
const PHONE = { width: 360, height: 740 };

const heroes = (...ids) => ids.map((hero) => ({ hero }));
const SNIPER = {
  calc: "dota",
  hero: "sniper",
  position: 2,
  goal: { plan: 1 },
  enemies: heroes("sven", "lina", "axe", "lion", "lich"),
};

const texts = async (app, selector) => (await app.settled(), app.page.locator(selector).allInnerTexts());
const steps = (app) => texts(app, "#steps .tick");
const bought = (app) => texts(app, '.tick[aria-checked="true"]');
const tick = async (app, name) => {
  await app.page.locator("#plan").getByRole("checkbox", { name, exact: true }).click();
  await app.settled();
};
const focused = (app) => app.page.evaluate(() => document.activeElement.id);
const scenarioOf = async (app) => (await app.settled(), app.copyLink());

test("enter a draft, tick two purchases, swap an enemy for Phantom Assassin, and see why the plan changes", async ({
  open,
}) => {
  const app = await open("?calc=dota");
  const { keyboard } = app.page;
  await app.field("hero").focus();
  await keyboard.type("snip\n");
  assert.equal(await focused(app), "field.position");
  await keyboard.type("2sven\nlina\naxe\nlion\nlich\n");
  assert.equal(await focused(app), "plan");
  assert.match(await app.headline(), /^Sniper, position 2: /);
  const { plan } = await app.report();
  assert.deepEqual(plan, JSON.parse(oddsmith(["run", "--json", "-"], JSON.stringify(SNIPER))).plan);
  const purchases = plan.steps.filter((step) => !step.is_starting);
  assert.deepEqual(
    (await texts(app, "#steps .minute")).map(Number),
    purchases.map(({ minute }) => Math.max(1, Math.round(minute))),
  );
  assert.match((await texts(app, "#source"))[0], new RegExp(`${plan.matches.toLocaleString("en")} .* ${plan.patch}`));

  const [first, second, third] = await steps(app);
  await tick(app, first);
  await tick(app, second);
  assert.ok((await bought(app)).includes(second));
  assert.equal((await steps(app))[0], third);
  assert.equal((await app.report()).minute, purchases[1].minute);

  const before = await steps(app);
  assert.doesNotMatch((await texts(app, "#plan"))[0], /Phantom Assassin/);
  await app.pick("enemies.0.hero", "pa");
  const after = await steps(app);
  const place = (names) => (names.includes("Monkey King Bar") ? names.indexOf("Monkey King Bar") : Infinity);
  assert.ok(place(after) < place(before), `${before} became ${after}`);
  assert.match((await texts(app, "#steps .reason")).join(), /Monkey King Bar before .*: Phantom Assassin evades \d/);
  assert.match((await texts(app, "#situational")).join(), /Monkey King Bar\s+against Phantom Assassin/);
  assert.ok((await bought(app)).includes(second));
});

test("unticking goes back, and a purchase can be ticked out of turn", async ({ open }) => {
  const app = await open(SNIPER);
  const [link, planned] = [await scenarioOf(app), await steps(app)];
  await tick(app, planned[0]);
  await tick(app, planned[1]);
  await tick(app, planned[1]);
  assert.deepEqual((await steps(app))[0], planned[1]);
  await tick(app, planned[0]);
  assert.deepEqual([await steps(app), await bought(app)], [planned, []]);
  assert.deepEqual(await app.report(), JSON.parse(oddsmith(["run", "--json", link])));

  const last = planned.at(-1);
  await tick(app, last);
  const held = await bought(app);
  assert.ok(held.includes(last) && !held.includes(planned.at(-2)), String(held));
  assert.ok(!(await steps(app)).includes(last));

  // Whoever opens the link sees the ticks, and can take one off.
  const friend = await open(await scenarioOf(app));
  assert.deepEqual(await bought(friend), held);
  await tick(friend, last);
  assert.deepEqual(await bought(friend), held.slice(0, -1));
});

test("no picker offers a hero who is taken, and a new draft frees them all", async ({ open }) => {
  const app = await open({ ...SNIPER, allies: heroes("zuus") });
  await app.unfold("Allies, distance");
  const offered = async (path) => {
    await app.field(path).click();
    await app.page.getByRole("option", { name: "Pudge" }).waitFor();
    const names = await app.page.locator("li[role=option]").allInnerTexts();
    await app.field(path).press("Escape");
    return ["Sniper", "Sven", "Lina", "Zeus"].filter((name) => names.some((it) => it.trim() === name));
  };
  assert.deepEqual(await offered("hero"), ["Sniper"]);
  assert.deepEqual(await offered("enemies.0.hero"), ["Sven"]);
  assert.deepEqual(await offered("allies"), []);

  await app.button("New draft").click();
  assert.equal(await focused(app), "field.hero");
  // A name in place of a position leaves the hero's likeliest.
  await app.page.keyboard.type("lion\nriki\n");
  assert.match(await app.headline(), /^Lion, position [45]: /);
  assert.match((await texts(app, "#detection"))[0], /Dust.*Riki/);
});

test("the plan answers for a minute on the clock, and for a given gold", async ({ open }) => {
  const app = await open(SNIPER);
  await app.type("minute", "25:30");
  assert.equal((await app.report()).minute, 25.5);
  assert.equal(await (await open(await scenarioOf(app))).field("minute").inputValue(), "25:30");
  await app.type("gold", "9000");
  assert.match(await app.headline(), /^Sniper, with 9,000 gold: /);
  const [listed] = await texts(app, "#by-now");
  assert.equal(listed.split(", ").length, (await app.report()).builds[0].items.length, listed);
});

test("what was entered comes back after another question or goal", async ({ open }) => {
  const app = await open(SNIPER);
  const whole = await app.headline();
  await app.button("Win the fight").click();
  assert.ok(Number(await app.field("level").inputValue()) > 10 && Number(await app.field("gpm").inputValue()) > 300);
  await app.button("Proven measures").click();
  await app.button("Tank").click();
  await app.button("Plan the match").click();
  assert.equal(await app.headline(), whole);
  await app.button("Proven measures").click();
  assert.equal(await app.button("Tank").getAttribute("aria-pressed"), "true");
  await app.button("Plan the match").click();

  await app.type("gold", "7000");
  await app.button("In a match").click();
  await app.pick("inventory", "dragon lance");
  await app.type("gold_in_hand", "1234");
  await app.type("search.reserve", "500");
  await app.type("minute", "17");
  const inMatch = await app.report();
  await app.button("From scratch").click();
  assert.deepEqual([await app.field("gold").inputValue(), await app.field("minute").inputValue()], ["7000", ""]);
  await app.button("In a match").click();
  assert.deepEqual(await app.report(), inMatch);
});

test("what to do adds up on screen, and a small item makes room while a scroll takes none", async ({ open }) => {
  const inventory = ["power_treads", "dragon_lance", "maelstrom", "wraith_band", "magic_wand", "branches", "tpscroll"];
  const app = await open({ ...SNIPER, minute: 22 });
  await app.button("In a match").click();
  for (const id of inventory) await app.pick("inventory", id.replace("_", " "));
  await app.type("gold_in_hand", "1800");
  await app.type("search.horizon", "20");
  assert.equal(await app.page.locator(".keep input:checked").count(), 0);
  await app.show("Build");
  const rows = await app.rows("What to do");
  const gold = rows.filter((row) => row[3]).map((row) => Number(row[3].replace("−", "-").replace(",", "")));
  assert.deepEqual([rows[0][0], gold[0], rows[1][0]], ["Gold in hand", 1800, "Earned meanwhile"]);
  assert.equal(
    gold.slice(0, -1).reduce((sum, it) => sum + it),
    gold.at(-1),
  );
  const sold = rows.filter(([step]) => step === "Sell").map((row) => row[1]);
  assert.ok(sold.includes("Iron Branch") && !sold.includes("Town Portal Scroll"), String(sold));

  // The measures have no habit against selling a core item, so there the page marks those.
  await app.button("Proven measures").click();
  assert.deepEqual(await texts(app, ".keep .field:has(:checked) label"), ["Dragon Lance", "Maelstrom", "Power Treads"]);
});

test("on a phone the draft comes first, and the last pick brings the plan up", async ({ open }) => {
  const app = await open("?calc=dota", { viewport: PHONE });
  await app.settled();
  const box = (selector) => app.page.locator(selector).boundingBox();
  const draft = await box(".draft");
  assert.ok(draft.y + draft.height < PHONE.height);
  await app.field("hero").focus();
  await app.page.keyboard.type("am\n1sven\nlina\naxe\nlion\nlich\n");
  await app.settled();
  const [bar, plan, timeline] = [await box(".verdict"), await box("#plan"), await box("#steps")];
  assert.ok(Math.abs(plan.y - bar.y - bar.height) < 24, `the plan starts at ${plan.y}`);
  assert.ok(timeline.y + timeline.height <= PHONE.height, `the timeline ends at ${timeline.y + timeline.height}`);
});

test("pictures are asked for only once they are turned on, and the choice is remembered", async ({ open, faults }) => {
  const app = await open(SNIPER);
  const png = await readFile("static/icons/icon-192.png");
  const asked = await standIn(app, VALVE, (path) => (path.endsWith("/lich.png") ? [404] : [200, png, "image/png"]));
  await app.settled();
  assert.deepEqual([faults, await app.page.locator("main img").count()], [[], 0]);

  await app.field("pictures").check();
  const isDrawn = (selector) =>
    app.page
      .locator(selector)
      .first()
      .evaluate((image) => image.naturalWidth > 0);
  await until(() => isDrawn("#steps img"));
  await until(() => isDrawn(".draft img"));
  assert.ok(asked.includes("/apps/dota2/images/dota_react/heroes/sniper.png"));
  assert.ok(asked.includes("/apps/dota2/images/dota_react/items/power_treads.png"));
  await app.page.locator(".draft img.missing").waitFor({ state: "attached" });

  await app.visit(SNIPER);
  await until(() => isDrawn("#steps img"));
  await app.field("pictures").uncheck();
  await app.visit(SNIPER);
  await app.settled();
  assert.equal(await app.page.locator("main img").count(), 0);
  excuse(faults, VALVE);
});
