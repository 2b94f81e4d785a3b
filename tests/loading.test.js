// What is downloaded, and when.
import { downloadedForFirstAnswer, gzippedSizes } from "../scripts/sizes.js";
import { CALCULATORS, assert, test } from "./harness.js";

/**
 * The most gzipped bytes that a calculator may ask for before its first answer. These keep the sizes
 * from growing. They are above the targets, and docs/performance.md says why.
 */
const CEILINGS = { duel: 525_000, encounter: 1_400_000, dota: 1_470_000, armor: 1_045_000, army: 1_055_000 };

for (const calc of CALCULATORS) {
  test(`${calc}: the first answer is within its ceiling, and needs no other game`, async ({ open, site }) => {
    const sizes = await gzippedSizes("dist");
    const { page } = await open(`?calc=${calc}`);
    const first = await downloadedForFirstAnswer(page, `${site.url}?calc=${calc}`);
    const workers = first.flatMap((path) => path.match(/worker-(\w+)_bg/)?.[1] ?? []);
    assert.deepEqual(workers, { duel: [], encounter: ["dnd5e"] }[calc] ?? [calc]);
    assert.ok(first.some((path) => path.endsWith("page_bg.wasm")));
    const total = first.reduce((sum, path) => sum + sizes.get(path), 0);
    assert.ok(total < CEILINGS[calc], `${total} bytes: ${first.join(" ")}`);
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
