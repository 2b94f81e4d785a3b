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
      performance.mark("answer");
      observer.disconnect();
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true });
  });
  await page.goto(url);
  await page.locator('#results[aria-busy="false"]').waitFor();
  const addresses = await page.evaluate(() => {
    const [answer] = performance.getEntriesByName("answer");
    const earlier = performance.getEntriesByType("resource").filter((file) => file.startTime < answer.startTime);
    return earlier.map((file) => file.name);
  });
  return ["index.html", ...new Set(addresses.map((address) => address.slice(url.length)))];
}
