import { readFile } from "node:fs/promises";
import { assert, test, until } from "./harness.js";

const SRD = await readFile("crates/dnd5e/tests/cases/srd-monsters.txt", "utf8");
const textOf = (id) => SRD.split(`=== ${id}\n`)[1].split("\n===")[0];
const ODD_TRAIT = "Moon Madness. Under a full moon, the wolf swaps its hit points with a creature that it can see.";
const shows = (app, path, value) => until(async () => (await app.field(path).inputValue()) === value);

async function paste(app, path, text) {
  await app.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await app.field(path).selectText();
  await app.field(path).press("ControlOrMeta+V");
}

test("a pasted stat block fills the form and accounts for its lines, and half of one changes nothing", async ({
  open,
}) => {
  const app = await open();
  await app.unfold("Paste a stat block", 1);
  await paste(app, "b.statblock", textOf("dire-wolf").replace("Actions", `${ODD_TRAIT}\nActions`));
  await shows(app, "b.hp", "37");
  assert.equal(await app.field("b.attacks.0.damage").inputValue(), "2d6+3 piercing");
  const lines = await app.page.locator(".taken > div").allInnerTexts();
  assert.match(lines.at(-1), /^Bite\s+\+5 to hit, 2d6\+3 piercing, DC 13 Str save, prone$/);
  assert.ok(lines.some((line) => /^Moon Madness\s+Not counted: Moon Madness$/.test(line)));
  assert.ok(lines.some((line) => /^Keen Hearing and Smell\s+no bearing/.test(line)));

  await paste(app, "b.statblock", textOf("ogre").split("Actions")[0]);
  await until(async () => /Not found: actions/.test(await app.fault("b.statblock")));
  assert.equal(await app.field("b.hp").inputValue(), "37");
});

test("a scenario's stat block opens as its figures, under the keys that it gives", async ({ open }) => {
  const app = await open({ calc: "duel", a: { statblock: textOf("ogre-2024"), ac: 17 } });
  await shows(app, "a.hp", "68");
  assert.equal(await app.field("a.ac").inputValue(), "17");
});

test("monsters are found in either language, each with its edition", async ({ open }) => {
  const app = await open("", { locale: "ru-RU" });
  await app.field("a.monster").fill("owlbear");
  const options = app.page.locator("li[role=option]");
  await options.first().waitFor();
  assert.deepEqual(
    (await options.allInnerTexts()).map((text) => text.replace(/\s+/g, " ")),
    ["Совомед ПО 3 · монстр · 2014", "Совомед ПО 3 · монстр · 2024"],
  );
  await app.pick("a.monster", "совомед");
  await shows(app, "a.name", "Совомед");
  await app.settled();
  assert.equal((await app.report()).fighters.a.attacks[0].name, "Клюв");
  assert.match(await app.page.locator(".translated").first().innerText(), /переведены моделью/);
});
