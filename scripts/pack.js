// The splitter gives code that several parts share a module of its own for each set of parts: hundreds
// of them. Here the modules that a part needs are joined in one file, so that it is one request.
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";

const LOADER = "__wasm_split.js";

/**
 * Writes `split_<part>.wasm` for each part, and a loader for those in place of the splitter's own.
 * The files keep the extension of what they hold, as hosts compress only the types that they know.
 * @param {string} site
 * @returns {Promise<void>}
 */
export async function pack(site) {
  const loader = await readFile(join(site, LOADER), "utf8");
  const chunks = [...loader.matchAll(/\/\* (.+) \*\/\nconst __(chunk_\d+)/g)];
  const parts = [...loader.matchAll(/export const __wasm_split_load_(\w+)/g)].map(([, part]) => part);
  const modules = [
    ...chunks.map(([, users, file]) => ({ file, users: users.split(", ") })),
    ...parts.map((part) => ({ file: `split_${part}`, users: [part] })),
  ];
  const bytes = await Promise.all(modules.map(({ file }) => readFile(join(site, `${file}.wasm`))));
  await Promise.all(modules.map(({ file }) => rm(join(site, `${file}.wasm`))));

  const lines = ['import { loader } from "./packs.js";'];
  for (const part of parts) {
    // A part named after another is only asked for once that one has loaded.
    const owner = parts.find((other) => part.startsWith(`${other}_`)) ?? "";
    const ids = [...modules.keys()].filter(
      (id) => modules[id].users.includes(part) && !modules[id].users.includes(owner),
    );
    await writeFile(join(site, `split_${part}.wasm`), Buffer.concat(ids.map((id) => bytes[id])));
    const contents = JSON.stringify(ids.map((id) => [id, bytes[id].length]));
    lines.push(`export const __wasm_split_load_${part} = loader("${part}", ${contents});`);
  }
  await writeFile(join(site, LOADER), lines.join("\n"));
}
