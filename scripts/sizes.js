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
 * Opens an address. Gives the milliseconds until the first answer, and the files asked for by then.
 * @param {import("playwright-core").Page} page
 * @param {string} url
 * @returns {Promise<{ time: number, paths: string[] }>}
 */
export async function visit(page, url) {
  await page.addInitScript(() => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector("#headline:not(.stale)")) return;
      Reflect.set(window, "answeredAfter", performance.now());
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
  const [site] = url.split("?");
  /** @type {number[]} */
  const [start, time] = await page.evaluate("[performance.timeOrigin, answeredAfter]");
  await Promise.all(asked.map((request) => request.response()));
  const first = asked.filter((request) => request.timing().startTime <= start + time);
  const paths = first.map((request) => request.url().split("?")[0].slice(site.length) || "index.html");
  return { time, paths: [...new Set(paths)] };
}
