// This build's files, each downloaded once for the page and all of its workers.

/**
 * Every script of a build is in that build's folder, so this never reaches another build's file.
 * @param {string} path
 * @returns {string}
 */
export function asset(path) {
  return new URL(path, import.meta.url).href;
}

/** @type {Map<string, Promise<string>>} */
const texts = new Map();

/**
 * @param {string} path
 * @returns {Promise<string>}
 */
export function download(path) {
  const text =
    texts.get(path) ??
    fetch(asset(path)).then((response) => {
      if (!response.ok) throw new Error(`${path}: ${response.status}`);
      return response.text();
    });
  texts.set(path, text);
  // What did not arrive is asked for again the next time.
  text.catch(() => texts.delete(path));
  return text;
}
