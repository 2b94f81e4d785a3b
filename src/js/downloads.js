// This build's files, each downloaded once for the page and all of its workers.

/**
 * Every script of a build is in that build's folder, so this never reaches another build's file.
 * @param {string} path
 * @returns {string}
 */
export function asset(path) {
  return new URL(path, import.meta.url).href;
}

/**
 * @param {string} path
 * @returns {Promise<Response>}
 */
async function get(path) {
  const response = await fetch(asset(path));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

/** @type {Map<string, Promise<string>>} */
const texts = new Map();

/**
 * @param {string} path
 * @returns {Promise<string>}
 */
export function download(path) {
  const text = texts.get(path) ?? get(path).then((response) => response.text());
  texts.set(path, text);
  // What did not arrive is asked for again the next time.
  text.catch(() => texts.delete(path));
  return text;
}

/** @type {Map<string, Promise<ArrayBuffer>>} */
const early = new Map();

/**
 * The wasm of a part of the page.
 * @param {string} part
 * @returns {Promise<ArrayBuffer>}
 */
export function takeCode(part) {
  const code = early.get(part) ?? get(`split_${part}.wasm`).then((response) => response.arrayBuffer());
  early.delete(part);
  return code;
}

/**
 * @param {string} part
 * @returns {void}
 */
export function preloadCode(part) {
  const code = takeCode(part);
  early.set(part, code);
  code.catch(() => early.delete(part));
}
