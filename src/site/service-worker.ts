/** Serves one version of the app, whole, with the headers that a static host does not send. */
import { PrecacheController, PrecacheRoute } from 'workbox-precaching';
import { Router } from 'workbox-routing';
import { headersFor } from './policy.ts';
import type { ExtendableEvent, Scope } from './scope.ts';

declare const self: Scope;
/** Written in by the build. With the page inside, a first visit need wait for no other file. */
declare const BUILD: {
  readonly page: string;
  readonly files: { url: string; revision: string; integrity: string }[];
};

const precache = new PrecacheController({
  plugins: [
    {
      handlerWillRespond: async ({ request, response }) => withHeaders(request, response),
      // A file that cannot be kept, as on a full disk, must still load.
      handlerDidError: async ({ request, event }) =>
        event.type === 'fetch' ? fetch(request) : undefined,
    },
  ],
});
precache.addToCacheList(BUILD.files);

const router = new Router();
router.registerRoute(new PrecacheRoute(precache, { ignoreURLParametersMatching: [/./] }));

const home = new URL(self.registration.scope).pathname;

self.addEventListener('fetch', (event) => {
  const { request } = event;
  const response =
    request.mode === 'navigate' && isPage(request.url)
      ? withHeaders(request, new Response(BUILD.page, { headers: { 'Content-Type': 'text/html' } }))
      : router.handleRequest({ request, event });
  if (response) event.respondWith(response);
});

// An update must be whole before it is offered. A first version takes only the files that the page
// has just loaded, with which it can always start and offer an update, and fills up later.
self.addEventListener('install', (event) => {
  const shell = BUILD.files.filter(({ url }) => BUILD.page.includes(url));
  event.waitUntil(self.registration.active ? precache.install(event) : keep(shell, event));
});

self.addEventListener('activate', (event) => {
  event.waitUntil(precache.activate(event).then(() => self.clients.claim()));
});

self.addEventListener('message', (event) => {
  const done = event.data === 'keep' ? keep(BUILD.files, event) : takeOver();
  event.waitUntil(done.catch(() => false).then((isDone) => event.ports[0].postMessage(isDone)));
});

async function keep(files: readonly { url: string }[], event: ExtendableEvent): Promise<boolean> {
  for (const { url } of files) {
    const response = await router.handleRequest({ request: new Request(url), event });
    await response?.body?.cancel();
  }
  return true;
}

/** Only for a tab that is alone, since another would lose the files of its own version. */
async function takeOver(): Promise<boolean> {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter(({ url }) => isPage(url)).length > 1) return false;
  void self.skipWaiting();
  return true;
}

function isPage(url: string): boolean {
  return [home, `${home}index.html`].includes(new URL(url).pathname);
}

function withHeaders({ url }: Request, { body, status, headers }: Response): Response {
  const response = new Response(body, { status, headers });
  for (const [name, value] of Object.entries(headersFor(new URL(url)))) {
    response.headers.set(name, value);
  }
  return response;
}
