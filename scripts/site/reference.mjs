// Writes docs/options.md and web/properties.d.ts from the option tables of the last build. With --check, only compares.
import { readFile, writeFile } from "node:fs/promises";
import { format } from "prettier";
import { attributeTypes } from "./package.mjs";

/** @param {Meniscus.Spec} spec */
function values(spec) {
  if (spec.kind === "choice")
    return [spec.choices.map((choice) => `\`${choice}\``).join(", "), ""];
  if (spec.kind !== "number")
    return [spec.kind === "color" ? "a colour" : "`true`, `false`", ""];
  return [spec.range, spec.good].map(
    ([low, high]) => `${low} to ${high} ${spec.unit}`,
  );
}

/** @param {Meniscus.Spec[]} specs */
function table(specs) {
  const rows = specs.map((spec) => [
    `\`${spec.name}\``,
    `\`${spec.default}\``,
    ...values(spec),
    spec.description,
  ]);
  return [
    ["Name", "Default", "Values", "Best", "Meaning"],
    Array(5).fill("-"),
    ...rows,
  ]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

/** @param {Meniscus.Entry} scene */
function section({ id, title, options, presets }) {
  const listed = presets.length ? ` Presets: ${presets.join(", ")}.` : "";
  return `## ${title}\n\n\`scene=${id}\`.${listed}\n\n${table(options)}`;
}

/** @type {Meniscus.Entry[]} */
const scenes = JSON.parse(await readFile("target/site/scenes.json", "utf8"));
const page = `# Options

Each option is a [link](links.md) parameter, an attribute of [the element](embedding.md), a key for \`set\`, and a field in the panel. "Best" is the part of the range that the panel marks and that Shuffle draws from.

This page is generated from each scene's option table: \`scripts/build && node scripts/site/reference.mjs\`.

## Every scene

${table(scenes[0].commonOptions)}

${scenes.map(section).join("\n\n")}`;
const files = {
  "docs/options.md": page,
  "web/properties.d.ts": attributeTypes(scenes),
};
for (const [filepath, source] of Object.entries(files)) {
  const text = await format(source, { filepath });
  if (!process.argv.includes("--check")) {
    await writeFile(filepath, text);
  } else if (text !== (await readFile(filepath, "utf8"))) {
    console.error(
      `${filepath} is out of date: run node scripts/site/reference.mjs`,
    );
    process.exit(1);
  }
}
