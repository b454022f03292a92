// Fetches a bundle and makes instances of it.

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

/** Starts to fetch a bundle's files, side by side. @param {Meniscus.Bundle} bundle */
export function prefetch({ wasm, glue }) {
  moduleOf(wasm);
  glue().catch(() => {});
}

/** A fresh instance, with its own memory. @param {Meniscus.Bundle} bundle */
export async function instantiate({ wasm, glue }) {
  try {
    const [factory, module] = await Promise.all([glue(), moduleOf(wasm)]);
    const bindings = factory.default();
    await bindings.default({ module_or_path: module });
    return bindings;
  } catch (cause) {
    modules.delete(wasm);
    const reason = /** @type {Error} */ (cause).message.replace(/\.$/, "");
    throw new Error(
      `${wasm.url.pathname.split("/").pop()} could not be loaded: ${reason}. Reloading the page may help.`,
      { cause },
    );
  }
}
