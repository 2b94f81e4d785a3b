// The service worker: working offline, and moving from one build to the next.
import { cp, mkdtemp, readFile, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import { seal } from "../scripts/seal.js";
import { CALCULATORS, assert, examplesOf, queryOf, test, until } from "./harness.js";

const WITH_SERVICE_WORKER = { serviceWorkers: "allow" };
const DUEL = { calc: "duel", a: { name: "Never seen before", attacks: [{ damage: "1d8" }] } };

const installed = (app) => until(() => app.page.evaluate(() => navigator.serviceWorker.controller !== null));
const question = (app) => app.page.getByRole("heading", { level: 1 }).textContent();
const buildIn = async (site) => (await readdir(site)).find((name) => name.startsWith("build-"));

/** Looks for an update, and waits until it has installed or failed to. */
const lookForUpdate = (app) =>
  app.page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing") await new Promise((resolve) => (worker.onstatechange = resolve));
    return worker?.state ?? "redundant";
  });

const scratch = await mkdtemp(join(tmpdir(), "oddsmith-"));
after(() => rm(scratch, { recursive: true }));

/** A second build, which asks its question in other words. */
const NEXT = join(scratch, "next");
await cp("dist", NEXT, { recursive: true });
const words = join(NEXT, await buildIn(NEXT), "locales/en/duel.json");
await writeFile(words, (await readFile(words, "utf8")).replace("Who wins this", "Who now wins this"));
const nextBuild = await seal(NEXT, await buildIn(NEXT));

test("with the server gone, new links, every calculator and the start address still work", async ({ open, site }) => {
  const app = await open("", WITH_SERVICE_WORKER);
  await installed(app);
  const manifest = await (await fetch(`${site.url}manifest.webmanifest`)).json();
  await site.close();

  await app.visit(`${queryOf(DUEL)}&utm_source=chat`);
  assert.match(await app.headline(), /^Never seen before wins 100%/);
  await app.figure("Chance to win").locator("canvas").waitFor();
  for (const calc of CALCULATORS) {
    const scenario = (await examplesOf(calc)).at(-1);
    await app.visit(scenario);
    assert.equal((await app.report()).calc, calc);
  }
  await app.show("What if");
  await app.field("vary.field").waitFor();
  await app.button("Русский").click();
  await app.button("English").waitFor();
  await app.visit(manifest.start_url);
  assert.match(await app.headline(), /побеждает/);
});

test("what comes from the cache keeps the host's security headers", async ({ open, site }) => {
  site.headers = {
    "content-security-policy": "frame-ancestors 'none'",
    "cross-origin-opener-policy": "same-origin",
    "x-content-type-options": "nosniff",
  };
  const app = await open("", WITH_SERVICE_WORKER);
  await installed(app);
  await site.close();

  const responses = await Promise.all([app.page.waitForResponse(/boot\.js$/), app.page.reload()]);
  for (const response of responses) {
    assert.ok(response.fromServiceWorker());
    for (const [name, value] of Object.entries(site.headers)) assert.equal(response.headers()[name], value, name);
  }
  assert.match(await app.headline(), /wins/);
});

test("a new build is offered, and no tab ever mixes two", async ({ open, site }) => {
  const app = await open(DUEL, WITH_SERVICE_WORKER);
  await installed(app);
  const otherTab = await open("", { beside: app });
  await app.type("a.hp", "77");

  site.root = NEXT;
  assert.equal(await lookForUpdate(app), "installed");
  await app.notice("A new version");
  assert.equal(await question(app), "Who wins this 5E fight?");

  await app.button("Update").click();
  await app.page.getByRole("heading", { name: "Who now wins" }).waitFor();
  assert.equal(await app.field("a.hp").inputValue(), "77");

  // The server no longer has the old build, yet its tab still gets its own data.
  const asked = [];
  otherTab.page.on("request", (request) => asked.push(request.url()));
  await otherTab.pick("b.monster", "ogre");
  assert.equal(await otherTab.field("b.hp").inputValue(), "59");
  assert.ok(asked.length > 0 && asked.every((url) => !url.includes(nextBuild)));

  await otherTab.page.close();
  await app.page.reload();
  await until(async () => (await app.page.evaluate(() => caches.keys())).length === 1);
});

test("a download that breaks half way leaves the old build whole", async ({ open, site, faults }) => {
  const app = await open(DUEL, WITH_SERVICE_WORKER);
  await installed(app);

  site.root = NEXT;
  site.breaksOff = (path) => path.endsWith("worker-duel_bg.wasm");
  assert.equal(await lookForUpdate(app), "redundant");
  await app.page.reload();
  assert.equal(await question(app), "Who wins this 5E fight?");
  assert.equal((await app.report()).simulated.runs, 10_000);
  assert.equal(await app.button("Update").count(), 0);

  site.breaksOff = () => false;
  await until(async () => (await lookForUpdate(app)) === "installed");
  await app.notice("A new version");
  // The browser reports the broken download.
  faults.length = 0;
});
