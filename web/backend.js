// Chooses a back end, and keeps the page's engine for it.
import { DISPLAYS } from "./display.js";
import { Engine } from "./engine.js";
import { instantiate, prefetch } from "./loader.js";

/** How long the browser has to answer when there is another back end to try, and when there is not. */
const [HASTY_SECONDS, PATIENT_SECONDS] = [4, 30];

/** @type {Partial<Record<Meniscus.Backend, Promise<Engine>>>} */
const engines = {};
let webgpuFailed = false;

/**
 * A running engine for a link's scene: on WebGPU where that works, unless one is `forced`.
 * @param {string} query
 * @param {Meniscus.Backend} [forced]
 */
export async function openEngine(query, forced) {
  if (!forced && !webgpuFailed && !engines.webgl2) {
    try {
      return await open("webgpu", query, true);
    } catch {
      webgpuFailed = true;
    }
  }
  return open(forced ?? "webgl2", query, false);
}

/** @param {Meniscus.Backend} backend @param {string} query @param {boolean} canFallBack */
async function open(backend, query, canFallBack) {
  const fetchAll = () => prefetch(backend, query);
  // A bundle that may prove useless is not fetched until the browser has answered.
  if (engines[backend] || !canFallBack) fetchAll();
  const patience = canFallBack ? HASTY_SECONDS : PATIENT_SECONDS;
  const engine = await (engines[backend] ??= start(
    backend,
    patience,
    fetchAll,
  ).catch((error) => {
    delete engines[backend];
    throw error;
  }));
  await engine.wake();
  return engine;
}

/** @param {Meniscus.Backend} backend @param {number} patience @param {() => void} fetchAll */
async function start(backend, patience, fetchAll) {
  await DISPLAYS[backend].check(patience);
  fetchAll();
  const engine = new Engine(backend, await instantiate(backend), patience);
  engine.failed = (fallBack) => {
    delete engines[backend];
    webgpuFailed ||= fallBack;
  };
  return engine;
}
