// The files that make the built site a package: its manifests, and the types of its attributes.
import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";

/** @typedef {{ name: string, type: string, description: string }} Attribute */

/** @param {string[]} words */
const oneOf = (words) => words.map((word) => JSON.stringify(word)).join(" | ");

/** @param {string} name */
const camel = (name) =>
  name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

/** @param {Meniscus.Spec} spec */
function typeOf(spec) {
  if (spec.kind === "choice") return oneOf(spec.choices);
  return {
    number: "number | `${number}`",
    color: "string",
    switch: 'boolean | "" | `${boolean}`',
  }[spec.kind];
}

/** Scenes that share a name share an attribute. @param {Meniscus.Entry[]} scenes @returns {Attribute[]} */
function attributesOf(scenes) {
  const rows = [
    ["scene", oneOf(scenes.map(({ id }) => id)), "Which scene it shows."],
    [
      "query",
      "string",
      "Everything after a link's `?`. Other attributes override it.",
    ],
    [
      "backend",
      '"webgpu" | "webgl2"',
      "Forces a back end. It reads as the one in use.",
    ],
    ["controls", 'boolean | "" | "folded" | `${boolean}`', "Adds the panel."],
    ["poster", "string", "The URL of a picture to show until the first frame."],
    ["image", "string", "metaballs: The URL of a picture behind the blobs."],
    ["site", "string", "The page that `link()` points to."],
    [
      "preset",
      "string",
      `A look, which other options override: ${scenes.flatMap(({ presets }) => presets).join(", ")}.`,
    ],
    ...scenes[0].commonOptions.map((spec) => [
      spec.name,
      typeOf(spec),
      spec.description,
    ]),
    ...scenes.flatMap(({ id, options, parameters }) => [
      ...options.map((spec) => [
        spec.name,
        typeOf(spec),
        `${id}: ${spec.description}`,
      ]),
      ...parameters.map((name) => [
        name,
        "string | number | boolean",
        `${id}: as in a link.`,
      ]),
    ]),
  ];
  return [...Map.groupBy(rows, ([name]) => name)].map(([name, same]) => ({
    name,
    type: [...new Set(same.map((row) => row[1]))].join(" | "),
    description: same.map((row) => row[2]).join(" "),
  }));
}

/** The text of `properties.d.ts`. @param {Meniscus.Entry[]} scenes */
export function attributeTypes(scenes) {
  const attributes = attributesOf(scenes);
  const members = attributes.map(
    ({ name, type, description }) =>
      `/** ${description} */\n"${name}": ${type} | undefined;`,
  );
  const aliases = attributes
    .filter(({ name }) => name.includes("-"))
    .map(({ name }) => `${camel(name)}: Attributes["${name}"];`);
  return `// Generated from the option tables by \`scripts/site/reference.mjs\`.

export interface Attributes {
${members.join("\n")}
}

/** Those whose attributes have hyphens also go by these names. */
export interface Properties {
${aliases.join("\n")}
}`;
}

/** In the custom elements manifest's schema 2.1. @param {Meniscus.Entry[]} scenes */
function elementManifest(scenes) {
  const attributes = attributesOf(scenes).map(
    ({ name, type, description }) => ({
      name,
      fieldName: camel(name),
      type: { text: type },
      description,
    }),
  );
  const declaration = { name: "MeniscusScene", module: "meniscus.js" };
  const element = {
    kind: "class",
    name: declaration.name,
    customElement: true,
    tagName: "meniscus-scene",
    attributes,
    members: [
      ...attributes.map(({ name, fieldName, ...rest }) => ({
        kind: "field",
        name: fieldName,
        attribute: name,
        ...rest,
      })),
      ...["ready", "options"].map((name) => ({
        kind: "field",
        name,
        readonly: true,
      })),
      ...["set", "act", "read", "link", "snapshot", "record", "notify"].map(
        (name) => ({
          kind: "method",
          name,
        }),
      ),
    ],
    events: Object.entries({
      change: "Event",
      error: "ErrorEvent",
      fullview: "Event",
    }).map(([name, text]) => ({ name, type: { text } })),
    cssParts: ["scene", "surface", "panel", "sound", "hint", "failure"].map(
      (name) => ({ name }),
    ),
  };
  const exports = [
    { kind: "js", name: declaration.name, declaration },
    { kind: "custom-element-definition", name: element.tagName, declaration },
  ];
  return {
    schemaVersion: "2.1.0",
    modules: [
      {
        kind: "javascript-module",
        path: declaration.module,
        declarations: [element],
        exports,
      },
    ],
  };
}

/** `out` gets the repository's own manifest, as seen from inside `dist`. @param {string} out @param {Meniscus.Entry[]} scenes */
export async function writePackage(out, scenes) {
  const manifest = JSON.parse(
    (await readFile("package.json", "utf8")).replaceAll("dist/", ""),
  );
  for (const field of [
    "files",
    "scripts",
    "imports",
    "devDependencies",
    "allowScripts",
  ])
    delete manifest[field];
  const files = {
    "package.json": JSON.stringify(manifest, null, 2),
    "custom-elements.json": JSON.stringify(elementManifest(scenes)),
    "meniscus.cjs": 'module.exports = require("./meniscus.js");',
    "meniscus.d.cts": 'export * from "./meniscus.js";',
    "README.md": await readFile("docs/package.md", "utf8"),
  };
  for (const [name, text] of Object.entries(files))
    await writeFile(path.join(out, name), text);
}
