// A static server for this machine only: for `./dev serve`, the tests and the benchmarks.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { gzipSync } from "node:zlib";

import { filesIn } from "./seal.js";

const TYPES = new Map([
  [".css", "text/css"],
  [".html", "text/html; charset=utf-8"],
  [".js", "text/javascript"],
  [".json", "application/json"],
  [".png", "image/png"],
  [".svg", "image/svg+xml"],
  [".wasm", "application/wasm"],
  [".webmanifest", "application/manifest+json"],
]);

/**
 * @typedef {object} Site
 * @property {string} url
 * @property {string} root the folder being served, which may be changed
 * @property {(path: string) => boolean} breaksOff whether to drop the connection half way through a file
 * @property {Record<string, string>} headers to send with every file
 * @property {() => Promise<void>} close
 */

/**
 * @param {string} root
 * @param {{ port?: number, base?: string, gzip?: boolean }} options a free port and a sub-path, by default
 * @returns {Promise<Site>}
 */
export async function serve(root, { port = 0, base = "/games/oddsmith/", gzip = false } = {}) {
  /** @type {Map<string, Buffer>} */
  const packed = new Map();
  if (gzip) {
    for (const path of await filesIn(root)) packed.set(join(root, path), gzipSync(await readFile(join(root, path))));
  }
  const read = async (/** @type {string} */ file) => (gzip ? packed.get(file) : readFile(file));
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "/", "http://localhost");
    const path = normalize(`/${pathname.slice(base.length) || "index.html"}`);
    const body = pathname.startsWith(base) && (await read(join(site.root, path)).catch(() => null));
    if (!body) return void response.writeHead(404).end();
    response.writeHead(200, {
      "Content-Type": TYPES.get(extname(path)) ?? "text/plain; charset=utf-8",
      "Content-Length": body.length,
      "Cache-Control": "no-store",
      ...(gzip && { "Content-Encoding": "gzip" }),
      ...site.headers,
    });
    if (site.breaksOff(path)) response.write(body.subarray(0, body.length >> 1), () => response.destroy());
    else response.end(body);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  /** @type {Site} */
  const site = {
    url: `http://127.0.0.1:${address.port}${base}`,
    root,
    breaksOff: () => false,
    headers: {},
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
  return site;
}
