// What src/host.rs imports.
import { asset } from "./downloads.js";
import { request } from "./workers.js";

export { nameFile, preferredLanguage, wordFiles } from "./first-answer.js";
export { startWorker } from "./workers.js";

/** @typedef {import("./plot.js").Spec} Spec */

/** @type {(file: string) => Promise<unknown>} */
export const fetchText = (file) => request({ file });

/**
 * @param {string} address
 * @returns {Promise<[number, ArrayBuffer]>}
 */
export async function fetchElsewhere(address) {
  const signal = AbortSignal.timeout(30_000);
  const response = await fetch(address, { credentials: "omit", referrerPolicy: "no-referrer", signal });
  return [response.status, await response.arrayBuffer()];
}

/** @type {(task: unknown) => Promise<unknown>} */
export const runFileTask = (task) => request({ task });

/** @type {(receive: (message: unknown) => void) => void} */
export let receiveWith;

/**
 * What a worker's wasm takes messages with, once it has started.
 * @type {Promise<(message: unknown) => void>}
 */
export const receiver = new Promise((resolve) => (receiveWith = resolve));

/** @returns {Promise<void>} */
export function yieldNow() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** @type {Map<string, Intl.NumberFormat>} */
const formats = new Map();

/**
 * @param {number} value
 * @param {number} minimumFractionDigits
 * @param {number} maximumFractionDigits
 * @returns {string}
 */
export function formatNumber(value, minimumFractionDigits, maximumFractionDigits) {
  const { lang } = document.documentElement;
  // A deadlock of two regenerating monsters can last a number of rounds with 200 digits.
  const notation = Math.abs(value) < 1e18 ? "standard" : "scientific";
  const key = `${lang} ${minimumFractionDigits} ${maximumFractionDigits} ${notation}`;
  const format =
    formats.get(key) ??
    new Intl.NumberFormat(lang, { minimumFractionDigits, maximumFractionDigits, notation, signDisplay: "negative" });
  formats.set(key, format);
  return format.format(value).replace("-", "−");
}

/**
 * Templates list their forms as one, few, many; English has only two. Russian fractions take the
 * same form as a few.
 * @param {number} value
 * @returns {number}
 */
export function pluralForm(value) {
  const form = new Intl.PluralRules(document.documentElement.lang).select(value);
  return form === "one" ? 0 : form === "many" ? 2 : 1;
}

/**
 * @param {number} milliseconds
 * @returns {string}
 */
export function formatDate(milliseconds) {
  return new Date(milliseconds).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
}

/**
 * @param {string} name
 * @param {string} type
 * @param {BlobPart} content
 * @returns {void}
 */
export function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} text
 * @returns {Promise<boolean>}
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {HTMLElement} element
 * @returns {void}
 */
export function measureChildren(element) {
  const children = [...element.children];
  const observer = new ResizeObserver((entries) => {
    for (const { target, borderBoxSize } of entries) {
      element.style.setProperty(`--height-${children.indexOf(target)}`, `${borderBoxSize[0].blockSize}px`);
    }
  });
  children.forEach((child) => observer.observe(child));
}

/** @returns {boolean} */
export function wasReloaded() {
  const [navigation] = performance.getEntriesByType("navigation");
  return navigation instanceof PerformanceNavigationTiming && navigation.type === "reload";
}

/** @returns {Promise<boolean>} */
export async function persistStorage() {
  // Plain HTTP has no `storage`.
  return (await navigator.storage?.persist().catch(() => false)) ?? false;
}

/** @type {Promise<typeof import("./plot.js")> | undefined} */
let plot;

/**
 * The charts, loaded once the frame with the first answer has been painted.
 * @returns {Promise<typeof import("./plot.js")>}
 */
function loadPlot() {
  plot ??= new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
    .then(() => import(asset("plot.js")))
    .then(async (module) => (await module.ready, module));
  return plot;
}

/**
 * If the charts do not load, their tables still have the numbers.
 * @param {HTMLElement} element
 * @param {Spec | null} spec
 * @returns {void}
 */
export function drawChart(element, spec) {
  if (!plot && !spec?.categories.length) return;
  loadPlot().then(
    ({ draw }) => draw(element, spec),
    () => element.classList.add("missing"),
  );
}

/**
 * @param {Spec} spec
 * @param {string} title
 * @returns {Promise<void>}
 */
export async function saveChart(spec, title) {
  const picture = await (await loadPlot()).picture(spec, title);
  if (picture) download(`${title}.png`, "image/png", picture);
}

/**
 * @param {(apply: () => void) => void} offer
 * @returns {Promise<void>}
 */
export async function watchForUpdates(offer) {
  // The rest of the site is downloaded only once the first answer has had the line to itself.
  for (let seconds = 0; seconds < 20; seconds++) {
    const isAnswered = document.querySelector("#headline:not(.stale)");
    await new Promise((resolve) => setTimeout(resolve, 1_000));
    if (isAnswered) break;
  }
  try {
    watch(await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" }), offer);
  } catch {
    // Private windows and plain HTTP have no service workers. The page works on, while online.
  }
}

/**
 * @param {ServiceWorkerRegistration} registration
 * @param {(apply: () => void) => void} offer
 * @returns {void}
 */
function watch(registration, offer) {
  let isWanted = false;
  const apply = () => {
    isWanted = true;
    // With nothing waiting, another tab has already made the new build the current one.
    if (registration.waiting) registration.waiting.postMessage("take over");
    else location.reload();
  };
  const offerIfWaiting = () => registration.waiting && registration.active && offer(apply);
  const followInstall = () => registration.installing?.addEventListener("statechange", offerIfWaiting);
  registration.addEventListener("updatefound", followInstall);
  followInstall();
  offerIfWaiting();
  navigator.serviceWorker.addEventListener("controllerchange", () => isWanted && location.reload());

  const check = () => document.hidden || registration.update().catch(() => "offline");
  document.addEventListener("visibilitychange", check);
  setInterval(check, 60 * 60 * 1_000);
}
