// Fetches the bundle for a back end and makes instances of it.
import { BUNDLES } from "#built/bundles.js";
import { likelyScene } from "./query.js";

/** Fires `progress`, with the share of the download that is done as its `detail`. */
export const downloads = new EventTarget();

/** @type {Map<Meniscus.Wasm, Promise<WebAssembly.Module>>} */
const modules = new Map();
/** The bytes that have come of each file that is on its way. @type {Map<Meniscus.Wasm, number>} */
const arriving = new Map();

/** Reports a file's progress, and throws unless it has the expected length. @param {Meniscus.Wasm} file @param {ReadableStream<Uint8Array>} body */
async function count(file, body) {
  const reader = body.getReader();
  let received = 0;
  for (let chunk; (chunk = (await reader.read()).value);) {
    arriving.set(file, (received += chunk.length));
    let [done, all] = [0, 0];
    arriving.forEach((come, { bytes }) => ((done += come), (all += bytes)));
    const detail = done / all;
    downloads.dispatchEvent(new CustomEvent("progress", { detail }));
  }
  if (received !== file.bytes) {
    throw new Error(
      `it has ${received} bytes where the script expects ${file.bytes}, so it was cut short or is from another version`,
    );
  }
}

/** Compiles a file as it arrives. @param {Meniscus.Wasm} file @param {RequestCache} cache */
async function compile(file, cache) {
  arriving.set(file, 0);
  const { ok, status, body } = await fetch(file.url, { cache });
  if (!ok || !body) throw new Error(`the server answered ${status}`);
  const [counted, compiled] = body.tee();
  // Not every host knows this type, and streaming insists on it.
  const headers = { "content-type": "application/wasm" };
  const module = WebAssembly.compileStreaming(
    new Response(compiled, { headers }),
  );
  // The wrong length explains a failure better than the compiler can.
  module.catch(() => {});
  await count(file, counted);
  return module;
}

/** A file's module. Unless that fails, it is fetched only once. @param {Meniscus.Wasm} file */
function moduleOf(file) {
  // The second try passes by a cache that may hold the file of an earlier deploy.
  const module =
    modules.get(file) ??
    compile(file, "default")
      .catch(() => compile(file, "reload"))
      .finally(() => arriving.delete(file));
  modules.set(file, module);
  module.catch(() => modules.delete(file));
  return module;
}

/** Explains a failure to load or to link a file. @param {Meniscus.Wasm} file */
const blame = (file) => (/** @type {Error} */ cause) => {
  modules.delete(file);
  const reason = cause.message.replace(/\.$/, "");
  throw new Error(
    `${file.url.pathname.split("/").pop()} could not be loaded: ${reason}. Reloading the page may help.`,
    { cause },
  );
};

/** @param {Meniscus.Backend} backend @param {string} id */
const partsFor = (backend, id) =>
  BUNDLES[backend].parts.filter(({ scenes }) => scenes.includes(id));

/** Starts to fetch, side by side, all that a link is likely to need. @param {Meniscus.Backend} backend @param {string} query */
export function prefetch(backend, query) {
  const { main, glue } = BUNDLES[backend];
  [main, ...partsFor(backend, likelyScene(query))].forEach(moduleOf);
  glue().catch(() => {});
}

/** A fresh instance, with its own memory. @param {Meniscus.Backend} backend */
export async function instantiate(backend) {
  const { main, glue } = BUNDLES[backend];
  const { bindings, exports } = await Promise.all([glue(), moduleOf(main)])
    .then(async ([factory, module_or_path]) => {
      const bindings = factory.default();
      return { bindings, exports: await bindings.default({ module_or_path }) };
    })
    .catch(blame(main));
  // A part imports from one module, whose name differs between versions of Binaryen.
  const imports = new Proxy({}, { get: () => exports });
  const joined = new Set();
  /** @param {Meniscus.Wasm} part */
  async function join(part) {
    if (joined.has(part)) return;
    await moduleOf(part)
      .then((module) => WebAssembly.instantiate(module, imports))
      .catch(blame(part));
    joined.add(part);
  }
  /** Joins the parts that a link's scene needs to this instance. @param {string} query */
  const prepare = (query) =>
    Promise.all(partsFor(backend, bindings.scene_in(query)).map(join));
  return { bindings, prepare };
}
