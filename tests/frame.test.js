// The answer stays in sight, and can be compared with an earlier one.
import { CALCULATORS, assert, test } from "./harness.js";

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

test("a pinned answer shows what an edit changes, and can be gone back to", async ({ open }) => {
  const fighter = { hp: 1, ac: 11, attacks: [{ damage: "1" }] };
  const app = await open({ calc: "duel", a: fighter, b: fighter, first: "a" });
  await app.settled();
  await app.button("Pin this answer, to compare the next with it").click();
  // From two wins in three to one in three.
  await app.field("first").selectOption({ label: "Fighter B" });
  await app.settled();
  assert.match(await app.page.locator(".verdict .aside").textContent(), /−33\.3 points/);
  assert.deepEqual((await app.rows("Against the pinned answer"))[0].slice(1), ["66.7%", "33.3%", "−33.3 points"]);
  await app.button("Back to the pinned scenario").click();
  assert.match(await app.headline(), /^Fighter A wins 66.7%/);
});

test("the arrow keys move along the tabs", async ({ open }) => {
  const app = await open();
  await app.page.getByRole("tab").first().press("ArrowLeft");
  assert.equal(await app.page.getByRole("tab", { selected: true }).textContent(), "What if");
});
