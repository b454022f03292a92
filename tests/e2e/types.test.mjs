// The package's types, as a page written in TypeScript meets them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempDisposable, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";

const RIGHT = [
  `scene.act("undo")`,
  `scene.act("share", {})`,
  `scene.act("add")`,
  `scene.act("add", { reagent: "HCl", molarity: "0,1 M", ml: 2 })`,
  `scene.act("dispense", { drops: 1, held: true })`,
  `scene.act("look", { target: [0, 10, 0] })`,
  `(await scene.read()).vessels[0].pH?.toFixed(1)`,
];
const WRONG = [
  `scene.act("pourinto", { vessel: "flask", ml: 1 })`,
  `scene.act("pourInto", { vesel: "flask", ml: 1 })`,
  `scene.act("pourInto", { vessel: "flask" })`,
  `scene.act("add", { reagent: "HCl", molarty: 1, ml: 2 })`,
  `scene.act("look", { yawn: 3 })`,
  `scene.act("fill")`,
  `scene.act("fill", { ml: true })`,
  `scene.act("empty", { ml: 1 })`,
  `(await scene.read()).vessels[0].ph`,
];

test("a misspelt action, argument or reading fails tsc, and a right one passes", async () => {
  await using folder = await mkdtempDisposable(path.join(tmpdir(), "types-"));
  const module = path.resolve(process.env.DIST ?? "dist", "meniscus.js");
  const lines = [
    `import type { MeniscusScene } from ${JSON.stringify(module)}; declare const scene: MeniscusScene`,
    ...RIGHT,
    ...WRONG,
  ];
  await writeFile(path.join(folder.path, "page.mts"), lines.join(";\n"));
  const { stdout } = spawnSync(
    path.resolve("node_modules/.bin/tsc"),
    ["--noEmit", "--strict", "--module", "nodenext", "page.mts"],
    { cwd: folder.path, encoding: "utf8" },
  );
  const failing = [...stdout.matchAll(/^(\S+)\((\d+),/gm)].map(
    ([, file, line]) => (file === "page.mts" ? lines[line - 1] : file),
  );
  assert.deepEqual([...new Set(failing)], WRONG, stdout);
});
