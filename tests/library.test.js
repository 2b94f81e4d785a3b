// Saved scenarios.
import { readFile } from "node:fs/promises";

import { assert, oddsmith, test, until } from "./harness.js";

const duel = (name) => ({ calc: "duel", a: { name, attacks: [{ damage: "1d8" }] } });
const status = (app) => app.page.locator("dialog [role=status]").textContent();
const upload = (app, name, buffer) =>
  app.page.locator("dialog input[type=file]").setInputFiles({ name, mimeType: "application/json", buffer });

test("save, rename, duplicate, delete, undo and reopen", async ({ open }) => {
  const app = await open(duel("Ann"));
  await app.save("First");
  await app.page.locator("dialog li input").fill("<b>Best</b>");
  await app.page.keyboard.press("Tab");
  await app.button("Duplicate").click();
  assert.deepEqual(await app.savedNames(), ["<b>Best</b> (copy)", "<b>Best</b>"]);
  await app.button("Delete").last().click();
  assert.deepEqual(await app.savedNames(), ["<b>Best</b> (copy)"]);
  await app.button("Undo delete").click();
  assert.equal((await app.savedNames()).length, 2);

  await app.visit(duel("Bea"));
  await app.button("Saved").click();
  await app.button("Open").last().click();
  assert.match(await app.headline(), /^Ann wins/);
});

test("two tabs keep each other's saves", async ({ open }) => {
  const one = await open(duel("Ann"));
  const two = await open(duel("Bea"), { beside: one });
  for (const app of [one, two]) {
    await app.button("Saved").click();
    await app.page.getByRole("dialog").waitFor();
  }
  await one.save("Same name");
  await two.save("Same name");
  await until(async () => (await one.savedNames()).length === 2 && (await two.savedNames()).length === 2);
});

test("files carry the library to another browser, and a scenario to the command", async ({ open }) => {
  const app = await open(duel("Ann"));
  await app.save("Kept");
  const library = await app.download(app.button("Export all"));
  const single = await app.download(app.button("Save as a file"));
  assert.match(oddsmith(["run", "-"], single), /^Ann wins/);

  const other = await open(duel("Bea"));
  await other.button("Saved").click();
  await upload(other, "broken.json", library.subarray(0, 40));
  await until(async () => /not valid JSON/.test(await status(other)));
  await upload(other, "library.json", library);
  await until(async () => (await other.savedNames()).join() === "Kept");
  await upload(other, "windows.json", Buffer.from(`\ufeff${String(single).replaceAll("\n", "\r\n")}`));
  await until(async () => /^Ann wins/.test(await other.headline()));
});

const RELEASED_ANSWERS = {
  v1: [/^Orc wins 88\.5%/, /^Sven with Boots of Speed/, /10 damage/, /loses 311 of 1,000/],
  "v1.1": [/^The party wins the whole day/, /^Lion, with 6,000 gold/, /^Knight wins 93\.8%/],
  v2: [/^Ysolde wins 88\.8%/, /^Puck should save for Blink Dagger/, /^The party wins 92\.5%/],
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
    await until(async () => (await imported.savedNames()).length === entries.length);
    await imported.page.keyboard.press("Escape");
    for (const app of [imported, kept]) {
      for (const [at, answer] of answers.entries()) {
        await app.button("Saved").click();
        assert.deepEqual(
          await app.savedNames(),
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
  await app.save("Good");
  assert.deepEqual(await app.savedNames(), ["Good"]);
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
    await app.save("Lost");
    assert.ok((await status(app)).includes(message));
    await app.page.keyboard.press("Escape");
    await app.type("a.name", "Bea");
    assert.match(await app.headline(), /^Bea wins/);
  });
}

const libraryOf = (entries) => Buffer.from(JSON.stringify({ oddsmith_library: 1, entries }));
const entry = (name) => ({ v: 2, name: String(name), time: 1, scenario: duel("Ann") });
const focused = (app) => app.page.evaluate(() => document.activeElement.textContent);

test("a double click deletes one scenario, which comes back from anywhere in the tab", async ({ open }) => {
  const app = await open(duel("Ann"));
  for (const name of ["One", "Two", "Three", "Four"]) await app.save(name);
  await app.button("Delete").nth(1).dblclick({ delay: 50 });
  assert.deepEqual(await app.savedNames(), ["Four", "Two", "One"]);
  await until(async () => (await focused(app)) === "Undo delete");

  await app.page.keyboard.press("Escape");
  await app.tab("Armour").click();
  await app.button("Русский").click();
  await app.button("English").click();
  await app.page.reload();
  await app.button("Saved").click();
  await app.button("Undo delete").click();
  assert.deepEqual(await app.savedNames(), ["Four", "Three", "Two", "One"]);
  await until(async () => (await focused(app)) === "Open");
});

test("Ctrl+Z in the dialog undoes a delete, and no edit behind it", async ({ open }) => {
  const app = await open(duel("Ann"));
  await app.type("a.name", "Bea");
  await app.save("One");
  await app.button("Delete").click();
  await app.page.evaluate(() => document.activeElement.blur());
  for (let presses = 0; presses < 2; presses++) await app.page.keyboard.press("Control+z");
  assert.deepEqual([await app.savedNames(), await app.field("a.name").inputValue()], [["One"], "Bea"]);
});

test("an export of 1,001 entries is imported whole", async ({ open }) => {
  const fill = (entries) => entries.forEach((it) => (localStorage[`oddsmith.saved.${it.name}`] = JSON.stringify(it)));
  const [app, other] = [await open(duel("Ann")), await open(duel("Bea"))];
  await app.page.evaluate(fill, [...Array(1_001).keys()].map(entry));
  await Promise.all([app.button("Saved").click(), other.button("Saved").click()]);
  await upload(other, "library.json", await app.download(app.button("Export all")));
  await until(async () => (await status(other)) === "1,001 scenarios are now in the library.");
  assert.equal(JSON.parse(await other.download(other.button("Export all"))).entries.length, 1_001);
  await other.button("Show more").click();
  assert.equal((await other.savedNames()).length, 200);
});

test("a partial import counts what it kept", async ({ open }) => {
  const app = await open(duel("Ann"));
  await app.button("Saved").click();
  await upload(app, "some.json", libraryOf([entry("Good"), "a", "b", "c"]));
  await until(async () => (await status(app)).startsWith("3 of the file’s 4 entries could not be read"));
  await upload(app, "none.json", libraryOf(["a", "b"]));
  await until(async () => (await status(app)) === "None of the file’s entries could be read.");

  // Two of these fill the storage.
  await upload(
    app,
    "huge.json",
    libraryOf(["a", "b", "c"].map((name) => ({ ...entry(name), scenario: duel(name.repeat(2e6)) }))),
  );
  await until(async () => /3 entries, 2 are in the library, and 1 found no room/.test(await status(app)));
  assert.deepEqual((await app.savedNames()).sort(), ["Good", "a", "b"]);
});

test("a rename outlives another tab's save, and its delete", async ({ open }) => {
  const one = await open(duel("Ann"));
  await one.save("Old");
  const two = await open(duel("Bea"), { beside: one });
  await one.page.locator("dialog li input").fill("New");
  await two.save("Other");
  await until(async () => (await one.savedNames()).join() === "Other,New");
  await two.button("Delete").last().click();
  await until(async () => (await status(one)).startsWith("Another tab deleted"));
  await one.button("Undo delete").click();
  await until(async () => (await two.savedNames()).join() === "Other,New");
});
