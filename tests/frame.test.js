// The answer stays in sight, and can be compared with an earlier one.
import { CALCULATORS, assert, test, until } from "./harness.js";

const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight && bottom > top;
  });

for (const calc of CALCULATORS) {
  // Russian is the longer language, so it is the one that must fit a phone.
  for (const [locale, viewport] of [
    ["ru-RU", { width: 360, height: 740 }],
    ["en-US", { width: 1440, height: 900 }],
  ]) {
    test(`${calc}: the answer is in sight from every field, at ${viewport.width} px`, async ({ open }) => {
      const app = await open(`?calc=${calc}`, { locale, viewport });
      await app.settled();
      const headline = app.page.locator("#headline");
      assert.ok(await isInSight(app.page.locator("#form :is(input, select):visible").first()), "the first input");
      const lines = await headline.evaluate((it) => it.clientHeight / parseFloat(getComputedStyle(it).lineHeight));
      assert.ok(Math.round(lines) <= 3, `${lines} lines`);

      await app.page.locator("#form :is(input, select, summary):visible").last().focus();
      assert.ok(await isInSight(headline));
      if (viewport.width > 360) return;
      await app.button("Ещё").click();
      await app.page.waitForFunction(() => document.querySelector("#results").getBoundingClientRect().top >= 0);
      assert.ok(await app.page.getByRole("tablist").isVisible());
    });
  }
}

test("the arrow keys move along the tabs", async ({ open }) => {
  const app = await open();
  await app.page.getByRole("tab").first().press("ArrowLeft");
  assert.equal(await app.page.getByRole("tab", { selected: true }).textContent(), "What if");
});

const PHONE = { viewport: { width: 360, height: 740 } };

test("on a phone, the main chart is whole after More and Back", async ({ open }) => {
  const app = await open({ calc: "encounter", a: [{ monster: "knight" }], b: [{ monster: "ogre" }] }, PHONE);
  const chart = app.page.locator(".chart").first();
  const heights = () => chart.evaluate((it) => `${it.querySelector("canvas")?.clientHeight} in ${it.clientHeight}`);
  await until(async () => (await heights()) === "160 in 160");
  await app.button("More").click();
  await until(async () => (await heights()) === "220 in 220");
  await app.button("Back").click();
  await until(async () => (await heights()) === "160 in 160");
});

/** Runs in the page: the number fields whose chart button covers one of these elements while they have the focus. */
function covering(selector) {
  const overlap = (a, b) =>
    Math.min(a.right, b.right) > Math.max(a.left, b.left) + 1 &&
    Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top) + 1;
  const boxes = (selector) => [...document.querySelectorAll(selector)].map((it) => it.getBoundingClientRect());
  const covers = (input) => {
    input.focus();
    return boxes(".chart-this").some((button) => boxes(selector).some((other) => overlap(button, other)));
  };
  return [...document.querySelectorAll("#form [data-range]")].filter(covers).map(({ id }) => id);
}

for (const calc of CALCULATORS) {
  test(`${calc}: the chart button covers no part of its field, and on a phone nothing of the form`, async ({
    open,
  }) => {
    const app = await open(`?calc=${calc}`);
    assert.deepEqual(await app.page.evaluate(covering, "input:focus"), []);
    await app.page.setViewportSize(PHONE.viewport);
    assert.deepEqual(await app.page.evaluate(covering, "#form :is(input, select, label, .button)"), []);
  });
}

test("on a phone, the focused field is charted from the answer's bar", async ({ open }) => {
  const app = await open({ calc: "duel", simulations: 0 }, { ...PHONE, hasTouch: true });
  await app.field("b.hp").tap();
  await app.button("Chart this").tap();
  await app.field("vary.to").waitFor();
  assert.deepEqual((await app.report()).vary.field, ["b.hp"]);
});

test("a Russian answer calls monsters by their Russian names", async ({ open }) => {
  const app = await open("?calc=duel", { locale: "ru-RU" });
  const answer = async () => `${await app.headline()} ${await app.page.locator("#notes").textContent()}`;
  assert.match(await answer(), /^(Воин|Совомед) побеждает[^A-Za-z]*$/);
  await app.visit({
    calc: "encounter",
    a: [{ monster: "knight" }],
    b: [{ monster: "shield-guardian" }],
    simulations: 100,
  });
  assert.match(await answer(), /^[^A-Za-z]*Щитостраж — не учтено: Привязка[^A-Za-z]*$/);
});
