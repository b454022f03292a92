// What other browsers and screens need, imitated here. `tests/shaders` covers the shaders' own text.
import assert from "node:assert/strict";
import { glob, readFile } from "node:fs/promises";
import { test } from "node:test";
import { manualClock } from "./stubs.mjs";
import { DIST, openScene, site, stub, visit } from "./support.mjs";

/** Keeps each stage of each pipeline, with its source, in `window.stages`. */
function keepStages() {
  const { createShaderModule, createRenderPipeline } = GPUDevice.prototype;
  window.stages = [];
  Object.assign(GPUDevice.prototype, {
    createShaderModule(descriptor) {
      const { code } = descriptor;
      return Object.assign(createShaderModule.call(this, descriptor), { code });
    },
    createRenderPipeline(descriptor) {
      for (const { module, entryPoint, constants } of [
        descriptor.vertex,
        descriptor.fragment,
      ])
        window.stages.push({
          code: module.code,
          entryPoint,
          given: Object.keys(constants ?? {}),
        });
      return createRenderPipeline.call(this, descriptor);
    },
  });
}

/** The constants that a stage is given, and that no function which it calls names. */
function unused({ code, entryPoint, given }) {
  const functions = Object.fromEntries(
    code
      .split(/^(?=(?:fn|struct|const|override|@group) ?\b)/m)
      .map((text) => [/^fn (\w+)/.exec(text)?.[1], text.match(/\w+/g)]),
  );
  const reached = new Set([entryPoint]);
  for (const name of reached)
    if (Object.hasOwn(functions, name))
      functions[name].forEach((word) => reached.add(word));
  return given.filter((name) => !reached.has(name));
}

test("a constant that only another entry point uses is found", () => {
  const code =
    "fn a() { b(); }\noverride ON = true;\nfn b() { ONE; }\nfn c() { ON; }";
  assert.deepEqual(unused({ code, entryPoint: "a", given: ["ON", "ONE"] }), [
    "ON",
  ]);
});

for (const query of [
  "scene=bench",
  "scene=metaballs&count=19",
  "scene=xylophone",
  "scene=cream",
]) {
  test(`${query}: no stage is given a constant that it does not use, which Safari 26 needs`, async (t) => {
    const { page } = await openScene(t, query, {
      backend: "webgpu",
      blind: true,
      prepare: stub(keepStages),
    });
    const stages = await page.evaluate(() => window.stages);
    assert.ok(stages.length > 2);
    assert.deepEqual(stages.flatMap(unused), []);
  });
}

test("WebGL2 is told to take flat values from the first vertex, where it offers to", async (t) => {
  const prepare = stub(() => {
    const GL = WebGL2RenderingContext.prototype;
    const { getExtension } = GL;
    const extension = {
      FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d,
      provokingVertexWEBGL: (convention) => (window.convention = convention),
    };
    GL.getExtension = function (name) {
      return name === "WEBGL_provoking_vertex"
        ? extension
        : getExtension.call(this, name);
    };
  });
  const { page } = await openScene(t, "scene=metaballs", {
    backend: "webgl2",
    blind: true,
    prepare,
  });
  assert.equal(await page.evaluate(() => window.convention), 0x8e4d);
});

test("on a screen held to 30 Hz a cheap scene keeps its full size", async (t) => {
  const { page, run } = await visit(
    t,
    `${site.url}?scene=metaballs&view=full`,
    {
      size: "100x60",
      prepare: stub(manualClock),
    },
  );
  await run((scene) => window.start(scene));
  const widths = await page.locator("canvas").evaluate(async (canvas) => {
    const widths = new Set();
    for (let frame = 0; frame < 120; frame++) {
      await window.advance(1, 1 / 30);
      widths.add(canvas.width);
    }
    return [...widths];
  });
  assert.deepEqual(widths, [100]);
});

/** What one of the oldest browsers that the site is built for lacks, each with an example. */
const TOO_NEW = new Map([
  [/\.aria[A-Z]/, "button.ariaExpanded"],
  [/color-mix\(/, "color-mix(in srgb, red, blue)"],
  [/:has\(/, "section:has(dl)"],
  [/loadingdone/, 'fonts.addEventListener("loadingdone")'],
]);

const unguarded = async (file) =>
  (await readFile(file, "utf8")).replace(/@supports.*?\}\}/g, "");

test("the built site uses nothing that an older browser lacks", async () => {
  const files = await Array.fromAsync(glob(`${DIST}/*.{js,css}`));
  assert.ok(files.length > 5);
  for (const [pattern, example] of TOO_NEW) {
    assert.match(example, pattern);
    for (const file of files)
      assert.ok(!pattern.test(await unguarded(file)), `${file} has ${pattern}`);
  }
});
