import { readFile } from "node:fs/promises";

import { excuse, standIn } from "./elsewhere.js";
import { assert, oddsmith, test, until } from "./harness.js";

const OPENDOTA = "https://api.opendota.com";
const RECORD_FILE = "crates/dota/tests/cases/opendota-match.json";
const RECORD = await readFile(RECORD_FILE, "utf8");
const SVEN = { calc: "dota", hero: "sven", goal: { plan: 1 }, enemies: [{ hero: "sniper" }] };

async function openForm(open) {
  const app = await open(SVEN);
  await app.unfold("Review a real match");
  await app.field("match").waitFor();
  return app;
}

async function fetchMatch(app, text) {
  await app.field("match").fill(text);
  await app.button("Fetch from OpenDota").click();
}

test("a match is fetched by its number or a link, only at the press of the button, and reviewed", async ({
  open,
  faults,
}) => {
  const app = await openForm(open);
  const asked = await standIn(app, OPENDOTA, () => [200, RECORD]);
  await app.field("match").fill("8123456789");
  await app.field("match").press("Enter");
  await fetchMatch(app, "my last match");
  assert.match(await app.fault("match"), /^Give a match’s number/);
  assert.deepEqual([asked, faults], [[], []]);

  for (const [number, text] of [
    [11, " 11 "],
    [12, "https://www.opendota.com/matches/12/overview"],
    [13, "https://www.dotabuff.com/matches/13/builds"],
    [14, "stratz.com/matches/14?hero=48"],
  ]) {
    await fetchMatch(app, text);
    await until(async () => (await app.field("match").inputValue()) === String(number));
    assert.equal(asked.at(-1), `/api/matches/${number}`);
  }
  assert.equal(asked.length, 4);

  await app.button("Luna").click();
  const { review } = await app.report();
  assert.deepEqual(review, JSON.parse(oddsmith(["run", "--json", RECORD_FILE, "--player", "luna"])).review);
  const rows = await app.rows("Your purchases, beside the plan");
  const minute = (it) => (it === null ? "—" : String(Math.round(it)));
  assert.ok(review.purchases.length > 5);
  assert.deepEqual(
    rows.filter(([name]) => !name.endsWith("(not bought)")).map((row) => row.slice(1, 3)),
    review.purchases.map((it) => [minute(it.minute), minute(it.planned_minute)]),
  );
  assert.equal(rows.length, review.purchases.length + review.skipped.length);
  assert.equal(await app.page.locator("#costliest b").count(), review.costliest.length);
  excuse(faults, OPENDOTA);
});

test("the review names the purchase that cost most, and what the plan has in its place", async ({ open }) => {
  const purchases = Object.entries({ power_treads: 6, aether_lens: 13, octarine_core: 22, kaya: 26 });
  const app = await open({
    ...SVEN,
    position: 1,
    minute: 32,
    gold: 16_000,
    enemies: ["lina", "lion", "axe"].map((hero) => ({ hero })),
    purchases: purchases.map(([item, minute]) => ({ item, minute })),
  });
  const [, item, instead] = (await app.headline()).match(/^Sven: (.+) cost most, in place of (.+)\.$/);
  const [title, reason] = await app.page.locator("#costliest li").first().locator("b, p").allInnerTexts();
  assert.equal(title, `${item}, where the plan has ${instead}`);
  assert.match(reason, new RegExp(`^At minute \\d+, ${instead} in place of ${item} would have scored`));
});

test("each failure to fetch has its own message, and the scenario is kept", async ({ open, faults }) => {
  const app = await openForm(open);
  const [headline, link] = [await app.headline(), await app.copyLink()];
  const failures = [
    [undefined, /could not be reached/],
    [[429, '{"error":"minute rate limit exceeded"}'], /too many requests/],
    [[404, '{"error":"Not Found"}'], /no match of this number/],
    [[200, '{"match_id":4}'], /not parsed it yet/],
    [[502, "<h1>Bad gateway</h1>", "text/html"], /answered with an error/],
    [[200, RECORD.slice(0, 5_000)], /not a whole match record/],
  ];
  await standIn(app, OPENDOTA, (path) => failures[Number(path.split("/").at(-1)) - 1][0]);
  for (const [at, [, message]] of failures.entries()) {
    await fetchMatch(app, String(at + 1));
    const fault = await until(() => app.fault("match"));
    assert.match(fault, message);
    assert.match(fault, /Your scenario is as it was\.$/);
  }
  assert.deepEqual([await app.headline(), await app.copyLink()], [headline, link]);
  excuse(faults, OPENDOTA);
});

test("a match whose replay is not parsed says so, and its final items are reviewed", async ({ open, faults }) => {
  const app = await openForm(open);
  const record = JSON.parse(RECORD);
  record.players.forEach((player) => delete player.purchase_log);
  await standIn(app, OPENDOTA, () => [200, JSON.stringify(record)]);
  await fetchMatch(app, "7");
  await app.button("Luna").click();
  await app.settled();
  assert.match(await app.page.locator("#match-notes").innerText(), /has not parsed the replay/);
  assert.deepEqual(new Set((await app.rows("Your purchases, beside the plan")).map((row) => row[1])), new Set("—"));
  excuse(faults, OPENDOTA);
});

test("a record is pasted or dropped, and another minute of it keeps the bans", async ({ open }) => {
  const app = await openForm(open);
  await app.field("match").fill(RECORD);
  await app.button("Luna").click();
  assert.equal(await app.field("level").inputValue(), "26");
  await app.button("Remove Dark Willow").waitFor();
  await app.pick("search.banned", "manta");
  await app.field("match.minute").fill("39");
  assert.match(await app.fault("match.minute"), /up to minute 38/);
  await app.type("match.minute", "6:30");
  const { mine, minute, plan } = await app.report();
  assert.equal(minute, 6);
  assert.ok(mine.items.includes("power_treads"));
  assert.ok(!plan.steps.some(({ id }) => id === "manta"));
  await app.button("Remove Manta Style").waitFor();
  assert.match(await app.page.locator("#match-notes").innerText(), /log of purchases/);

  await app.page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text.replace('"hero_id":48', '"hero_id":1')], "match.json"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, RECORD);
  await app.button("Anti-Mage").waitFor();
});

test("a damaged or foreign record gets a message, and the scenario is kept", async ({ open }) => {
  const app = await openForm(open);
  const [headline, link] = [await app.headline(), await app.copyLink()];
  for (const [text, message] of [
    [RECORD.slice(0, 5_000), /not a whole match record/],
    [RECORD.replace('"level":22', '"level":"high"'), /damaged.*players\.1\.level/],
    ['{"error":"Not Found"}', /no match of this number/],
    [JSON.stringify(SVEN), /not a match record/],
  ]) {
    await app.page.locator(".match input[type=file]").setInputFiles({
      name: "match.json",
      mimeType: "application/json",
      buffer: Buffer.from(text),
    });
    await until(async () => message.test(await app.fault("match")));
  }
  assert.deepEqual([await app.headline(), await app.copyLink()], [headline, link]);
});
