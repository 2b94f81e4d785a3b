// What every calculator owes to every user.
import { readFile } from "node:fs/promises";

import axe from "axe-core";

import { CALCULATORS, assert, examplesOf, oddsmith, test, until } from "./harness.js";

async function unfoldAll(app) {
  await app.settled();
  await app.page.locator("details").evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
  await app.page.evaluate(() => new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve))));
  await app.settled();
  await until(async () => (await app.page.locator(".stale, .faded").count()) === 0);
}

async function seriousFindings(app) {
  await app.page.evaluate(axe.source);
  const { violations } = await app.page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

/** All that the page shows or tells a screen reader. */
const allText = (app) =>
  app.page.evaluate(() => {
    const attributes = ["aria-label", "title", "placeholder"];
    const labels = attributes.flatMap((name) =>
      [...document.querySelectorAll(`[${name}]`)].map((element) => element.getAttribute(name)),
    );
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) labels.push(walker.currentNode.data);
    return labels;
  });

for (const calc of CALCULATORS) {
  for (const colorScheme of ["light", "dark"]) {
    test(`${calc}: axe finds nothing serious in the ${colorScheme} theme`, async ({ open }) => {
      const app = await open(colorScheme === "light" ? `?calc=${calc}` : (await examplesOf(calc)).at(-1), {
        colorScheme,
      });
      await unfoldAll(app);
      assert.deepEqual(await seriousFindings(app), []);
      await app.button("Saved").click();
      assert.deepEqual(await seriousFindings(app), []);
    });
  }

  test(`${calc}: every example answers, in Russian, within 360 px`, async ({ open }) => {
    const [english, russian] = await Promise.all(
      ["en", "ru"].map(async (language) => JSON.parse(await readFile(`locales/${language}/${calc}.json`, "utf8"))),
    );
    const examples = await examplesOf(calc);
    // What the games and the examples themselves call things may stay as it is.
    const ownNames =
      JSON.stringify(examples) +
      oddsmith(["run", "--json", `?calc=${calc}`]) +
      (await readFile(`engine/data/${calc === "duel" ? "monsters" : calc}.json`, "utf8").catch(() => ""));
    const onlyEnglish = Object.keys(english)
      .filter((key) => english[key] !== russian[key] && !ownNames.includes(`"${english[key]}"`))
      .map((key) => english[key]);

    const app = await open(`?calc=${calc}`, { locale: "ru", viewport: { width: 360, height: 740 } });
    const pills = app.page.locator(".examples button");
    assert.equal(await pills.count(), examples.length + 1);
    for (let at = 0; at <= examples.length; at++) {
      const before = await app.copyLink();
      await pills.nth(at).click();
      if (at > 0) await until(async () => (await app.copyLink()) !== before);
      await unfoldAll(app);
      assert.equal(await app.page.locator(".headline.refused").count(), 0, await app.headline());
      assert.ok((await app.copyLink()).length < 1_500);
      assert.equal(await app.page.evaluate(() => document.documentElement.scrollWidth), 360);
      const unworded = /\{\w+[:|}]|\b(duel|dota|armor|army|shell|ui|refusal)\.[a-z]|NaN|undefined/;
      assert.deepEqual(
        (await allText(app)).filter((text) => unworded.test(text) || onlyEnglish.includes(text)),
        [],
      );
    }
  });
}

test("a duel is set up and shared by keyboard alone", async ({ open }) => {
  const app = await open();
  const { keyboard } = app.page;
  const tabTo = (locator, key = "Tab") =>
    until(async () => (await keyboard.press(key), locator.evaluate((element) => element === document.activeElement)));

  await tabTo(app.field("a.monster"));
  await keyboard.type("troll");
  await app.page.getByRole("option", { name: "Troll" }).and(app.page.locator("li")).waitFor();
  await keyboard.press("Enter");
  await tabTo(app.field("a.hp"));
  await keyboard.press("ArrowUp");
  assert.equal(await app.field("a.hp").inputValue(), "85");
  await tabTo(app.button("Copy link"), "Shift+Tab");
  await keyboard.press("Enter");
  await app.notice("The link is copied");
});
