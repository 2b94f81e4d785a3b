// wasm-bindgen writes this module at build time.
export default function start(options: { module_or_path: URL }): Promise<unknown>;
export function initSync(): WebAssembly.Exports;
