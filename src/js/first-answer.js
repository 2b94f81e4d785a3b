// What each calculator needs for its first answer. It is all asked for at once, beside the page's wasm.
/* global IS_SPLIT */
import { download, preloadCode } from "./downloads.js";
import { startEarly } from "./workers.js";

/**
 * A plain duel is answered in the page, so its worker is not among them.
 * @type {Record<string, { words: string[], data: string[], worker?: string, names?: string }>}
 */
const NEEDS = {
  duel: { words: ["duel", "combat"], data: [], names: "monsters" },
  encounter: {
    words: ["encounter", "combat", "duel"],
    data: ["monsters.json"],
    worker: "encounter",
    names: "monsters",
  },
  dota: { words: ["dota"], data: ["dota.json", "dota-popularity.json"], worker: "dota" },
  armor: { words: ["armor"], data: [], worker: "armor" },
  army: { words: ["army"], data: ["army.json"], worker: "army" },
};

const LANGUAGES = ["en", "ru"];

/**
 * @param {string} key
 * @returns {string | null}
 */
export function setting(key) {
  try {
    return localStorage.getItem(`oddsmith.${key}`);
  } catch {
    return null;
  }
}

/**
 * The language that the user chose, or else the first of the browser's that we have.
 * @returns {string}
 */
export function preferredLanguage() {
  const wishes = [setting("language") ?? "", ...navigator.languages].map((tag) => tag.split("-")[0]);
  return wishes.find((wish) => LANGUAGES.includes(wish)) ?? LANGUAGES[0];
}

/**
 * @param {string} language
 * @param {string} calc
 * @returns {string[]}
 */
export function wordFiles(language, calc) {
  return ["shell", "refusal", ...NEEDS[calc].words].map((name) => `locales/${language}/${name}.json`);
}

/**
 * The file that translates the English names in a calculator's answers, if it needs one.
 * @param {string} language
 * @param {string} calc
 * @returns {string | undefined}
 */
export function nameFile(language, calc) {
  const { names } = NEEDS[calc];
  return names && language !== "en" ? `data/${names}-${language}.json` : undefined;
}

/**
 * Starts the downloads of the calculator that the address names.
 * @returns {void}
 */
export function preload() {
  const named = location.search.match(/(?:calc|large)=([a-z]+)/)?.[1] ?? "";
  const calc = Object.hasOwn(NEEDS, named) ? named : "duel";
  const { data, worker } = NEEDS[calc];
  if (IS_SPLIT) preloadCode(calc);
  if (worker) startEarly(worker);
  [...wordFiles(preferredLanguage(), calc), ...data.map((file) => `data/${file}`)].forEach(download);
  const names = nameFile(preferredLanguage(), calc);
  if (names) download(names);
}
