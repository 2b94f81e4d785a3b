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

test("a Russian answer calls monsters by their Russian names", async ({ open }) => {
  const app = await open("?calc=duel", { locale: "ru-RU" });
  const answer = async () => `${await app.headline()} ${await app.page.locator("#notes").textContent()}`;
  assert.match(await answer(), /^(Воин|Совомед) побеждает[^A-Za-z]*$/);
  await app.visit({ calc: "encounter", a: [{ monster: "knight" }], b: [{ monster: "goblin" }], simulations: 100 });
  assert.match(await answer(), /^[^A-Za-z]*Гоблин — не учтено[^A-Za-z]*$/);
});
