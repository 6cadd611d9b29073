// The service worker, which keeps a copy of the site so that it opens with no network.

declare const RELEASE: string; // `site/build.py` puts these two at the top.
declare const FILES: string[];

interface Lasting extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: Lasting) => void): void;
};
const PREFIX = `ladder ${worker.registration.scope} `;
const PATIENCE = 2500; // Milliseconds, for a network that is there but does not answer.

worker.addEventListener("install", (event) => {
  const page = new Request("./", { cache: "reload" });
  const kept = caches.open(PREFIX + RELEASE).then((cache) => cache.addAll([page, ...FILES]));
  event.waitUntil(kept.then(() => worker.skipWaiting()));
});

/** The release before this one stays, for a tab that is still open on it. */
worker.addEventListener("activate", (event) => {
  const isOld = (name: string) => name.startsWith(PREFIX) && name !== PREFIX + RELEASE;
  const old = caches.keys().then((names) => names.filter(isOld).slice(0, -1));
  const cleared = old.then((names) => Promise.all(names.map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => worker.clients.claim()));
});

/** Only the page itself can change under the same address. */
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const isThePage = [worker.registration.scope, `${worker.registration.scope}index.html`].includes(
    request.url.replace(/[?#].*/, ""),
  );
  event.respondWith(isThePage ? freshOrKept(request) : keptOrFresh(request));
});

async function freshOrKept(request: Request): Promise<Response> {
  const kept = await caches.match("./", { cacheName: PREFIX + RELEASE });
  const signal = kept && AbortSignal.timeout(PATIENCE);
  const fresh = await fetch(request.url, { signal, cache: "no-cache" }).catch(() => null);
  return fresh?.ok && !fresh.redirected ? fresh : (kept ?? fetch(request));
}

async function keptOrFresh(request: Request): Promise<Response> {
  const ignoreSearch = !request.url.includes("?release-");
  return (await caches.match(request, { ignoreSearch })) ?? fetch(request);
}

export {};
