import assert from "node:assert/strict";
import { test } from "node:test";
import { watchResources } from "./stubs.mjs";
import {
  assertAlike,
  assertDrawn,
  BACKENDS,
  meanDifference,
  openScene,
  SCENES,
  site,
  stub,
  visit,
} from "./support.mjs";

const SIZE = [192, 120];

for (const { id } of SCENES) {
  test(`${id}: both back ends show the same picture, which is the snapshot, and then rest`, async (t) => {
    const pictures = [];
    for (const backend of ["webgpu", "webgl2"]) {
      const tab = await openScene(t, `scene=${id}&paused=true`, {
        backend,
        size: SIZE.join("x"),
      });
      await tab.settle();
      const picture = await tab.picture();
      assertDrawn(picture);
      assert.deepEqual(
        (await tab.step(3)).map((frame) => frame.drew),
        [false, false, false],
      );
      assertAlike(picture, await tab.snapshot(...SIZE), 1);
      pictures.push(picture);
    }
    const difference = meanDifference(...pictures);
    t.diagnostic(`mean difference ${difference.toFixed(3)} of 255`);
    assert.ok(difference < 1);
  });
}

for (const backend of BACKENDS) {
  test(`${backend}: a colour reaches the screen unchanged, and a transparent one shows the page`, async (t) => {
    const tab = await openScene(t, "scene=metaballs&paused=true&zoom=0.25", {
      backend,
    });
    await tab.page.addStyleTag({ content: "html { background: magenta }" });
    await tab.settle();
    assert.deepEqual((await tab.picture()).at(2, 2), [6, 6, 15, 255]);
    await tab.set({ background: "transparent" });
    await tab.settle();
    assert.deepEqual((await tab.picture()).at(2, 2), [255, 0, 255, 255]);
  });

  test(`${backend}: a snapshot of many bands is the canvas's picture, and wasm memory does not hold it`, async (t) => {
    const tab = await openScene(t, "scene=metaballs&paused", {
      backend,
      size: "1280x720",
      prepare: stub(watchResources),
    });
    const held = () =>
      tab.page.evaluate(() => window.gpu.memories[0].buffer.byteLength);
    const before = await held();
    const [small, large] = await Promise.all([
      tab.snapshot(1280, 720),
      tab.snapshot(2560, 1440),
    ]);
    assertAlike(small, await tab.picture(), 0.1);
    assert.ok((await held()) - before < large.data.length / 2);
  });

  test(`${backend}: a canvas over the texture limit draws at a capped size`, async (t) => {
    const prepare = stub(() => {
      const GL = WebGL2RenderingContext.prototype;
      const { getParameter } = GL;
      GL.getParameter = function (name) {
        return name === GL.MAX_TEXTURE_SIZE
          ? 2048
          : getParameter.call(this, name);
      };
      Object.defineProperty(
        GPUSupportedLimits.prototype,
        "maxTextureDimension2D",
        { get: () => 2048 },
      );
    });
    const url = `${site.url}?scene=metaballs&paused&zoom=0.25&view=full&backend=${backend}`;
    // The element is 4K in a small window, which spares the compositor.
    const tab = await visit(t, url, { prepare, deviceScaleFactor: 3 });
    await tab.ready();
    await tab.run(
      (scene) => (scene.style.cssText = "width: 3840px; height: 2160px"),
    );
    await tab.page.locator('canvas[width="2048"][height="1152"]').waitFor();
    await assert.rejects(
      tab.snapshot(3840, 2160),
      /width must be from 1 to 2048/,
    );
  });
}

const UNUSABLE = {
  "has no adapter": () => (GPU.prototype.requestAdapter = async () => null),
  throws: () =>
    (GPU.prototype.requestAdapter = () => {
      throw new Error("no");
    }),
  "never answers": () =>
    (GPU.prototype.requestAdapter = () => new Promise(() => {})),
  "refuses a device": () =>
    (GPUAdapter.prototype.requestDevice = () =>
      Promise.reject(new Error("no"))),
  "refuses the canvas": () =>
    (GPUCanvasContext.prototype.configure = () => {
      throw new Error("no");
    }),
  "loses every device at its first frame": () => {
    GPUDevice.prototype.createCommandEncoder = new Proxy(
      GPUDevice.prototype.createCommandEncoder,
      {
        apply: (create, device, args) => (
          device.destroy(),
          create.apply(device, args)
        ),
      },
    );
  },
};

for (const [fault, script] of Object.entries(UNUSABLE)) {
  test(`WebGL2 takes over when WebGPU ${fault}`, async (t) => {
    const tab = await visit(t, `${site.url}?scene=metaballs&count=3&paused`, {
      prepare: stub(script),
    });
    await tab.page.getByText("On WebGL2").waitFor();
    await tab.settle();
    assert.equal((await tab.options()).count, 3);
    assertDrawn(await tab.picture());
  });
}

test("WebGPU is chosen where it works", async (t) => {
  const tab = await visit(
    t,
    `${site.url}?scene=metaballs&paused&backend=vulkan`,
  );
  await tab.page.getByText("backend is webgpu or webgl2").waitFor();
  await tab.page.getByText("On WebGPU").waitFor();
});

test("with no GPU interface, the poster stays and the page says why", async (t) => {
  const prepare = stub(() => {
    delete Navigator.prototype.gpu;
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  const tab = await visit(t, `${site.url}?view=full`, { prepare });
  await assert.rejects(tab.ready(), /needs WebGPU or WebGL2/);
  assert.match(
    await tab.page.getByRole("alert").innerText(),
    /needs WebGPU or WebGL2/,
  );
  await tab.page.addStyleTag({
    content: "meniscus-scene::part(failure) { display: none }",
  });
  await tab.page.locator(".poster img").evaluate((poster) => poster.decode());
  assertDrawn(await tab.picture());
});

const FLOAT_FILTERING = ["OES_texture_float_linear", "EXT_float_blend"];
const FLOAT_TARGETS = ["EXT_color_buffer_float", "EXT_color_buffer_half_float"];

for (const { id } of SCENES) {
  test(`${id}: a phone without float textures shows much the same picture`, async (t) => {
    const pictures = [];
    for (const hidden of [
      [],
      FLOAT_FILTERING,
      [...FLOAT_FILTERING, ...FLOAT_TARGETS],
    ]) {
      const prepare = stub((hidden) => {
        const GL = WebGL2RenderingContext.prototype;
        const { getExtension, getSupportedExtensions } = GL;
        GL.getExtension = function (name) {
          return hidden.includes(name) ? null : getExtension.call(this, name);
        };
        GL.getSupportedExtensions = function () {
          return getSupportedExtensions
            .call(this)
            .filter((name) => !hidden.includes(name));
        };
      }, hidden);
      const tab = await openScene(t, `scene=${id}&paused`, {
        backend: "webgl2",
        size: "32x20",
        prepare,
      });
      pictures.push(await tab.snapshot(96, 60));
    }
    assert.equal(meanDifference(pictures[0], pictures[1]), 0);
    assertAlike(pictures[0], pictures[2], 2);
  });
}
