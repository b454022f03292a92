// Chooses a back end and a bundle, and keeps the page's engine for each.
import { BUNDLES } from "#built/bundles.js";
import { DISPLAYS } from "./display.js";
import { Engine } from "./engine.js";
import { instantiate, prefetch } from "./loader.js";
import { sceneOf, queryOf } from "./query.js";

/** How long the browser has to answer when there is another back end to try, and when there is not. */
const [HASTY_SECONDS, PATIENT_SECONDS] = [4, 30];

/** @type {Map<Meniscus.Bundle, Promise<Engine>>} */
const engines = new Map();
let webgpuFailed = false;

/** From now on, only a scene that forces it opens on WebGPU. */
export function giveUpWebgpu() {
  webgpuFailed = true;
}

/**
 * A running engine for a link's scene: on WebGPU where that works, unless one is `forced`.
 * @param {string} query
 * @param {Meniscus.Backend} [forced]
 */
export async function openEngine(query, forced) {
  if (!forced && !webgpuFailed && !engines.has(bundleFor("webgl2", query))) {
    try {
      return await open(bundleFor("webgpu", query), true);
    } catch {
      giveUpWebgpu();
    }
  }
  return open(bundleFor(forced ?? "webgl2", query), false);
}

/**
 * One that is running and holds the scene, or else the smallest that holds all of the page's.
 * @param {Meniscus.Backend} backend
 * @param {string} query
 */
function bundleFor(backend, query) {
  /** @param {string[]} queries */
  const holding = (queries) =>
    BUNDLES.filter(
      (bundle) =>
        bundle.backend === backend &&
        queries.every((query) => bundle.scenes.includes(sceneOf(query))),
    );
  const others = [...document.querySelectorAll("meniscus-scene")].map(queryOf);
  return (
    holding([query]).findLast((bundle) => engines.has(bundle)) ??
    holding([query, ...others])[0]
  );
}

/** @param {Meniscus.Bundle} bundle @param {boolean} canFallBack */
async function open(bundle, canFallBack) {
  // A bundle that may prove useless is not fetched until the browser has answered.
  if (!canFallBack) prefetch(bundle);
  const starting =
    engines.get(bundle) ??
    start(bundle, canFallBack ? HASTY_SECONDS : PATIENT_SECONDS);
  engines.set(bundle, starting);
  starting.catch(() => engines.delete(bundle));
  const engine = await starting;
  await engine.wake();
  return engine;
}

/** @param {Meniscus.Bundle} bundle @param {number} patience */
async function start(bundle, patience) {
  await DISPLAYS[bundle.backend].check(patience);
  const engine = new Engine(
    bundle.backend,
    await instantiate(bundle),
    patience,
  );
  engine.failed = (fallBack) => {
    engines.delete(bundle);
    if (fallBack) giveUpWebgpu();
  };
  return engine;
}
