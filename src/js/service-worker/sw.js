// Keeps one whole build in a cache, and answers from it.

/** @type {ServiceWorkerGlobalScope} */
const worker = /** @type {never} */ (self);

// Several copies of the site may share an origin, under different paths.
const PREFIX = `oddsmith ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.id;

/**
 * Fails, and so leaves the current build in charge, unless every file arrives whole and is this
 * build's own.
 * @returns {Promise<void>}
 */
async function download() {
  const files = await Promise.all(
    Object.entries(BUILD.files).map(async ([path, integrity]) => {
      const response = await fetch(path, { integrity, cache: "no-cache" });
      // A copy, as a response that was redirected may not answer a navigation. It keeps the host's
      // security headers, but not those that describe how the body was sent.
      const headers = new Headers(response.headers);
      ["Content-Encoding", "Content-Length", "Vary"].forEach((name) => headers.delete(name));
      return { path, copy: new Response(await response.blob(), { headers }) };
    }),
  );
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(({ path, copy }) => cache.put(path, copy)));
}

/**
 * Earlier builds stay for as long as a tab may be running one.
 * @returns {Promise<void>}
 */
async function dropEarlierBuilds() {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(worker.registration.scope)).length > 1) return;
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  await Promise.all(names.slice(0, Math.max(0, names.indexOf(CACHE))).map((name) => caches.delete(name)));
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const own = await caches.open(CACHE);
  const path = new URL(request.url).pathname.slice(new URL(worker.registration.scope).pathname.length);
  // The page is the same for any query, and other pages under this path are not ours to answer.
  const isPage = request.mode === "navigate" && ["", "index.html"].includes(path);
  const cached = isPage ? await own.match("index.html") : ((await own.match(request)) ?? (await caches.match(request)));
  return cached ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(download()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  if (new URL(event.request.url).origin !== worker.location.origin) return;
  event.respondWith(answer(event.request));
  if (event.request.url.endsWith(`${BUILD.id}/boot.js`)) event.waitUntil(dropEarlierBuilds());
});
