// The packed package, in small apps outside the checkout.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  mkdir,
  mkdtemp,
  readFile,
  rm,
  symlink,
  writeFile,
} from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { svelte } from "@sveltejs/vite-plugin-svelte";
import { build, createServer } from "vite";
import { serve } from "../../benches/peers/harness.mjs";
import { watchResources } from "./stubs.mjs";
import {
  assertDrawn,
  meanDifference,
  SCENES,
  stub,
  visit,
} from "./support.mjs";

const folder = await mkdtemp(path.join(tmpdir(), "meniscus-"));
after(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));

/** What it prints. It must succeed. */
function run(cwd, command, ...args) {
  const { status, stdout, stderr } = spawnSync(command, args, {
    cwd,
    encoding: "utf8",
  });
  assert.equal(status, 0, stdout + stderr);
  return stdout.trim();
}
const tool = (name) => path.resolve("node_modules/.bin", name);

async function pack(source) {
  const out = await mkdtemp(path.join(folder, "packed-"));
  const flags = ["--silent", "--ignore-scripts", "--pack-destination", out];
  return path.join(
    out,
    String(execFileSync("npm", ["pack", ...flags, source])).trim(),
  );
}
const archive = await pack(".");

/** A project with the package installed. Its other dependencies are the checkout's. */
async function project(dependencies, files) {
  const root = await mkdtemp(path.join(folder, "app-"));
  await writeFile(path.join(root, "package.json"), '{ "type": "module" }');
  run(root, "npm", "install", "--offline", "--no-audit", "--no-fund", archive);
  for (const name of dependencies) {
    const link = path.join(root, "node_modules", name);
    await mkdir(path.dirname(link), { recursive: true });
    await symlink(path.resolve("node_modules", name), link);
  }
  for (const [name, text] of Object.entries(files))
    await writeFile(path.join(root, name), text);
  return root;
}

const page = (script, markup = "") =>
  `<!doctype html><link rel="icon" href="data:,"><div id="app">${markup}</div><script type="module" src="${script}"></script>`;

async function built(t, root, plugins = []) {
  await build({ root, plugins, logLevel: "error", configFile: false });
  const { url, close } = await serve(path.join(root, "dist"));
  t.after(close);
  return url;
}

/** Each app shows two paused blobs, has buttons for more and to unmount, and counts `change` events. */
async function exercise(t, url) {
  const tab = await visit(t, url, {
    size: "240x200",
    prepare: stub(watchResources),
  });
  const { page } = tab;
  const press = (name) => page.getByRole("button", { name }).click();
  await page.waitForFunction(() => customElements.get("meniscus-scene"));
  await tab.ready();
  const before = await tab.picture();
  assertDrawn(before);
  assert.equal((await tab.options()).count, 2);

  await press("More");
  await page.getByText("1 changes").waitFor();
  await tab.settle();
  assert.equal((await tab.options()).count, 7);
  assert.ok(meanDifference(before, await tab.picture()) > 1);

  const use = [];
  for (let round = 0; round < 20; round++) {
    await tab.run(
      (scene) => void (window.gone ??= []).push(new WeakRef(scene)),
    );
    await press("Toggle");
    await page.locator("meniscus-scene").waitFor({ state: "detached" });
    await press("Toggle");
    use.push(
      await tab.run(async (scene) => {
        await scene.ready;
        // Waits for the GPU, whose backlog would otherwise count as growth.
        await scene.snapshot({ width: 4 });
        return [
          window.gpu.live.size,
          window.gpu.memories.at(-1).buffer.byteLength,
        ];
      }),
    );
  }
  const [early, late] = [use[2], use.at(-1)];
  assert.ok(
    late[0] <= early[0] + 10 && late[1] <= early[1] + 2 ** 18,
    `${early} grew to ${late}`,
  );
  assertDrawn(await tab.picture());
  await press("Toggle");
  await page.waitForFunction(() => window.gpu.open() === 0);
  let kept = Infinity;
  // A task that is still queued can hold the last one for a moment.
  for (let tries = 0; kept > 0 && tries < 20; tries++) {
    await tab.step();
    await page.requestGC();
    kept = await page.evaluate(
      () => window.gone.filter((scene) => scene.deref()).length,
    );
  }
  assert.equal(kept, 0, "unmounted elements are still held");
}

