// Saved scenarios.
import { readFile } from "node:fs/promises";

import { assert, oddsmith, test, until } from "./harness.js";

const duel = (name) => ({ calc: "duel", a: { name, attacks: [{ damage: "1d8" }] } });
const names = (app) => app.page.locator("dialog li input").evaluateAll((inputs) => inputs.map(({ value }) => value));
const status = (app) => app.page.locator("dialog [role=status]").textContent();
const upload = (app, name, buffer) =>
  app.page.locator("dialog input[type=file]").setInputFiles({ name, mimeType: "application/json", buffer });

async function save(app, name) {
  if (!(await app.page.getByRole("dialog").isVisible())) await app.button("Saved").click();
  await app.page.getByLabel("A name for the current scenario").fill(name);
  await app.page.keyboard.press("Enter");
}

test("save, rename, duplicate, delete, undo and reopen", async ({ open }) => {
  const app = await open(duel("Ann"));
  await save(app, "First");
  await app.page.locator("dialog li input").fill("<b>Best</b>");
  await app.page.keyboard.press("Tab");
  await app.button("Duplicate").click();
  assert.deepEqual(await names(app), ["<b>Best</b> (copy)", "<b>Best</b>"]);
  await app.button("Delete").last().click();
  assert.deepEqual(await names(app), ["<b>Best</b> (copy)"]);
  await app.button("Undo delete").click();
  assert.equal((await names(app)).length, 2);

  await app.visit(duel("Bea"));
  await app.button("Saved").click();
  await app.button("Open").last().click();
  assert.match(await app.headline(), /^Ann wins/);
});

test("two tabs keep each other's saves", async ({ open }) => {
  const one = await open(duel("Ann"));
  const two = await open(duel("Bea"), { beside: one });
  await Promise.all([one.button("Saved").click(), two.button("Saved").click()]);
  await save(one, "Same name");
  await save(two, "Same name");
  await until(async () => (await names(one)).length === 2 && (await names(two)).length === 2);
});

test("files carry the library to another browser, and a scenario to the command", async ({ open }) => {
  const app = await open(duel("Ann"));
  await save(app, "Kept");
  const library = await app.download(app.button("Export all"));
  const single = await app.download(app.button("Save as a file"));
  assert.match(oddsmith(["run", "-"], single), /^Ann wins/);

  const other = await open(duel("Bea"));
  await other.button("Saved").click();
  await upload(other, "broken.json", library.subarray(0, 40));
  await until(async () => /not valid JSON/.test(await status(other)));
  await upload(other, "library.json", library);
  await until(async () => (await names(other)).join() === "Kept");
  await upload(other, "windows.json", Buffer.from(`\ufeff${String(single).replaceAll("\n", "\r\n")}`));
  await until(async () => /^Ann wins/.test(await other.headline()));
});

const RELEASED_ANSWERS = {
  v1: [/^Orc wins 88\.5%/, /^Sven with Boots of Speed/, /10 damage/, /loses 311 of 1,000/],
  "v1.1": [/^The party wins the whole day/, /^Lion, with 6,000 gold/, /^Knight wins 93\.8%/],
};
for (const [release, answers] of Object.entries(RELEASED_ANSWERS)) {
  test(`the library of ${release} opens whole, from a file and from storage`, async ({ open }) => {
    const file = await readFile(`tests/releases/${release}/library.json`);
    const { entries } = JSON.parse(file);
    const stored = entries.map((entry, at) => [`oddsmith.saved.${at}`, JSON.stringify(entry)]);
    const [imported, kept] = [
      await open(),
      await open("", { before: `Object.assign(localStorage, ${JSON.stringify(Object.fromEntries(stored))})` }),
    ];
    await imported.button("Saved").click();
    await upload(imported, "library.json", file);
    await until(async () => (await names(imported)).length === entries.length);
    await imported.page.keyboard.press("Escape");
    for (const app of [imported, kept]) {
      for (const [at, answer] of answers.entries()) {
        await app.button("Saved").click();
        assert.deepEqual(
          await names(app),
          entries.map(({ name }) => name),
        );
        await app.button("Open").nth(at).click();
        await until(async () => answer.test(await app.headline()));
      }
    }
  });
}

test("an entry that cannot be read is kept, and hides nothing", async ({ open }) => {
  const app = await open(duel("Ann"), { before: () => localStorage.setItem("oddsmith.saved.0", '{"v":1,"na') });
  await save(app, "Good");
  assert.deepEqual(await names(app), ["Good"]);
  await app.page.getByText("This entry cannot be read").waitFor();
  assert.equal(JSON.parse(await app.download(app.button("Export all"))).entries[1], '{"v":1,"na');
});

const BROKEN_STORAGE = {
  "storage is full": () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
  "does not let this page store": () => {
    const get = () => {
      throw new DOMException("", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  },
};
for (const [message, before] of Object.entries(BROKEN_STORAGE)) {
  test(`"${message}" is said, and the page works on`, async ({ open }) => {
    const app = await open(duel("Ann"), { before });
    await save(app, "Lost");
    assert.ok((await status(app)).includes(message));
    await app.page.keyboard.press("Escape");
    await app.type("a.name", "Bea");
    assert.match(await app.headline(), /^Bea wins/);
  });
}
