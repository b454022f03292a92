// Drivers that draw nothing and say nothing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { embed } from "./host.mjs";
import { silentDraws } from "./stubs.mjs";
import { assertDrawn, SCENES, site, stub, visit } from "./support.mjs";

/** Opens a link, and gives the back end that it is ready on. */
async function open(t, query, silent = { backends: [] }) {
  const tab = await visit(t, `${site.url}?view=full&paused&${query}`, {
    size: "160x100",
    prepare: stub(silentDraws, silent),
  });
  await tab.ready();
  return { ...tab, backend: await tab.run((scene) => scene.backend) };
}

for (const { id } of SCENES) {
  test(`${id} goes to WebGL2 when WebGPU's draws do nothing, and only then`, async (t) => {
    assert.equal((await open(t, `scene=${id}`)).backend, "webgpu");
    const tab = await open(t, `scene=${id}`, { backends: ["webgpu"] });
    assert.equal(tab.backend, "webgl2");
    assertDrawn(await tab.picture());
  });
}

test("a bench that has its room but no glassware goes to WebGL2", async (t) => {
  const silent = { backends: ["webgpu"], only: "glassware" };
  assert.equal((await open(t, "scene=bench", silent)).backend, "webgl2");
});

test("a link that asks for one flat colour is not taken for a fault", async (t) => {
  const tab = await open(
    t,
    "scene=metaballs&offset-x=1&offset-y=1&zoom=0.25&count=1&radius=0.1",
  );
  assert.equal(tab.backend, "webgpu");
});

test("a forced back end is not checked", async (t) => {
  const tab = await open(t, "scene=metaballs&backend=webgpu", {
    backends: ["webgpu"],
  });
  assert.equal(tab.backend, "webgpu");
});

test("when neither back end draws, the poster stays, with the reason and the device check", async (t) => {
  const tab = await visit(t, `${site.url}?scene=metaballs&view=full`, {
    prepare: stub(silentDraws, { backends: ["webgpu", "webgl2"] }),
  });
  await assert.rejects(tab.ready(), /drew no picture/);
  const alert = tab.page.getByRole("alert");
  assert.match(await alert.innerText(), /drew no picture/);
  assert.equal(
    await alert.getByRole("link").getAttribute("href"),
    `${site.url}check.html`,
  );
  assert.ok(await tab.page.locator(".poster img").isVisible());
  assert.equal(await tab.page.locator("canvas").count(), 0);
});

test("a backdrop with no GPU keeps its background, says nothing, and fires error", async (t) => {
  const url = await embed(
    t,
    '<meniscus-scene scene="metaballs" background="teal"></meniscus-scene>',
  );
  const prepare = stub(() => {
    delete Navigator.prototype.gpu;
    HTMLCanvasElement.prototype.getContext = () => null;
    addEventListener("error", (event) => (window.heard = event.message), true);
  });
  const tab = await visit(t, url, { prepare });
  await assert.rejects(tab.ready(), /needs WebGPU or WebGL2/);
  assert.match(await tab.page.evaluate(() => window.heard), /needs WebGPU/);
  assert.deepEqual(new Set((await tab.picture()).data), new Set([0, 128, 255]));
  assert.equal(await tab.page.getByRole("alert").count(), 0);
});
