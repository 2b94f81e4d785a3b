// Runs before the page, in any browser, and stops it in one that is too old.

/** A module whose one function takes a 128-bit vector. */
const SIMD = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0]);

const STYLES = ["selector(:has(a))", "grid-template-columns: subgrid"];

const isCurrent =
  typeof WebAssembly === "object" && WebAssembly.validate(SIMD) && STYLES.every((style) => CSS.supports(style));
if (!isCurrent) document.body.dataset.stage = "old";
