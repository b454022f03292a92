// Turns what Trunk has built into the finished site. Trunk runs it after each build.
//
// Everything that differs from scene to scene comes from the wasm's own catalogue
// and from each scene's `about.html`, so nothing here names a scene.
import { existsSync } from "node:fs";
import { cp, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { build, transform } from "esbuild";
import { writeCatalogue } from "./catalogue.mjs";
import { escape } from "./escape.mjs";
import { writeGenerated } from "./generated.mjs";
import { writeWorker } from "./offline.mjs";
import { writePackage } from "./package.mjs";

const out = process.env.TRUNK_STAGING_DIR ?? "dist";
/** Where the site will be served, with a closing slash. Link previews need it to find their image. */
const siteUrl = process.env.SITE_URL ?? "";
const TARGET = ["chrome109", "firefox115", "safari16.4"];

/** @param {Meniscus.Entry} scene */
function tab({ id, title, hint, keys }) {
  const small = `posters/${id}-small.avif`;
  const picture = existsSync(`web/${small}`)
    ? `<img src="${small}" alt="" loading="lazy">`
    : "";
  const data = `data-scene="${id}" data-title="${escape(title)}" data-hint="${escape(hint)}" data-keys="${escape(keys)}"`;
  return `<a href="?scene=${id}" ${data}>${picture}${escape(title)}</a>`;
}

/** @param {Meniscus.Entry} scene */
async function article({ id }) {
  const file = `src/scenes/${id}/about.html`;
  if (!existsSync(file)) return "";
  const sections = await readFile(file, "utf8");
  return `<article data-scene="${id}" hidden><h2>How it works</h2>${sections}</article>`;
}

/** @param {Meniscus.Entry[]} scenes @param {string[]} modules What the page's script imports at once. */
async function writePage(scenes, modules) {
  const file = path.join(out, "index.html");
  /** @type {Record<string, string>} */
  const parts = {
    site: escape(siteUrl),
    navigation: scenes.map(tab).join(""),
    articles: (await Promise.all(scenes.map(article))).join(""),
  };
  const preloads = modules.map(
    (name) => `<link rel="modulepreload" href="${name}">`,
  );
  const page = (await readFile(file, "utf8"))
    .replace(/<!--.*?-->/gs, "")
    .replace(/\{\{(site|navigation|articles)\}\}/g, (_, name) => parts[name])
    .replace("<script", `${preloads.join("")}<script`)
    .replace(/^\s+/gm, "");
  await writeFile(file, page);
}

/**
 * A host page may make a `rem` any size, such as 10 px. The element's stays from 16 to 32 px.
 * @param {string} css
 */
const boundRems = (css) =>
  css.replace(/-?[\d.]+rem\b/g, (length) => {
    const [least, most] = [16, 32]
      .map((px) => px * parseFloat(length))
      .sort((a, b) => a - b);
    return `clamp(${least}px,${length},${most}px)`;
  });

/** Lets a module import a style sheet as text, for a shadow root. @type {import("esbuild").Plugin} */
const cssAsText = {
  name: "css-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async (file) => {
      const options = {
        bundle: true,
        minify: true,
        write: false,
        target: TARGET,
      };
      const { outputFiles = [] } = await build({
        entryPoints: [file.path],
        ...options,
      });
      return { contents: boundRems(outputFiles[0].text), loader: "text" };
    });
  },
};

/** Gives the names of the files that `page.js` imports at once. */
async function writeScripts() {
  const common = {
    bundle: true,
    minify: true,
    outdir: out,
    target: TARGET,
    charset: /** @type {const} */ ("utf8"),
  };
  const { metafile } = await build({
    ...common,
    metafile: true,
    entryPoints: {
      meniscus: "web/index.js",
      page: "web/page.js",
      check: "web/check/index.js",
      lessons: "web/classroom/catalogue.js",
      mark: "web/classroom/mark.js",
    },
    format: "esm",
    splitting: true,
    chunkNames: "part-[hash]",
    plugins: [cssAsText],
  });
  await build({
    ...common,
    entryPoints: {
      site: "web/site.css",
      check: "web/check/check.css",
      classroom: "web/classroom/pages.css",
    },
    external: ["*.svg"],
  });
  const worklet = await readFile("web/audio-worklet.js", "utf8");
  const { code } = await transform(worklet, { minify: true, format: "esm" });
  await writeFile(path.join(out, "audio-worklet.js"), code);
  return Object.values(metafile.outputs)
    .filter(({ entryPoint }) => entryPoint === "web/page.js")
    .flatMap(({ imports }) => imports.map((file) => path.basename(file.path)));
}

const scenes = await writeGenerated(out);
await writePage(scenes, await writeScripts());
await writePackage(out, scenes);
const COPIED = [
  "LICENSE",
  "docs/example.html",
  "docs/example.css",
  "web/properties.d.ts",
  "web/jsx.d.ts",
  "web/check/check.html",
  "web/classroom/mark.html",
  "web/classroom/pictures",
  "web/golden",
  "web/icon.svg",
  "web/meniscus.d.ts",
  "web/posters",
  "web/preview.jpg",
  "web/scenes.d.ts",
];
for (const file of COPIED.filter(existsSync)) {
  await cp(file, path.join(out, path.basename(file)), { recursive: true });
}
await writeCatalogue(out);
await writeWorker(out, TARGET);
