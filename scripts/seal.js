// Makes a folder of files into one build, which cannot be mixed with another.
import { createHash } from "node:crypto";
import { readFile, readdir, rename, writeFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";

import { build } from "esbuild";

/**
 * The paths of all files below a folder, relative to it.
 * @param {string} folder
 * @returns {Promise<string[]>}
 */
export async function filesIn(folder) {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  return files.map((file) => relative(folder, join(file.parentPath, file.name)).replaceAll(sep, "/")).sort();
}

/**
 * @param {string} site
 * @returns {Promise<Record<string, string>>}
 */
async function integrityOf(site) {
  const paths = (await filesIn(site)).filter((path) => path !== "sw.js");
  const hash = async (/** @type {string} */ path) =>
    createHash("sha256")
      .update(await readFile(join(site, path)))
      .digest("base64");
  return Object.fromEntries(await Promise.all(paths.map(async (path) => [path, `sha256-${await hash(path)}`])));
}

/**
 * Names the site's `folder` after the site's content, and writes the service worker that caches it.
 * @param {string} site
 * @param {string} folder
 * @returns {Promise<string>} the folder's new name
 */
export async function seal(site, folder) {
  const content = JSON.stringify(await integrityOf(site));
  const id = `build-${createHash("sha256").update(content).digest("hex").slice(0, 12)}`;
  await rename(join(site, folder), join(site, id));
  const page = join(site, "index.html");
  await writeFile(page, (await readFile(page, "utf8")).replaceAll(`"${folder}/`, `"${id}/`));
  await build({
    entryPoints: ["src/js/service-worker/sw.js"],
    outfile: join(site, "sw.js"),
    bundle: true,
    minify: true,
    define: { BUILD: JSON.stringify({ id, files: await integrityOf(site) }) },
  });
  return id;
}
