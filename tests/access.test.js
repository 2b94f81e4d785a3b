// What every calculator owes to every user.
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";

import axe from "axe-core";

import { CALCULATORS, assert, examplesOf, oddsmith, test, until } from "./harness.js";

async function unfoldAll(app) {
  await app.settled();
  await app.unfoldAll();
  await app.settled();
  await until(async () => (await app.page.locator(":is(.stale, .faded):visible").count()) === 0);
}

/** Calls `look` on each tab of the results, with all unfolded. */
async function onEveryTab(app, look) {
  await app.settled();
  await app.expand();
  for (const tab of await app.page.getByRole("tab").all()) {
    await tab.click();
    await unfoldAll(app);
    await look();
  }
}

async function seriousFindings(app, within) {
  await app.page.evaluate(axe.source);
  const { violations } = await app.page.evaluate(
    (within) => window.axe.run(within, { resultTypes: ["violations"] }),
    within,
  );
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
      await onEveryTab(app, async () => assert.deepEqual(await seriousFindings(app, "#results"), []));
      assert.deepEqual(await seriousFindings(app, "html"), []);
      await app.button("Saved").click();
      assert.deepEqual(await seriousFindings(app, "dialog[open]"), []);
    });
  }

  test(`${calc}: every example answers, in Russian, within 360 px`, async ({ open }) => {
    const [english, russian] = await Promise.all(
      ["en", "ru"].map(async (language) => JSON.parse(await readFile(`locales/${language}/${calc}.json`, "utf8"))),
    );
    const examples = await examplesOf(calc);
    // What the games and the examples themselves call things may stay as it is.
    const game = { duel: "dnd5e", encounter: "dnd5e" }[calc] ?? calc;
    const files = (await readdir("crates", { recursive: true }))
      .filter((path) => path.startsWith(game) && /data\/.*\.json$/.test(path))
      .map((path) => join("crates", path));
    const ownNames = [
      JSON.stringify(examples),
      oddsmith(["run", "--json", `?calc=${calc}`]),
      ...(await Promise.all(files.map((file) => readFile(file, "utf8")))),
    ].join();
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
      assert.ok((await app.copyLink()).length < 1_500);
      await onEveryTab(app, async () => {
        assert.equal(await app.page.getByRole("tab", { selected: true }).count(), 1);
        assert.equal(await app.page.locator(".headline.refused").count(), 0, await app.headline());
        assert.equal(await app.page.evaluate(() => document.documentElement.scrollWidth), 360);
        const unworded = /\{\w+[:|}]|\b(duel|encounter|dota|armor|army|shell|ui|refusal|vary|pin)\.[a-z]|NaN|undefined/;
        assert.deepEqual(
          (await allText(app)).filter((text) => unworded.test(text) || onlyEnglish.includes(text)),
          [],
        );
      });
    }
  });

  test(`${calc}: every control's path is a key of the scenario`, async ({ open }) => {
    for (const example of [`?calc=${calc}`, ...(await examplesOf(calc))]) {
      const app = await open(example);
      const scenario = await until(() => app.page.evaluate((key) => sessionStorage[key], `oddsmith.draft.${calc}`));
      await app.unfoldAll();
      const paths = await app.page
        .locator("#form [data-bound]")
        .evaluateAll((all) => all.map(({ id }) => id.slice("field.".length)));
      await app.page.close();
      assert.ok(paths.length > 3);
      // No key takes a list of lists, so each is refused at once: for its value, unless it is unknown.
      const lines = paths.map((path) => JSON.stringify(withValue(JSON.parse(scenario), path, [[]])));
      const refusals = oddsmith(["run", "--json", "-"], lines.join("\n"), { mayRefuse: true }).split("\n");
      assert.deepEqual(
        refusals.filter((line) => !line.startsWith('{"error"') || line.includes("There is no key")),
        [],
      );
    }
  });
}

function withValue(object, path, value) {
  const [key, ...rest] = path.split(".");
  const inner = typeof object[key] === "object" && object[key] ? object[key] : /^\d/.test(rest[0]) ? [] : {};
  return Object.assign(object, { [key]: rest.length ? withValue(inner, rest.join("."), value) : value });
}

test("a duel is set up and shared by keyboard alone", async ({ open }) => {
  const app = await open();
  const { keyboard } = app.page;
  const tabTo = (locator, key = "Tab") =>
    until(async () => (await keyboard.press(key), locator.evaluate((element) => element === document.activeElement)));

  await tabTo(app.field("a.monster"));
  await keyboard.type("troll");
  await app.page.getByRole("option", { name: "Troll", selected: true }).and(app.page.locator("li")).waitFor();
  await keyboard.press("Enter");
  await tabTo(app.field("a.hp"));
  await keyboard.press("ArrowUp");
  assert.equal(await app.field("a.hp").inputValue(), "85");
  await tabTo(app.button("Copy link"), "Shift+Tab");
  await keyboard.press("Enter");
  await app.notice("The link is copied");
});
