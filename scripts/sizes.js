// The site's size as a static host would send it.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { filesIn } from "./seal.js";

/**
 * Each file's gzipped size in bytes, by its path.
 * @param {string} site
 * @returns {Promise<Map<string, number>>}
 */
export async function gzippedSizes(site) {
  const sizes = new Map();
  for (const path of await filesIn(site)) sizes.set(path, gzipSync(await readFile(join(site, path))).length);
  return sizes;
}

/**
 * Visits the site, and gives the paths of the files that it had asked for when it first answered.
 * @param {import("playwright-core").Page} page
 * @param {string} url
 * @returns {Promise<string[]>}
 */
export async function downloadedForFirstAnswer(page, url) {
  await page.addInitScript(() => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector("#headline:not(.stale)")) return;
      Reflect.set(window, "answeredAt", Date.now());
      observer.disconnect();
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true });
  });
  // A worker's own downloads are not in the page's timeline, so requests are noted as they are made.
  /** @type {import("playwright-core").Request[]} */
  const asked = [];
  page.context().on("request", (request) => asked.push(request));
  await page.goto(url);
  await page.locator('#results[aria-busy="false"]').waitFor();
  const [[site], answeredAt] = [url.split("?"), Number(await page.evaluate("answeredAt"))];
  await Promise.all(asked.map((request) => request.response()));
  const first = asked.filter((request) => request.timing().startTime <= answeredAt);
  return [...new Set(first.map((request) => request.url().split("?")[0].slice(site.length) || "index.html"))];
}
