// Cuts the page's wasm into a main module, and one for each calculator that is loaded on demand.
import { execFile } from "node:child_process";
import { mkdir, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";

import { pack } from "./pack.js";

const run = promisify(execFile);

/** What Rust's wasm uses beyond the first standard. The modules that are cut out do not list it. */
const FEATURES = ["bulk-memory", "multivalue", "nontrapping-float-to-int", "reference-types", "sign-ext", "simd"];

/** In the order of their names, the copies of a generic function are neighbours, and gzip better. */
const SHRINK = ["-Oz", "--reorder-functions-by-name", "--strip-debug", "--strip-producers", "--strip-target-features"];

/**
 * Trunk has no step between Cargo and wasm-bindgen, so this starts again from what Cargo built.
 * @param {string} site the folder in which to replace what Trunk made of the page
 * @returns {Promise<void>}
 */
export async function splitPage(site) {
  const target = process.env.CARGO_TARGET_DIR ?? "target";
  const built = join(target, "wasm32-unknown-unknown", "small");
  const pieces = join(built, "pieces");
  await rm(pieces, { recursive: true, force: true });
  await mkdir(pieces);
  await run("wasm-split-cli", [join(built, "page.wasm"), pieces, "--target=web", "--out-name=page"]);

  const main = join(pieces, "page.wasm");
  const options = ["--target=web", "--keep-lld-exports", "--no-demangle", "--no-typescript"];
  await run("wasm-bindgen", [...options, "--out-dir", pieces, main]);
  await rm(main);

  const place = async (/** @type {string} */ name) => {
    const from = join(pieces, name);
    if (name.endsWith(".js")) return rename(from, join(site, name));
    await run("wasm-opt", [...SHRINK, ...FEATURES.map((name) => `--enable-${name}`), from, "-o", join(site, name)]);
  };
  await Promise.all((await readdir(pieces)).filter((name) => /\.(js|wasm)$/.test(name)).map(place));
  await pack(site);
}
