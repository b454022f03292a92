// Writes the modules that `web/` imports as `#built/...`, from the wasm bundles and the source tree.
import { existsSync } from "node:fs";
import {
  copyFile,
  mkdir,
  readdir,
  readFile,
  rm,
  writeFile,
} from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { transform } from "esbuild";

const BUILT = "target/site";
/** The binaries that `index.html` has Trunk build, smallest first, each with its back end. */
const BUNDLES = {
  "webgpu-effects": "webgpu",
  "webgpu-bench": "webgpu",
  webgpu: "webgpu",
  "webgl2-effects": "webgl2",
  "webgl2-bench": "webgl2",
  webgl2: "webgl2",
};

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

/** Moves a bundle's glue to where the scripts import it, and asks its wasm what scenes it has. @param {string} out @param {string} name @param {string} backend */
async function takeBundle(out, name, backend) {
  const [glue, wasm] = [`${name}.js`, `${name}_bg.wasm`];
  await write(
    glue,
    await asFactory(await readFile(path.join(out, glue), "utf8")),
  );
  await rm(path.join(out, glue));
  const module = await readFile(path.join(out, wasm));
  /** @type {Meniscus.Bindings} */
  const bindings = (
    await import(pathToFileURL(path.join(BUILT, glue)).href)
  ).default();
  bindings.initSync({ module });
  const scenes = bindings.catalog();
  const ids = JSON.stringify(scenes.map(({ id }) => id));
  const source = `{ backend: "${backend}", scenes: ${ids}, wasm: { url: ${beside(wasm)}, bytes: ${module.length} }, glue: () => import("./${glue}") }`;
  return { scenes, source, bindings };
}

/** The modules that a scene can name in `Control::Module`. */
async function panelModules() {
  const files = await readdir("web", { recursive: true });
  const found = [];
  for (const file of files.filter((name) => name.endsWith(".js")).sort()) {
    const source = await readFile(path.join("web", file), "utf8");
    if (/^export (const|(async )?function) mount\b/m.test(source))
      found.push(file);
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
  await rm(path.join(out, "webgpu.d.ts"));
  const bundles = await Promise.all(
    Object.entries(BUNDLES).map((entry) => takeBundle(out, ...entry)),
  );
  await write(
    "bundles.js",
    `/** @type {Meniscus.Bundle[]} */\nexport const BUNDLES = [${bundles.map(({ source }) => source)}];`,
  );
  const { scenes, bindings } = bundles[bundles.length - 1];
  await write("lessons.json", JSON.stringify(bindings.lessons()));
  await write("scenes.json", JSON.stringify(scenes));

  const outlines = scenes.map(
    ({ id, takesGestures, options, commonOptions, parameters }) => {
      const defaults = Object.fromEntries(
        [...options, ...commonOptions].map((spec) => [spec.name, spec.default]),
      );
      const [poster, looks] = [id, `${id}-looks`]
        .map((name) => `posters/${name}.avif`)
        .map((file) => (existsSync(`web/${file}`) ? beside(file) : undefined));
      return `["${id}", { poster: ${poster}, looks: ${looks}, ...${JSON.stringify({ takesGestures, defaults, parameters })} }]`;
    },
  );
  await write(
    "scenes.js",
    `/** @type {[string, Meniscus.Outline][]} */\nconst all = [${outlines}];\nexport const SCENES = new Map(all);`,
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
