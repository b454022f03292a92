// What a first visit costs. These need the optimised build.
import assert from "node:assert/strict";
import { test } from "node:test";
import { watchResources } from "./stubs.mjs";
import {
  BACKENDS,
  openPage,
  openScene,
  SCENES,
  site,
  stub,
} from "./support.mjs";

const budget = (backend, id) =>
  backend === "webgl2" ? 1_100_000 : id === "bench" ? 500_000 : 300_000;

for (const backend of BACKENDS) {
  for (const [index, { id }] of SCENES.entries()) {
    test(`${backend}: a first visit to ${id} fits its budget, and takes one bundle and nothing from another origin`, async (t) => {
      const requests = [];
      async function prepare(page) {
        page.on("request", (request) => requests.push(request.url()));
        await page.addInitScript(watchResources);
        if (backend === "webgl2")
          await page.addInitScript(
            () => (GPU.prototype.requestAdapter = async () => null),
          );
      }
      const url = `${site.url}?scale=0.05${index ? `&scene=${id}` : ""}`;
      const tab = await openPage(t, url, {
        size: "700x400",
        blind: true,
        prepare,
      });
      await tab.page.getByRole("button", { name: "Copy link" }).waitFor();
      await tab.page.waitForLoadState("networkidle");
      assert.equal((await tab.surface()).api, backend);
      const isForeign = (url) => !url.startsWith(site.url);
      assert.deepEqual(requests.filter(isForeign), []);
      assert.equal(requests.filter((url) => url.endsWith(".wasm")).length, 1);
      assert.ok(requests.includes(`${site.url}posters/${id}.avif`));
      assert.ok(requests.includes(`${site.url}posters/${id}-small.avif`));
      const bytes = await tab.brotliBytes();
      t.diagnostic(`${bytes} bytes with brotli`);
      assert.ok(bytes <= budget(backend, id), `${bytes} bytes`);

      // Another scene's pipelines were not built with this one's.
      const pipelines = () => tab.page.evaluate(() => window.gpu.pipelines);
      await tab.set({ paused: true });
      await tab.settle();
      const before = await pipelines();
      await tab.page
        .getByRole("navigation")
        .getByRole("link")
        .nth(index === 1 ? 2 : 1)
        .press("Enter");
      while ((await pipelines()) === before) await tab.step();
    });
  }
}

for (const backend of BACKENDS) {
  for (const { id } of SCENES) {
    test(`${backend}: playing with ${id} builds no pipeline once the poster has gone`, async (t) => {
      const tab = await openScene(t, `scene=${id}&tube-5=14`, {
        backend,
        size: "160x100",
        blind: true,
        prepare: stub(watchResources),
      });
      const { mouse, keyboard } = tab.page;
      const pipelines = () => tab.page.evaluate(() => window.gpu.pipelines);
      const before = await pipelines();
      await mouse.move(60, 90);
      await mouse.down();
      for (const x of [70, 80, 90])
        await mouse.move(x, 80).then(() => tab.step());
      await mouse.up();
      await keyboard.press("ArrowRight");
      await tab.step();
      if (id === "bench") {
        await tab.settle();
        await tab.act("pick", { vessel: "flask" });
        await tab.act("holdOver", { vessel: "tube-5" });
        await tab.act("tilt", { degrees: 135 });
        for (let frames = 0; !(await tab.read()).onBenchMl; frames += 4) {
          assert.ok(frames < 400, "nothing was spilt");
          await tab.step(4);
        }
      }
      assert.equal(await pipelines(), before);
    });
  }
}
