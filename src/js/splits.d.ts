/** By calculator, the files that its code was cut into. `scripts/assemble.js` writes them in. */
declare const SPLITS: Record<string, string[] | undefined>;
