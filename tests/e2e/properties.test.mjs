// The element's attributes and properties, its themed colours, and its `change` event.
import assert from "node:assert/strict";
import { test } from "node:test";
import { embed, host } from "./host.mjs";
import { SCENES, visit } from "./support.mjs";

const blobs = (attributes) =>
  `<meniscus-scene scene="metaballs" paused ${attributes}></meniscus-scene>`;

async function open(t, body, options = { blind: true }) {
  const tab = await visit(t, await embed(t, body), options);
  await tab.ready();
  return tab;
}

test("every option of every scene is a property, which reads as its type and writes its attribute", async (t) => {
  const tab = await open(t, blobs(""));
  for (const { id, options } of SCENES) {
    const wanted = Object.fromEntries(
      options.map((spec) => [
        spec.name,
        {
          number: spec.range?.[1],
          color: "#123456",
          switch: !spec.default,
          choice: spec.choices?.at(-1),
        }[spec.kind],
      ]),
    );
    const seen = await tab.run(
      async (scene, [id, wanted]) => {
        for (const name of scene.getAttributeNames())
          scene.removeAttribute(name);
        scene.scene = id;
        await scene.ready;
        const camel = (name) =>
          name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
        for (const [name, value] of Object.entries(wanted))
          scene[camel(name)] = value;
        return Object.keys(wanted).map((name) => [
          scene[name],
          scene.options[name],
          scene.getAttribute(name),
        ]);
      },
      [id, wanted],
    );
    assert.deepEqual(
      seen,
      Object.values(wanted).map((value) => [value, value, String(value)]),
    );
  }
});

test("backend is writable, and writing what is already there does not start again", async (t) => {
  const tab = await open(t, blobs(""));
  const seen = await tab.run(async (scene) => {
    const seen = [scene.backend];
    scene.backend = "webgl2";
    const { ready } = scene;
    await ready;
    Object.assign(scene, { backend: "webgl2", scene: "metaballs" });
    return [...seen, scene.backend, scene.ready === ready];
  });
  assert.deepEqual(seen, ["webgpu", "webgl2", true]);
});

test("properties that were set before the element was defined count", async (t) => {
  const early = `<script>
    Object.assign(document.querySelector("meniscus-scene"), { scene: "metaballs", count: 3, offsetX: 0.25, paused: true });
  </script>`;
  const tab = await open(t, `<meniscus-scene></meniscus-scene>${early}`);
  const options = await tab.options();
  assert.deepEqual(
    [options.count, options["offset-x"], options.paused],
    [3, 0.25, true],
  );
  assert.equal(
    await tab.run((scene) => ((scene.count = 4), scene.options.count)),
    4,
  );
});

test('controls="false" shows no controls, and the property brings them', async (t) => {
  const tab = await open(t, blobs('controls="false"'));
  const shuffle = tab.page.getByRole("button", { name: "Shuffle" });
  assert.deepEqual(
    await tab.run((scene) => [scene.controls, scene.offsetHeight]),
    [false, 180],
  );
  await tab.run((scene) => (scene.controls = true));
  await shuffle.waitFor();
  await tab.run((scene) => scene.setAttribute("controls", " False "));
  await shuffle.waitFor({ state: "hidden" });
});

test("preset gives what its button gives, and other attributes override it", async (t) => {
  const tab = await open(
    t,
    blobs('count="2" preset="lava"') + blobs("controls"),
  );
  const [first, second] = SCENES.find(
    ({ id }) => id === "metaballs",
  ).presets.slice(-2);
  const other = tab.page.locator("meniscus-scene").last();
  for (const name of ["Lava", first, second]) {
    if (name !== "Lava")
      await tab.run((scene, name) => (scene.preset = name), name);
    await other.scrollIntoViewIfNeeded();
    await other.getByRole("button", { name, exact: true }).click();
    const expected = await other.evaluate((scene) => scene.options);
    assert.deepEqual(await tab.options(), { ...expected, count: 2 });
  }
});

test("colours follow the page's theme", async (t) => {
  const theme = `<style>
    html { color: #102030; --brand: #ff0000; --accent: #00ff00 }
    html.dark { color: #e0d0c0; --brand: #0000ff; --accent: #ffff00 }
  </style>`;
  const tab = await open(
    t,
    theme + blobs('body="currentColor" background="var(--brand)"'),
    {},
  );
  const corner = async () => (
    await tab.settle(),
    (await tab.picture()).at(1, 1)
  );
  const body = async () => (await tab.options()).body;
  assert.deepEqual(
    [await body(), await corner()],
    ["#102030", [255, 0, 0, 255]],
  );

  await tab.run((scene) => {
    document.documentElement.className = "dark";
    return new Promise((done) => scene.addEventListener("change", done));
  });
  assert.deepEqual(
    [await body(), await corner()],
    ["#e0d0c0", [0, 0, 255, 255]],
  );

  await tab.set({ body: "color-mix(in srgb, var(--brand) 20%, black)" });
  assert.equal(await body(), "#000033");
  await tab.set({ body: "var(--accent)" });
  assert.equal(await body(), "#ffff00");
  await assert.rejects(
    tab.set({ body: "var(--missing)" }),
    /“var\(--missing\)” is not a colour/,
  );

  await tab.set({ body: "teal" });
  await tab.page.evaluate(() => (document.documentElement.className = ""));
  assert.deepEqual(
    [await body(), await corner()],
    ["#008080", [255, 0, 0, 255]],
  );
});

test("change fires when the link changes, and only then", async (t) => {
  const tab = await open(t, blobs("controls"));
  const seen = await tab.run(async (scene) => {
    let events = 0;
    scene.addEventListener("change", () => events++);
    const seen = [];
    for (const change of [
      () => (scene.count = 3),
      () => (scene.count = 3),
      () => scene.act("undo"),
      () => scene.set({ count: 5 }),
      () => scene.act("undo"),
      () => (scene.scale = 0.5),
      () => (scene.controls = false),
      () => (scene.backend = "webgl2"),
      () => (scene.site = "https://example.org/"),
      () => (scene.scene = "cream"),
      () => (scene.query = "scene=cream"),
      () => document.body.append(scene),
    ]) {
      const [link, before] = [scene.link(), events];
      try {
        change();
      } catch {
        // There may be nothing to undo.
      }
      await scene.ready;
      await new Promise(requestAnimationFrame);
      seen.push([
        String(change),
        events - before,
        Number(scene.link() !== link),
      ]);
    }
    return seen;
  });
  assert.deepEqual(
    seen.filter(([, events, changes]) => events !== changes),
    [],
  );
  assert.ok(seen.filter(([, events]) => events).length >= 5);
});

test("the rule in the package's README holds its place until the script comes", async (t) => {
  const readme = await (await fetch(`${await host(t)}README.md`)).text();
  const [, rule] = readme.match(/```css\n([^`]+)```/);
  const { page } = await visit(
    t,
    `${await host(t, { files: { "page.html": `<!doctype html><link rel="icon" href="icon.svg"><style>${rule}</style>${blobs("")}<p>Below</p>` } })}page.html`,
    { blind: true },
  );
  const before = await page.getByText("Below").boundingBox();
  await page.evaluate(async () => {
    await import("./meniscus.js");
    await document.querySelector("meniscus-scene").ready;
  });
  assert.deepEqual(await page.getByText("Below").boundingBox(), before);
});
