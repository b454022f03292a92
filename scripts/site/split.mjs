// Moves the code and text that only some scenes use into parts that load with those scenes.
// A part joins the running instance: it shares its memory, and fills its own slots in its table.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { functionSizes, takeData, withData } from "./wasm.mjs";

const FEATURES = [
  "bulk-memory",
  "nontrapping-float-to-int",
  "sign-ext",
  "reference-types",
  "multivalue",
  "simd",
].map((name) => `--enable-${name}`);
/** Identical functions are merged under one name, so a small one may serve another scene too. */
const SURELY_ITS_OWN_BYTES = 200;
/** Less than this, shared by several scenes, is not worth a request. */
const SMALLEST_SHARED_PART = 8000;
const BUILD_OUTPUTS = path.join(
  process.env.CARGO_TARGET_DIR ?? "target",
  "wasm32-unknown-unknown/release/build",
);

/** @param {string} tool @param {string[]} args */
const binaryen = (tool, ...args) =>
  execFileSync(tool, [...FEATURES, ...args], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });

/** Who calls whom, under Binaryen's names for them. @param {string} file */
function callGraph(file) {
  const report = binaryen("wasm-opt", file, "--quiet", "--print-call-graph");
  /** @param {RegExp} pattern */
  const names = (pattern) =>
    [...report.matchAll(pattern)].map(([, name]) => name);
  const sizes = functionSizes(readFileSync(file));
  /** @type {Map<string, string[]>} */
  const calls = new Map();
  for (const [, caller, callee] of report.matchAll(/"(.+)" -> "(.+)";/g)) {
    calls.set(caller, [...(calls.get(caller) ?? []), callee]);
  }
  return {
    inTable: names(/"(.+)" \[style="filled, rounded"\]/g),
    exported: names(/"(.+)" \[style="filled", fillcolor="gray"\]/g),
    /** Zero for an import. Binaryen writes a space in a name as \20. @param {string} name */
    sizeOf: (name) =>
      sizes.get(
        name.replace(/\\(..)/g, (_, hex) =>
          String.fromCharCode(parseInt(hex, 16)),
        ),
      ) ?? 0,
    /** These functions and all that they call. @param {string[]} roots */
    reach(roots) {
      const found = new Set(roots);
      for (const name of found)
        calls.get(name)?.forEach((callee) => found.add(callee));
      return found;
    },
  };
}

/**
 * The functions of each part. A part is named after the scenes that need it: "xylophone-cream".
 * @param {string} file
 * @param {string[]} ids
 */
function divide(file, ids) {
  const { inTable, exported, sizeOf, reach } = callGraph(file);
  // The shell reaches a scene only through the table, by the methods of its trait object.
  const entrances = ids.map((id) => {
    const prefix = new RegExp(`^<?meniscus(\\[\\w+])?::scenes::${id}::`);
    /** @param {string} name */
    const isItsOwn = (name) =>
      prefix.test(name) && sizeOf(name) > SURELY_ITS_OWN_BYTES;
    return inTable.filter((name) => [...reach([name])].some(isItsOwn));
  });
  const common = reach([
    ...exported,
    ...inTable.filter((name) => !entrances.flat().includes(name)),
  ]);
  const needed = entrances.map(reach);
  /** @type {Map<string, string[]>} */
  const parts = new Map();
  for (const name of reach(entrances.flat())) {
    if (common.has(name) || sizeOf(name) === 0) continue;
    const part = ids.filter((_, index) => needed[index].has(name)).join("-");
    parts.set(part, [...(parts.get(part) ?? []), name]);
  }
  /** @param {string[]} names */
  const bytes = (names) => names.reduce((sum, name) => sum + sizeOf(name), 0);
  return [...parts].filter(
    ([part, names]) =>
      ids.includes(part) || bytes(names) >= SMALLEST_SHARED_PART,
  );
}

/** A scene's shaders as the build linked them, from this build and perhaps older ones. @param {string} id */
async function linkedShaders(id) {
  const builds = (await readdir(BUILD_OUTPUTS)).filter((name) =>
    name.startsWith("meniscus-"),
  );
  const texts = [];
  for (const folder of builds.map((build) =>
    path.join(BUILD_OUTPUTS, build, "out", id),
  )) {
    for (const name of await readdir(folder).catch(() => []))
      texts.push(await readFile(path.join(folder, name)));
  }
  return texts;
}

/** What a scene says of itself and its options, where no other says the same. @param {string} id @param {Meniscus.Entry[]} scenes */
function descriptions(id, scenes) {
  const others = JSON.stringify(scenes.filter((scene) => scene.id !== id));
  return scenes
    .filter((scene) => scene.id === id)
    .flatMap((scene) => [scene, ...scene.options])
    .map(({ description }) => description)
    .filter((text) => !others.includes(text))
    .map((text) => Buffer.from(text));
}

/**
 * @param {string} file A module that still has its functions' names.
 * @param {Meniscus.Entry[]} scenes
 * @param {string} scratch A folder to work in.
 */
export async function splitScenes(file, scenes, scratch) {
  const division = divide(
    file,
    scenes.map(({ id }) => id),
  );
  const [manifest, rest, prefix] = ["parts.txt", "rest.wasm", "part-"].map(
    (name) => path.join(scratch, name),
  );
  await writeFile(
    manifest,
    division.map(([part, names]) => [part, ...names, ""].join("\n")).join("\n"),
  );
  binaryen(
    "wasm-split",
    file,
    "--multi-split",
    `--manifest=${manifest}`,
    `--out-prefix=${prefix}`,
    `--output=${rest}`,
  );
  const wasm = await readFile(rest);
  /** @type {Map<string, Buffer>} */
  const parts = new Map();
  for (const [part] of division) {
    const texts = [
      ...(await linkedShaders(part)),
      ...descriptions(part, scenes),
    ];
    const data = texts.flatMap((text) => takeData(wasm, text));
    parts.set(part, withData(await readFile(`${prefix}${part}.wasm`), data));
  }
  return { wasm, parts };
}
