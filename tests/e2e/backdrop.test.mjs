// What a page puts behind the metaballs, and its scrolling.
import assert from "node:assert/strict";
import { test } from "node:test";
import sharp from "sharp";
import { embed, host } from "./host.mjs";
import { BACKENDS, meanDifference, visit } from "./support.mjs";

const plain = (width, height, background) =>
  sharp({ create: { width, height, channels: 4, background } });
/** Red over half-clear green. */
const FLAG = await plain(64, 36, "#00ff0080")
  .composite([
    { input: await plain(64, 18, "#f00").png().toBuffer(), left: 0, top: 0 },
  ])
  .png()
  .toBuffer();

async function open(t, attributes, files, options) {
  const tag = `<meniscus-scene scene=metaballs paused scale=1 ${attributes}></meniscus-scene>`;
  const tab = await visit(t, await embed(t, tag, files), options);
  await tab.ready();
  return tab;
}

const inked = ({ data }) =>
  data.filter((value, at) => at % 4 === 1 && value > 128).length;

for (const backend of BACKENDS) {
  test(`${backend}: an image lies behind glass the right way up, and goes with its attribute`, async (t) => {
    const attributes = `backend=${backend} image=flag.png glass=1 background=black count=1 orbit=0 radius=1`;
    const tab = await open(t, attributes, { "flag.png": FLAG });
    const picture = await tab.snapshot(320, 180);
    assert.deepEqual(picture.at(5, 5), [255, 0, 0, 255]);
    assert.deepEqual(picture.at(5, 175), [0, 128, 0, 255]);
    const [r, g] = picture.at(160, 75);
    assert.ok(r > 150 && g < 90, "the blob is not clear");
    assert.ok(!(await tab.link()).includes("flag"));
    await tab.settle();
    assert.ok(meanDifference(await tab.picture(), picture) < 2);
    await tab.run((scene) => (scene.image = undefined));
    assert.deepEqual((await tab.snapshot(320, 180)).at(5, 5), [0, 0, 0, 255]);
  });

  test(`${backend}: text is set in the host's font`, async (t) => {
    const amounts = [];
    for (const font of ["400 1px DejaVu Sans", "700 1px DejaVu Sans"]) {
      const attributes = `backend=${backend} text="Hi <b>" offset-x=1 zoom=0.25 style="font: ${font}"`;
      amounts.push(inked(await (await open(t, attributes)).snapshot(320, 180)));
    }
    assert.ok(amounts[0] > 1000 && amounts[1] > 1.3 * amounts[0], `${amounts}`);
  });

  test(`${backend}: a transparent background stays so in the PNG, through glass too`, async (t) => {
    const attributes = `backend=${backend} background=transparent count=1 orbit=0 radius=1`;
    const tab = await open(t, attributes);
    const alphas = async () => {
      const { at } = await tab.snapshot(160, 90);
      return [at(2, 2)[3], at(80, 45)[3]];
    };
    assert.deepEqual(await alphas(), [0, 255]);
    await tab.set({ glass: 1 });
    const [corner, middle] = await alphas();
    assert.ok(corner === 0 && middle > 0 && middle < 128, `${middle}`);
  });
}

test("an image that is missing, huge, unreadable or refused is named, and the scene goes on", async (t) => {
  const files = {
    "flag.png": FLAG,
    "wide.png": await plain(8000, 7000, "#00f").png().toBuffer(),
    "heavy.png": Buffer.alloc(21e6),
    "words.png": "These are no pixels.",
  };
  const elsewhere = await host(t, { files });
  const tab = await open(t, "image=flag.png", files, {
    allow: /404|CORS|ERR_FAILED/,
  });
  const before = await tab.snapshot(64, 36);
  for (const [address, reason] of [
    ["none.png", "answered 404"],
    ["wide.png", "8000 × 7000 is over the limit"],
    ["heavy.png", "over the limit of 20 MB"],
    ["words.png", "not a picture"],
    [`${elsewhere}flag.png`, "must allow this origin"],
  ]) {
    await tab.run((scene, address) => (scene.image = address), address);
    await tab.page.getByRole("status").getByText(reason).waitFor();
    assert.deepEqual((await tab.snapshot(64, 36)).data, before.data);
  }
});

test("the scrolling of the page and of a box round it drives the loop", async (t) => {
  const body = `<div style="height: 400px; overflow: auto"><div style="height: 900px">
    <meniscus-scene scene=metaballs scrub=1 period=40 scale=0.2 style="position: fixed; top: 0"></meniscus-scene>
    </div></div><p style="height: 900px">`;
  const tab = await visit(t, await embed(t, body));
  await tab.ready();
  assert.equal((await tab.settle()).seconds, 0);
  await tab.page.evaluate(() => {
    scrollTo(0, 200);
    document.querySelector("div").scrollTo(0, 100);
  });
  await tab.step();
  await tab.step();
  assert.equal((await tab.settle()).seconds, 6);
});
