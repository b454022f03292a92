// What a first visit costs, and the site as a package. These need the optimised build.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { build } from "vite";
import { serve } from "../../benches/peers/harness.mjs";
import { watchResources } from "./stubs.mjs";
import {
  assertDrawn,
  BACKENDS,
  DIST,
  openPage,
  openScene,
  SCENES,
  site,
  stub,
  visit,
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

async function temporaryFolder(t) {
  const folder = await mkdtemp(path.join(tmpdir(), "meniscus-"));
  t.after(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

test("npm pack gives a package that type-checks and runs in a Vite project", async (t) => {
  const root = await temporaryFolder(t);
  const run = (command, ...args) =>
    execFileSync(command, args, { cwd: root, encoding: "utf8" }).trim();
  await writeFile(path.join(root, "package.json"), '{ "type": "module" }');
  const archive = run("npm", "pack", "--silent", path.resolve(DIST));
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${archive}`);
  await writeFile(
    path.join(root, "index.html"),
    '<link rel="icon" href="data:,"><script type="module" src="main.ts"></script>',
  );
  await writeFile(
    path.join(root, "main.ts"),
    `import "meniscus";
    const scene = document.createElement("meniscus-scene");
    scene.setAttribute("scene", "metaballs");
    scene.toggleAttribute("controls");
    scene.set({ paused: true, count: 3 });
    document.body.append(scene);
    // @ts-expect-error
    scene.backend satisfies number;`,
  );
  run(
    path.resolve("node_modules/.bin/tsc"),
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "main.ts",
  );
  await build({ root, logLevel: "error", configFile: false });
  const built = await serve(path.join(root, "dist"));
  t.after(built.close);
  const tab = await visit(t, built.url);
  await tab.ready();
  await tab.page.getByRole("button", { name: "Shuffle" }).waitFor();
  assert.equal((await tab.options()).count, 3);
  assertDrawn(await tab.picture());
});
