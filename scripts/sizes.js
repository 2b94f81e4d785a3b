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
