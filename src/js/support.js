// Runs before the page, in any browser, and stops it in one that is too old.

/** A module whose one function takes a 128-bit vector. */
const SIMD = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0]);

const isCurrent = typeof WebAssembly === "object" && WebAssembly.validate(SIMD) && CSS.supports("selector(:has(a))");
if (!isCurrent) document.body.dataset.stage = "old";
