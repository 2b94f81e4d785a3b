// A smoke test in a second engine: the machine's own Firefox. Playwright only drives a build of its own.
import { test } from "node:test";

import { launch } from "puppeteer-core";

import { findProgram } from "../scripts/browser.js";
import { serve } from "../scripts/server.js";
import { CALCULATORS, assert, oddsmith } from "./harness.js";

test("Firefox gives every calculator's answer, and draws a chart", { timeout: 300_000 }, async (t) => {
  const executablePath = process.env.FIREFOX ?? findProgram(["firefox-esr", "firefox"]);
  const site = await serve("dist");
  t.after(() => site.close());
  const browser = await launch({ browser: "firefox", executablePath });
  t.after(() => browser.close());
  const [page, faults] = [await browser.newPage(), []];
  page.on("pageerror", (error) => faults.push(String(error)));
  for (const calc of CALCULATORS) {
    await page.goto(`${site.url}?calc=${calc}`);
    await page.waitForSelector('#results[aria-busy="false"]', { timeout: 120_000 });
    await page.waitForFunction(() => location.search.includes("&s="));
    const [expected] = oddsmith(["run", await page.evaluate(() => location.href)]).split("\n");
    assert.equal(await page.$eval("#headline", (headline) => headline.textContent), expected);
    if (calc === "duel") await page.waitForSelector("canvas");
  }
  assert.deepEqual(faults, []);
});
