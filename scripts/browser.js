// Starts the Chromium that this machine has.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

/**
 * The first of the programs that is on the PATH.
 * @param {string[]} names
 * @returns {string | undefined}
 */
export function findProgram(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** @returns {Promise<import("playwright-core").Browser>} */
export function launch() {
  const executablePath = process.env.CHROMIUM ?? findProgram(["chromium", "chromium-browser", "google-chrome"]);
  if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM to the path of Chromium or Chrome.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
