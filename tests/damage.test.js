// Files of the wrong shape, which the form must show without failing.
import { CALCULATORS, assert, examplesOf, test } from "./harness.js";

const JUNK = [7, "<i>x</i>", [[{}], null, -1], { a: { b: [] } }];

/** The scenario with one value at a time replaced, two levels down. */
function* damaged(value, junk, depth = 2) {
  if (depth === 0 || typeof value !== "object" || value === null) return;
  const put = (key, inner) => Object.assign(structuredClone(value), { [key]: inner });
  for (const key of Object.keys(value).filter((key) => key !== "calc" && !(Number(key) > 0))) {
    yield put(key, junk());
    for (const inner of damaged(value[key], junk, depth - 1)) yield put(key, inner);
  }
}

for (const calc of CALCULATORS) {
  test(`${calc}: a damaged file is answered or refused, and the page works on`, async ({ open }) => {
    const app = await open(`?calc=${calc}`);
    const expected = await app.headline();
    let [turn, refused] = [0, 0];
    const scenario = Object.assign({}, ...(await examplesOf(calc)).slice(-2));
    for (const file of damaged(scenario, () => JUNK[turn++ % JUNK.length])) {
      await app.button("Saved").click();
      const buffer = Buffer.from(JSON.stringify(file));
      await app.page
        .locator("dialog input[type=file]")
        .setInputFiles({ name: "x.json", mimeType: "text/json", buffer });
      await app.page.getByRole("dialog").waitFor({ state: "hidden" });
      assert.doesNotMatch(await app.headline(), /NaN|undefined|refusal\./);
      refused += await app.page.locator(".headline.refused").count();
    }
    assert.ok(refused > turn / 2, `${refused} of ${turn} were refused`);
    await app.page.locator(".examples button").first().click();
    assert.equal(await app.headline(), expected);
  });
}
