// Has the browser keep the site, for visits with no network.

/** So that it takes nothing from the first picture and the first touch. */
const DELAY_MS = 2000;

/** A page in someone else's frame installs nothing. @param {string} [backend] The one in use, if a scene has started. */
export function keepOffline(backend) {
  if (window !== top) return;
  setTimeout(async () => {
    const adapter = () => Reflect.get(navigator, "gpu")?.requestAdapter();
    backend ??= (await adapter()) ? "webgpu" : "webgl2";
    // Where it cannot be had, as over plain HTTP, the site works as before.
    await navigator.serviceWorker
      ?.register(`worker.js?backend=${backend}`)
      .catch(() => {});
  }, DELAY_MS);
}
