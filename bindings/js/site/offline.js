// The service worker, which keeps one version of the page whole. The tables are the shelf's affair.

/** @type {{ folder: string, files: string[] }} `write.js` fills this in. Each version has its own folder. */
const VERSION = JSON.parse("%VERSION%");

/** A host that takes longer may be out of reach. */
const PATIENCE_MS = 3000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other sites may share the origin. */
const PREFIX = `merels ${scope} `;
const cacheName = PREFIX + VERSION.folder;

async function install() {
  await (await caches.open(cacheName)).addAll(VERSION.files);
  await worker.skipWaiting();
}

/** The version before this one stays, for a tab that is still open. */
async function dropOld() {
  const others = (await caches.keys()).filter(
    (name) => name.startsWith(PREFIX) && name !== cacheName,
  );
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * The newest page that can be had.
 * @param {Request} request
 */
async function page(request) {
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh, late]).catch(() => null);
  if (response instanceof Response && response.status < 400) return response;
  // A host may have redirected the request for this copy, and such a response cannot be shown as it is.
  const kept = await caches.match(`${VERSION.folder}/index.html`, { cacheName });
  return kept ? new Response(kept.body, kept) : fresh;
}

/** @param {Request} request */
const file = async (request) => (await caches.match(request)) ?? fetch(request);

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOld()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [path] = request.url.split(/[?#]/);
  if (path === scope || path === `${scope}index.html`) event.respondWith(page(request));
  else if (path?.startsWith(`${scope}page/`)) event.respondWith(file(request));
});
