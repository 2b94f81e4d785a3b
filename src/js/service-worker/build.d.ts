/** Written in by scripts/seal.js: the build's id, and each file's path with its integrity hash. */
declare const BUILD: { id: string; files: Record<string, string> };
