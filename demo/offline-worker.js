// The service worker. The build puts `VERSION` and `FILES` before this. The model keeps itself, in the origin's files.
const PREFIX = `playbook-rooms-studio ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;
const ADDRESSES = new Set(FILES.map((file) => new URL(file, self.location).href));

self.addEventListener("install", (event) => {
  const requests = [...ADDRESSES].map((address) => new Request(address, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
  self.skipWaiting();
});

self.addEventListener("activate", (event) => {
  const outdated = (name) => name.startsWith(PREFIX) && name !== CACHE;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(outdated).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => self.clients.claim()));
});

// The network goes first, so that a new build, or another project on the same port, is never hidden by an old one.
self.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  if (event.request.method !== "GET" || !ADDRESSES.has(address)) return;
  const kept = async () => (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? Response.error();
  event.respondWith(fetch(event.request).catch(kept));
});
