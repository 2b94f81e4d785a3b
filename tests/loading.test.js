// What is downloaded, and when.
import { gzippedSizes, visit } from "../scripts/sizes.js";
import { CALCULATORS, assert, test, until } from "./harness.js";

/**
 * The most gzipped bytes that a calculator may ask for before its first answer. These keep the sizes
 * from growing: docs/performance.md says what the bytes are.
 */
const CEILINGS = { duel: 570_000, encounter: 1_220_000, dota: 1_240_000, armor: 735_000, army: 745_000 };

for (const calc of CALCULATORS) {
  test(`${calc}: the first answer is within its ceiling, and needs no other game`, async ({ open, site }) => {
    const sizes = await gzippedSizes("dist");
    const { page } = await open(`?calc=${calc}`);
    const { paths: first } = await visit(page, `${site.url}?calc=${calc}`);
    const workers = first.flatMap((path) => path.match(/worker-(\w+)_bg/)?.[1] ?? []);
    assert.deepEqual(workers, calc === "duel" ? [] : [calc]);
    assert.ok(first.some((path) => path.endsWith("page_bg.wasm")));
    const total = first.reduce((sum, path) => sum + sizes.get(path), 0);
    assert.ok(total < CEILINGS[calc], `${total} bytes: ${first.join(" ")}`);
  });
}

/** What each calculator needs for its first answer, besides the page's own wasm and the shell's words. */
const NEEDS = {
  duel: ["split_duel.wasm", "en/duel.json"],
  encounter: ["split_encounter.wasm", "worker-encounter_bg.wasm", "en/encounter.json", "data/monsters.json"],
  dota: ["split_dota.wasm", "worker-dota_bg.wasm", "en/dota.json", "data/dota.json"],
  armor: ["split_armor.wasm", "worker-armor_bg.wasm", "en/armor.json"],
  army: ["split_army.wasm", "worker-army_bg.wasm", "en/army.json", "data/army.json"],
};

for (const calc of CALCULATORS) {
  test(`${calc}: code, worker, words and data are asked for together, and once`, async ({ open, site }) => {
    const app = await open();
    await app.page.goto("about:blank");
    const asked = [];
    app.page.context().on("request", (request) => asked.push(request.url()));
    const timesAsked = (file) => asked.filter((url) => url.endsWith(file)).length;

    // No wasm and no JSON arrives until all are asked for, so none can have waited for another.
    const allAsked = until(() => NEEDS[calc].every(timesAsked));
    await app.page.context().route(/\.(wasm|json)$/, (route) => allAsked.then(() => route.continue()));
    await Promise.all([allAsked, app.page.goto(`${site.url}?calc=${calc}`, { waitUntil: "commit" })]);
    await app.page.locator("#headline:not(.stale)").waitFor();
    // A long run's further workers each load their wasm, from the browser's cache.
    for (const file of NEEDS[calc].filter((file) => !file.startsWith("worker")))
      assert.equal(timesAsked(file), 1, file);
  });
}

for (const file of ["split_dota.wasm", "data/dota.json"]) {
  test(`a calculator whose ${file} does not arrive says so, and can be tried again`, async ({ open, site, faults }) => {
    const app = await open();
    await app.type("a.hp", "77");
    site.breaksOff = (path) => path.endsWith(file);
    await app.tab("Dota 2").click();
    await app.notice("did not load");
    assert.equal(await app.field("a.hp").inputValue(), "77");

    site.breaksOff = () => false;
    await app.tab("Dota 2").click();
    await app.field("hero").waitFor();
    assert.match(await app.headline(), /Phantom Assassin/);
    // The browser reports the broken download.
    faults.length = 0;
  });
}

test("a fold whose code does not arrive can be tried again", async ({ open, site, faults }) => {
  const app = await open();
  site.breaksOff = (path) => path.endsWith("split_fighter_parts.wasm");
  await app.unfold("Sneak Attack");
  await app.notice("did not load");
  site.breaksOff = () => false;
  await app.button("Try again").click();
  await app.field("a.first_hit").waitFor();
  faults.length = 0;
});
