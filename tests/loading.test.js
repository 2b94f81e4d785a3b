// What is downloaded, and when.
import { downloadedForFirstAnswer, gzippedSizes } from "../scripts/sizes.js";
import { assert, test } from "./harness.js";

test("the first answer needs under 400 KB, and the whole site under 1.5 MB", async ({ open, site }) => {
  const sizes = await gzippedSizes("dist");
  const total = (paths) => paths.reduce((sum, path) => sum + sizes.get(path), 0);
  const { page } = await open();
  const first = await downloadedForFirstAnswer(page, site.url);
  assert.ok(first.some((path) => path.endsWith("page_bg.wasm")));
  assert.deepEqual(
    first.filter((path) => /worker|plot|charts|split_|data\//.test(path)),
    [],
  );
  assert.ok(total(first) < 400_000, `${total(first)} bytes`);
  assert.ok(total([...sizes.keys()]) < 1_500_000, `${total([...sizes.keys()])} bytes`);
});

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
