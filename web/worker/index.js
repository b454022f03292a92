// The site's service worker. It holds one release whole, and a new one takes its place once all of that has come.
/* global FILES */
import { precacheAndRoute } from "workbox-precaching";

/** Marking uses the bench's WebGPU bundle on any device. */
const BUNDLES =
  new URLSearchParams(location.search).get("backend") === "webgl2"
    ? /^(webgl2-|webgpu-bench)/
    : /^webgpu-/;

precacheAndRoute(
  FILES.filter(({ url }) => !url.endsWith(".wasm") || BUNDLES.test(url)),
  { ignoreURLParametersMatching: [/./] },
);
addEventListener("install", () => Reflect.get(self, "skipWaiting").call(self));
