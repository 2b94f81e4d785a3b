// Back, Forward, reloads and links lose nothing.
import { randomBytes } from "node:crypto";

import { assert, oddsmith, test, until } from "./harness.js";

const duel = (hp) => ({ calc: "duel", a: { name: "Ann", hp, attacks: [{ damage: "1d8" }] }, simulations: 0 });
const shows = (app, hp) => until(async () => (await app.field("a.hp").inputValue()) === String(hp));
const inAddress = (app, hp) => until(() => oddsmith(["run", "--json", app.page.url()]).includes(`"hp":${hp},`));

test("each entry of the history keeps its scenario, and undo outlives a visit elsewhere", async ({ open }) => {
  const app = await open(duel(31));
  await app.type("a.hp", "70");
  await app.tab("Armour").click();
  await app.field("a.hp").waitFor({ state: "detached" });
  await app.tab("Duel").click();
  await app.field("a.hp").fill("99");
  await app.page.goto("about:blank");
  await app.page.evaluate(() => void setTimeout(() => history.go(-3)));
  await shows(app, 70);
  await app.page.goForward();
  await app.field("a.hp").waitFor({ state: "detached" });
  await app.page.goForward();
  await shows(app, 99);
  await app.button("Undo").click();
  await shows(app, 70);
});

test("Back right after an edit leaves the edit in its entry", async ({ open }) => {
  const app = await open("?calc=armor");
  await app.tab("Duel").click();
  await app.field("a.hp").evaluate((input) => {
    input.value = "77";
    input.dispatchEvent(new Event("input"));
    history.back();
  });
  await app.field("a.hp").waitFor({ state: "detached" });
  await app.page.goForward();
  await shows(app, 77);
});

const long = (hp) => {
  const attacks = Array.from({ length: 50 }, () => ({ name: randomBytes(64).toString("hex"), damage: "1" }));
  return { ...duel(hp), b: { attacks } };
};
for (const [kind, link] of Object.entries({ short: duel, long })) {
  test(`someone's ${kind} link in the same tab takes neither your entry nor your scenario`, async ({ open }) => {
    const app = await open(link(31));
    await app.field("a.hp").fill("70");
    await app.visit(link(12));
    await shows(app, 12);
    await app.page.goBack();
    await shows(app, 70);
    await app.page.goForward();
    await shows(app, 12);
    await app.page.reload();
    await app.button("Undo").click();
    await shows(app, 70);
  });
}

test("what an example or a saved entry replaces comes back after a reload", async ({ open }) => {
  const app = await open(duel(31));
  await app.save("Kept");
  await app.page.keyboard.press("Escape");
  await app.type("a.hp", "70");
  await app.button("Saved").click();
  await app.button("Open").click();
  await app.button("Goblin and orc").click();
  await until(async () => (await app.field("a.name").inputValue()) === "Goblin");
  await app.page.reload();
  for (const hp of [31, 70]) {
    await app.button("Undo").click();
    await shows(app, hp);
  }
  await app.page.reload();
  await app.button("Redo").click();
  await shows(app, 31);
});

test("a reload keeps the last edit, even if the address is written while the page loads", async ({ open }) => {
  const app = await open(duel(31));
  for (const [hp, delay] of [
    [70, 0],
    [99, 900],
  ]) {
    await app.page.route(/\?v=/, (route) => setTimeout(() => route.continue(), delay), { times: 1 });
    const editAndReload = (input, hp) => {
      input.value = hp;
      input.dispatchEvent(new Event("input"));
      location.reload();
    };
    await Promise.all([app.page.waitForEvent("load"), app.field("a.hp").evaluate(editAndReload, hp)]);
    assert.equal(await app.field("a.hp").inputValue(), String(hp));
    await inAddress(app, hp);
  }
});

test("a page that the browser kept whole takes up what the tab did since", async ({ open }) => {
  const app = await open(duel(31));
  const raise = (type) =>
    app.page.evaluate((type) => dispatchEvent(new PageTransitionEvent(type, { persisted: true })), type);
  await raise("pagehide");
  // As another page of this tab leaves it.
  await app.page.evaluate(
    (draft) => {
      sessionStorage["oddsmith.draft.duel"] = draft;
      sessionStorage.removeItem("oddsmith.left_at");
    },
    JSON.stringify(duel(70)),
  );
  await raise("pageshow");
  await shows(app, 31);
  await app.button("Undo").click();
  await shows(app, 70);
});
