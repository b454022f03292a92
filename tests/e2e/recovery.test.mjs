// Lost devices, panics, and hosts that serve the wrong thing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { host } from "./host.mjs";
import { watchResources } from "./stubs.mjs";
import {
  assertDrawn,
  BACKENDS,
  assertAlike,
  meanDifference,
  site,
  stub,
  visit,
} from "./support.mjs";

const STILL = "?scene=metaballs&paused&view=full&scale=1";

for (const backend of BACKENDS) {
  test(`${backend}: a device lost in a drag comes back with the scene's state`, async (t) => {
    const url = `${site.url}?scene=bench&view=full&scale=0.5&backend=${backend}`;
    // With reduced motion there is no slosh to wait out.
    const screen = { size: "200x120", reducedMotion: "reduce" };
    const tab = await visit(t, url, {
      ...screen,
      prepare: stub(watchResources),
    });
    await tab.ready();
    await tab.act("pick", { vessel: "beaker" });
    await tab.act("fill", { ml: 12 });
    const { mouse } = tab.page;
    await mouse.move(150, 10);
    await mouse.down();
    await mouse.move(160, 12);
    const before = await tab.link();
    await tab.page.evaluate(() => window.gpu.lose());
    await mouse.move(180, 14);
    await mouse.up();
    await tab.page.waitForFunction(() => window.gpu.open() === 1);
    const { vessels } = await tab.settle(2000);
    assert.ok(
      Math.abs(vessels.find(({ id }) => id === "beaker").ml - 12) < 0.01,
    );
    assert.notEqual(await tab.link(), before, "the drag went on");
    assert.equal(await tab.run((scene) => scene.backend), backend);

    const fresh = await visit(
      t,
      `${await tab.link()}&scale=0.5&backend=${backend}`,
      screen,
    );
    await fresh.ready();
    await fresh.settle();
    assertAlike(await tab.picture(), await fresh.picture(), 1);
  });

  test(`${backend}: a device lost while the first shader compiles is replaced`, async (t) => {
    async function prepare(page) {
      await page.addInitScript(watchResources);
      await page.addInitScript(() => {
        for (const [type, name] of [
          [GPUDevice, "createShaderModule"],
          [WebGL2RenderingContext, "createShader"],
        ]) {
          const create = type.prototype[name];
          type.prototype[name] = function (...args) {
            type.prototype[name] = create;
            window.gpu.lose();
            window.wasLost = true;
            return create.apply(this, args);
          };
        }
      });
    }
    // wgpu panics on a lost WebGL context, and a new instance takes over.
    const tab = await visit(t, `${site.url}${STILL}&backend=${backend}`, {
      prepare,
      allow: /panicked/,
    });
    await tab.page.waitForFunction(
      () =>
        window.wasLost && window.gpu.pipelines > 0 && window.gpu.open() === 1,
    );
    await tab.ready();
    await tab.settle();
    assertDrawn(await tab.picture());
  });

  test(`${backend}: a panic shows a message, and Restart returns to the same state`, async (t) => {
    const tab = await visit(t, `${site.url}${STILL}&backend=${backend}`);
    await tab.ready();
    await tab.set({ count: 3, body: "teal" });
    await tab.settle();
    const [link, picture] = [await tab.link(), await tab.picture()];
    const message = await tab.run((scene) => {
      // To the page, a panic is a RuntimeError that unwinds a call into the wasm.
      const broken = [
        [GPUQueue.prototype, "submit"],
        [WebGL2RenderingContext.prototype, "clearBufferfv"],
      ];
      const methods = broken.map(([owner, name]) => owner[name]);
      for (const [owner, name] of broken)
        owner[name] = () => {
          throw new WebAssembly.RuntimeError("unreachable");
        };
      scene.style.width = "50%";
      return new Promise((resolve) =>
        scene.addEventListener("error", (event) => {
          broken.forEach(
            ([owner, name], index) => (owner[name] = methods[index]),
          );
          scene.style.width = "";
          resolve(event.message);
        }),
      );
    });
    assert.match(message, /The scene stopped/);
    await tab.page
      .getByRole("alert")
      .getByRole("button", { name: "Restart" })
      .click();
    await tab.ready();
    await tab.settle();
    assert.equal(await tab.link(), link);
    assert.equal(meanDifference(await tab.picture(), picture), 0);
  });
}

const isWasm = ({ name }) => name.endsWith(".wasm");

test("the site works in a subfolder, with wasm served as plain bytes", async (t) => {
  const alter = (reply) =>
    isWasm(reply) &&
    (reply.headers["content-type"] = "application/octet-stream");
  const url = await host(t, { folder: "/a/b/", alter });
  const tab = await visit(t, url + STILL);
  await tab.ready();
  assertDrawn(await tab.picture());
  assert.ok((await tab.link()).startsWith(`${url}?scene=metaballs`));
});

/** The same module with an empty custom section, as a later deploy might differ. */
const otherVersion = (wasm) =>
  Buffer.concat([wasm, Buffer.from([0, 2, 1, 120])]);
const BAD_WASM = {
  "cut short": [(wasm) => wasm.subarray(0, 5000), /cut short/],
  "from another deploy": [otherVersion, /another version/],
  missing: [() => undefined, /answered 404/],
};

for (const [fault, [damage, reason]] of Object.entries(BAD_WASM)) {
  test(`wasm that is ${fault} is named, and Restart works once it is mended`, async (t) => {
    let mended = false;
    const alter = (reply) =>
      isWasm(reply) && !mended && (reply.body = damage(reply.body));
    const tab = await visit(t, (await host(t, { alter })) + STILL, {
      allow: /404/,
    });
    await assert.rejects(tab.ready(), reason);
    assert.match(
      await tab.page.getByRole("alert").innerText(),
      /_bg\.wasm could not be loaded/,
    );
    mended = true;
    await tab.page.getByRole("button", { name: "Restart" }).click();
    await tab.ready();
  });
}

test("wasm that a cache has kept from an earlier deploy is fetched again", async (t) => {
  let requests = 0;
  function alter(reply) {
    if (!isWasm(reply)) return;
    reply.headers["cache-control"] = "max-age=600";
    if (++requests === 1) reply.body = otherVersion(reply.body);
  }
  const tab = await visit(
    t,
    `${await host(t, { alter })}${STILL}&backend=webgpu`,
  );
  await tab.ready();
  assert.equal(requests, 2);
});
