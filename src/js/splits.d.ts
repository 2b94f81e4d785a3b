/** Whether this build's wasm is cut into parts. `scripts/assemble.js` writes it in. */
declare const IS_SPLIT: boolean;
