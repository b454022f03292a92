// What a first visit costs, and the site as a package and in Firefox. These need the optimised build.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { build } from "vite";
import { serve } from "../../benches/peers/harness.mjs";
import { host, pageWith } from "./host.mjs";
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

const BUDGETS = { webgpu: 300_000, webgl2: 1_000_000 };

for (const backend of BACKENDS) {
  for (const [index, { id }] of SCENES.entries()) {
    test(`${backend}: a first visit to ${id} fits its budget, and takes nothing from another origin or scene`, async (t) => {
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
      const isForeign = (url) =>
        !url.startsWith(site.url) ||
        (url.endsWith(".wasm") && !url.includes(id) && !url.includes("_bg"));
      assert.deepEqual(requests.filter(isForeign), []);
      assert.ok(requests.includes(`${site.url}posters/${id}.avif`));
      assert.ok(requests.includes(`${site.url}posters/${id}-small.avif`));
      const bytes = await tab.brotliBytes();
      t.diagnostic(`${bytes} bytes with brotli`);
      assert.ok(bytes <= BUDGETS[backend], `${bytes} bytes`);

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

/** Runs in Firefox, which Playwright cannot drive, and so reports by a request. */
async function smokeTest(ids) {
  const report = { errors: [], scenes: [] };
  addEventListener("error", (event) => report.errors.push(event.message));
  console.error = (message) => report.errors.push(String(message));
  for (const id of ids) {
    const scene = document.createElement("meniscus-scene");
    for (const [name, value] of [
      ["scene", id],
      ["scale", "0.2"],
      ["controls", ""],
    ])
      scene.setAttribute(name, value);
    document.body.replaceChildren(scene);
    try {
      await scene.ready;
      const picture = await createImageBitmap(
        await scene.snapshot({ width: 96, height: 60 }),
      );
      const context = new OffscreenCanvas(96, 60).getContext("2d");
      context.drawImage(picture, 0, 0);
      const shades = new Set(context.getImageData(0, 0, 96, 60).data).size;
      const { still } = await scene.read();
      report.scenes.push({
        id,
        drawn: shades > 50,
        read: typeof still === "boolean",
      });
    } catch (error) {
      report.errors.push(`${id}: ${error.message}`);
    }
  }
  await fetch(`report/${encodeURIComponent(JSON.stringify(report))}`);
}

const hasFirefox = ["firefox-esr", "xvfb-run"].every(
  (name) => spawnSync("which", [name]).status === 0,
);

test(
  "every scene draws in Firefox ESR",
  { skip: !hasFirefox && "needs firefox-esr and xvfb-run", timeout: 300_000 },
  async (t) => {
    const ids = SCENES.map(({ id }) => id);
    let report;
    const reported = new Promise((resolve) => (report = resolve));
    const url = await host(t, {
      files: {
        "smoke.html": pageWith(
          `<body><script type="module">(${smokeTest})(${JSON.stringify(ids)})</script>`,
        ),
      },
      alter: ({ name }) =>
        name.startsWith("report/") &&
        report(JSON.parse(decodeURIComponent(name.slice(7)))),
    });
    const profile = await mkdtemp(path.join(tmpdir(), "meniscus-"));
    // With no name resolved, the browser's own services stay quiet.
    const preferences = [
      "webgl.force-enabled",
      "network.dns.disabled",
      "datareporting.policy.dataSubmissionPolicyBypassNotification",
      "termsofuse.bypassNotification",
    ];
    await writeFile(
      path.join(profile, "user.js"),
      preferences.map((name) => `user_pref("${name}", true);`).join("\n"),
    );
    const command = [
      "--auto-servernum",
      "firefox-esr",
      "--no-remote",
      "--profile",
      profile,
      `${url}smoke.html`,
    ];
    const firefox = spawn("xvfb-run", command, {
      detached: true,
      stdio: "ignore",
    });
    t.after(async () => {
      process.kill(-firefox.pid);
      await once(firefox, "exit");
      await rm(profile, { recursive: true, force: true, maxRetries: 10 });
    });
    assert.deepEqual(await reported, {
      errors: [],
      scenes: ids.map((id) => ({ id, drawn: true, read: true })),
    });
  },
);
