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
      Reflect.get(window, "answered")();
      observer.disconnect();
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true });
  });
  // A worker's own downloads are not in the page's timeline, so requests are noted as they are made.
  /** @type {string[]} */
  const asked = [];
  /** @type {string[] | undefined} */
  let first;
  page.context().on("request", (request) => asked.push(request.url()));
  await page.exposeFunction("answered", () => (first ??= [...asked]));
  await page.goto(url);
  await page.locator('#results[aria-busy="false"]').waitFor();
  const [site] = url.split("?");
  return [...new Set(first?.map((address) => address.split("?")[0].slice(site.length) || "index.html"))];
}
