// Keeps every file of a release in the browser. It never reloads a page, and a newer worker waits until every tab has
// closed, so an open tab can still load the rest of its own release after the host has dropped it.
import { clientsClaim } from "workbox-core";
import { addRoute, PrecacheFallbackPlugin, precache } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { NetworkOnly } from "workbox-strategies";

declare const release: { assets: string[]; revision: string };

const { assets, revision } = release;
const folder = new URL("./", location.href).pathname;

precache([
  { url: "index.html", revision },
  { url: "notices.txt", revision },
  ...assets.map((url) => ({ url, revision: null })),
]);

// The host's page comes first, so that a reload brings the newest release.
registerRoute(
  ({ url }) => [folder, `${folder}index.html`].includes(url.pathname),
  new NetworkOnly({ networkTimeoutSeconds: 3, plugins: [new PrecacheFallbackPlugin({ fallbackURL: "index.html" })] }),
);

// An asset's name is a hash of its content, so the copy that a waiting worker has kept serves as well.
registerRoute(
  ({ url }) => url.pathname.startsWith(`${folder}assets/`),
  async ({ request }) => (await caches.match(request, { ignoreVary: true })) ?? fetch(request),
);

addRoute();

// The first visit can go on offline without a reload.
clientsClaim();
