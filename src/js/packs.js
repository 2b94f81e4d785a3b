// Loads the parts that a release's wasm is cut into. `scripts/pack.js` says which modules each has.
import { takeCode } from "./downloads.js";
import { initSync } from "./page.js";

/** @type {Map<number, Promise<unknown>>} */
const started = new Map();

/**
 * @param {string} part
 * @param {[id: number, bytes: number][]} modules
 * @returns {Promise<void>}
 */
async function load(part, modules) {
  const code = await takeCode(part);
  const imports = { __wasm_split: initSync() };
  let end = 0;
  const instances = modules.map(([id, bytes]) => {
    const module = code.slice(end, (end += bytes));
    // A second start of a module that two parts share would reset its data.
    if (!started.has(id)) started.set(id, WebAssembly.instantiate(module, imports));
    return started.get(id);
  });
  await Promise.all(instances);
}

/**
 * What `wasm_split_helpers` calls, with a function of the wasm's table to call back.
 * @param {string} part
 * @param {[id: number, bytes: number][]} modules
 * @returns {(callback: number, data: number) => Promise<void>}
 */
export const loader = (part, modules) => async (callback, data) => {
  const isLoaded = await load(part, modules).then(
    () => true,
    () => false,
  );
  /** @type {WebAssembly.Table} */ (initSync().__indirect_function_table).get(callback)(data, isLoaded);
};
