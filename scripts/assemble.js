// Trunk's post-build hook: bundles scripts and styles around the wasm that it has built.
import { mkdir, readFile, readdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

import { build } from "esbuild";

import { filesIn, seal } from "./seal.js";
import { splitPage } from "./split.js";

const site = process.env.TRUNK_STAGING_DIR;
if (!site) throw new Error("This script is Trunk's to run: use ./dev build.");
const folder = join(site, "BUILD");

await mkdir(folder);
const isSplit = process.env.TRUNK_PROFILE === "release";
if (isSplit) await splitPage(site);

/**
 * Finds the modules that wasm-bindgen wrote, by the names that src/js/ imports them under.
 * @param {Record<string, string>} written
 * @returns {import("esbuild").Plugin}
 */
const bindings = (written) => ({
  name: "bindings",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\// }, ({ path, importer }) => {
      if (importer.includes("node_modules")) return null;
      if (path in written) return { path: join(site, written[path]) };
      return ["./host.js", "./packs.js"].includes(path) ? { path: join(process.cwd(), "src/js", path) } : null;
    });
  },
});

const stylesheets = (await readdir("style")).sort().map((name) => `@import "./${name}";`);
/** @type {import("esbuild").BuildOptions} */
const common = { bundle: true, minify: true, target: ["safari16.4", "chrome117", "firefox121"], logLevel: "warning" };

/**
 * @param {string} source
 * @param {string} name
 * @param {Record<string, string>} written
 * @returns {Promise<unknown>}
 */
const bundle = (source, name, written) =>
  build({
    ...common,
    entryPoints: [`src/js/${source}`],
    outfile: join(folder, name),
    format: "esm",
    define: { "process.env.NODE_ENV": '"production"', IS_SPLIT: String(isSplit) },
    plugins: [bindings(written)],
    // wasm-bindgen lists host.js once for each function that it imports.
    logOverride: { "duplicate-object-key": "silent" },
  });
const workers = (await readdir(site)).filter((name) => /^worker-\w+\.js$/.test(name));
await Promise.all([
  bundle("boot.js", "boot.js", { "./page.js": "page.js" }),
  bundle("plot.js", "plot.js", { "./charts.js": "charts.js" }),
  build({ ...common, entryPoints: ["src/js/support.js"], outdir: folder, target: "es2015" }),
  ...workers.map((name) => bundle("worker.js", name, { "./worker-bindings.js": name })),
]);
await build({
  ...common,
  // Layers, not the order of files, settle which rule wins: a calculator's own are outside both.
  stdin: { contents: `@layer base, kit; ${stylesheets.join("")}`, loader: "css", resolveDir: "style" },
  external: ["../icons/*"],
  outfile: join(folder, "style.css"),
});

for (const name of await readdir(site)) {
  if (name.endsWith(".wasm")) await rename(join(site, name), join(folder, name));
  if (name.endsWith(".js")) await rm(join(site, name));
}

const data = ["dnd5e", "dota", "army"].map((game) => `crates/${game}/data`);
for (const [from, to] of [
  ["locales", "locales"],
  ...data.map((from) => [from, "data"]),
  ["static/examples", "examples"],
]) {
  for (const path of (await filesIn(from)).filter((path) => /\.jsonl?$/.test(path))) {
    const text = await readFile(join(from, path), "utf8");
    await mkdir(dirname(join(folder, to, path)), { recursive: true });
    await writeFile(join(folder, to, path), path.endsWith(".json") ? JSON.stringify(JSON.parse(text)) : text);
  }
}

const notices = ["LICENSE", "NOTICE.md", "node_modules/echarts/NOTICE", "node_modules/echarts/LICENSE"];
const texts = await Promise.all(notices.map((path) => readFile(path, "utf8")));
await writeFile(join(site, "licences.txt"), texts.join(`\n${"-".repeat(80)}\n\n`));

// With its own loader turned off, Trunk leaves its instruction in the page.
const page = join(site, "index.html");
await writeFile(page, (await readFile(page, "utf8")).replace(/<link data-trunk[^>]*>|<!--.*?-->/g, ""));

await seal(site, "BUILD");