test("React renders it on a server, checks its props' types, and takes it over in the browser", async (t) => {
  const root = await project(["react", "react-dom", "@types/react"], {
    "App.tsx": `import "meniscus";
      import { useState } from "react";
      export default function App() {
        const [count, setCount] = useState(2);
        const [shown, setShown] = useState(true);
        const [changes, setChanges] = useState(0);
        return <>
          <button onClick={() => setCount(7)}>More</button>
          <button onClick={() => setShown(!shown)}>Toggle</button>
          <p>{changes} changes</p>
          {shown && <meniscus-scene scene="metaballs" backend="webgl2" paused controls={false}
            count={count} onchange={() => setChanges(changes + 1)} />}
        </>;
      }
      // @ts-expect-error
      export const misspelt = <meniscus-scene scene="metabals" />;
      // @ts-expect-error
      export const mistyped = <meniscus-scene count="many" />;`,
    "server.jsx": `import { renderToString } from "react-dom/server";
      import App from "./App.tsx";
      console.log(renderToString(<App />));`,
    "client.jsx": `import { hydrateRoot } from "react-dom/client";
      import App from "./App.tsx";
      hydrateRoot(document.querySelector("#app"), <App />);`,
  });
  run(
    root,
    tool("tsc"),
    ..."--noEmit --strict --module nodenext --jsx react-jsx App.tsx".split(" "),
  );
  await build({
    root,
    logLevel: "error",
    configFile: false,
    build: { ssr: "server.jsx", outDir: "server" },
  });
  const markup = run(root, "node", "server/server.js");
  assert.match(markup, /<meniscus-scene scene="metaballs" [^>]*count="2"/);
  await writeFile(path.join(root, "index.html"), page("client.jsx", markup));
  await exercise(t, await built(t, root));
});

test("Vue runs it on Vite's development server, with no configuration", async (t) => {
  const root = await project(["vue"], {
    "index.html": page("main.js"),
    "main.js": `import "meniscus";
      import { createApp, h, ref } from "vue";
      const [count, shown, changes] = [ref(2), ref(true), ref(0)];
      createApp(() => [
        h("button", { onClick: () => (count.value = 7) }, "More"),
        h("button", { onClick: () => (shown.value = !shown.value) }, "Toggle"),
        h("p", changes.value + " changes"),
        shown.value && h("meniscus-scene", {
          scene: "metaballs", paused: "", count: count.value, onChange: () => changes.value++,
        }),
      ]).mount("#app");`,
  });
  const server = await createServer({
    root,
    logLevel: "error",
    configFile: false,
    server: { host: "127.0.0.1", port: 0 },
  });
  t.after(() => server.close());
  await exercise(t, (await server.listen()).resolvedUrls.local[0]);
});

test("Svelte runs it in a build", async (t) => {
  const root = await project(["svelte"], {
    "index.html": page("main.js"),
    "main.js": `import { mount } from "svelte";
      import App from "./App.svelte";
      mount(App, { target: document.querySelector("#app") });`,
    "App.svelte": `<script>
        import "meniscus";
        let [count, shown, changes] = $state([2, true, 0]);
      </script>
      <button onclick={() => (count = 7)}>More</button>
      <button onclick={() => (shown = !shown)}>Toggle</button>
      <p>{changes} changes</p>
      {#if shown}
        <meniscus-scene scene="metaballs" paused {count} onchange={() => changes++}></meniscus-scene>
      {/if}`,
  });
  await exercise(t, await built(t, root, [svelte({ configFile: false })]));
});

test("Node imports and requires it, and its types need no React", async () => {
  const root = await project([], {
    "main.ts": `import "meniscus";
      const scene = document.createElement("meniscus-scene");
      scene.count = 3;
      // @ts-expect-error
      scene.backend = "vulkan";`,
  });
  run(
    root,
    tool("tsc"),
    ..."--noEmit --strict --module nodenext main.ts".split(" "),
  );
  for (const load of ['await import("meniscus")', 'require("meniscus")'])
    assert.equal(
      run(root, "node", "-e", `console.log(typeof (${load}).MeniscusScene)`),
      "function",
    );

  const read = (name) =>
    readFile(path.join(root, "node_modules/meniscus", name), "utf8");
  assert.match(await read("README.md"), /^# Meniscus/);
  const { customElements } = JSON.parse(await read("package.json"));
  const [element] = JSON.parse(await read(customElements)).modules[0]
    .declarations;
  const listed = new Set(element.attributes.map(({ name }) => name));
  for (const { name } of SCENES.flatMap(({ options }) => options))
    assert.ok(listed.has(name), name);
});

for (const source of [".", "./dist"]) {
  test(`publint and attw find nothing wrong with npm pack ${source}`, async () => {
    const packed = await pack(source);
    assert.match(run(folder, tool("publint"), "--strict", packed), /All good/);
    assert.match(run(folder, tool("attw"), packed), /No problems found/);
  });
}
