// Writes the modules that `web/` imports as `#built/...`, from the wasm bundles and the source tree.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import {
  copyFile,
  mkdir,
  readdir,
  readFile,
  writeFile,
} from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { transform } from "esbuild";
import { splitScenes } from "./split.mjs";
import { shortenImports } from "./wasm.mjs";

const BUILT = "target/site";
const BACKENDS = ["webgpu", "webgl2"];

/** @param {string} name @param {string} text */
const write = (name, text) => writeFile(path.join(BUILT, name), text);

/** A file's address, in the form that other bundlers recognise. @param {string} file */
const beside = (file) => `new URL("./${file}", import.meta.url)`;

/**
 * wasm-bindgen's glue can hold one instance for good. As a function it can be called again,
 * which is how a page recovers from a panic.
 * @param {string} glue
 */
async function asFactory(glue) {
  const { code } = await transform(glue, {
    format: "iife",
    globalName: "bindings",
    define: { "import.meta.url": "undefined" },
  });
  return `// @ts-nocheck\n/** @returns {Meniscus.Bindings} */\nexport default function () {\n${code}return bindings;\n}\n`;
}

/** Asks the wasm itself what scenes it has. @param {string} out @returns {Promise<Meniscus.Entry[]>} */
async function catalog(out) {
  const [backend] = BACKENDS;
  await write(
    "whole.js",
    await asFactory(await readFile(path.join(out, `${backend}.js`), "utf8")),
  );
  const bindings = (
    await import(pathToFileURL(path.join(BUILT, "whole.js")).href)
  ).default();
  bindings.initSync({
    module: await readFile(path.join(out, `${backend}_bg.wasm`)),
  });
  return bindings.catalog();
}

/** Only an optimised build is split into parts. */
function shouldSplit() {
  if (process.env.TRUNK_PROFILE !== "release") return false;
  if (!spawnSync("wasm-split", ["--version"]).error) return true;
  console.warn(
    "Binaryen's wasm-split is not on PATH, so each bundle is left whole, and larger.",
  );
  return false;
}

/** Writes a back end's final wasm and glue, and gives the loader's description of them. @param {string} out @param {string} backend @param {Meniscus.Entry[]} scenes */
async function writeBundle(out, backend, scenes) {
  /** @param {string} part @param {Buffer} bytes @param {string[]} ids The scenes that need it. */
  async function publish(part, bytes, ids) {
    const name = `${backend}_${part}.wasm`;
    await writeFile(path.join(out, name), bytes);
    return `{ url: ${beside(name)}, bytes: ${bytes.length}, scenes: ${JSON.stringify(ids)} }`;
  }
  const file = path.join(out, `${backend}_bg.wasm`);
  const split = shouldSplit()
    ? await splitScenes(file, scenes, BUILT)
    : { wasm: await readFile(file), parts: [] };
  const { wasm, glue } = shortenImports(
    split.wasm,
    await readFile(path.join(out, `${backend}.js`), "utf8"),
  );
  await write(`${backend}.js`, await asFactory(glue));
  const parts = [];
  for (const [part, bytes] of split.parts)
    parts.push(await publish(part, bytes, part.split("-")));
  return `${backend}: { main: ${await publish("bg", wasm, [])}, parts: [${parts}], glue: () => import("./${backend}.js") }`;
}

/** The modules that a scene can name in `Control::Module`. */
async function panelModules() {
  const files = await readdir("web", { recursive: true });
  const found = [];
  for (const file of files.filter((name) => name.endsWith(".js")).sort()) {
    const source = await readFile(path.join("web", file), "utf8");
    if (/^export (async )?function mount\(/m.test(source)) found.push(file);
  }
  return found;
}

/** @param {string} out Holds wasm-bindgen's output. */
export async function writeGenerated(out) {
  await mkdir(BUILT, { recursive: true });
  await copyFile(
    path.join(out, "webgpu.d.ts"),
    path.join(BUILT, "bindings.d.ts"),
  );
  const scenes = await catalog(out);
  await write("scenes.json", JSON.stringify(scenes));

  const bundles = [];
  for (const backend of BACKENDS)
    bundles.push(await writeBundle(out, backend, scenes));
  await write(
    "bundles.js",
    `/** @type {Record<Meniscus.Backend, Meniscus.Bundle>} */\nexport const BUNDLES = { ${bundles} };`,
  );

  const posters = scenes.map(({ id }) => {
    const file = `posters/${id}.avif`;
    return `["${id}", ${existsSync(`web/${file}`) ? beside(file) : undefined}]`;
  });
  await write(
    "posters.js",
    `/** Every scene is here, in order. @type {Map<string, URL | undefined>} */\nexport const POSTERS = new Map([${posters}]);`,
  );
  const modules = (await panelModules()).map(
    (file) => `"${file}": () => import("../../web/${file}")`,
  );
  await write(
    "modules.js",
    `/** @type {Record<string, () => Promise<{ mount: Function }>>} */\nexport const MODULES = { ${modules} };`,
  );
  return scenes;
}
