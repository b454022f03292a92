// Draws the posters, the pictures of the navigation and the presets, and the link preview, for every
// scene or those named: `scripts/build && node scripts/posters.mjs && scripts/build`.
import { mkdir, readFile } from "node:fs/promises";
import sharp from "sharp";
import { launch, open, serve } from "../benches/peers/harness.mjs";

/** About the shape of the scene beside its panel. */
const POSTER = { width: 1080, height: 800 };
/** The middle of the poster, so that a small picture still shows its subject. */
const MIDDLE = { left: 140, top: 150, width: 800, height: 500 };
const PREVIEW = { width: 1200, height: 630 };

/** One preset's, which is drawn larger and shrunk. */
const LOOK = { width: 176, height: 120 };

/** Runs in the page. @param {{ width: number, height: number }} size */
async function snapshot(size) {
  const png = await document.querySelector("meniscus-scene").snapshot(size);
  return new Uint8Array(await png.arrayBuffer());
}

const scenes = JSON.parse(await readFile("target/site/scenes.json", "utf8"));
const site = await serve("dist");
const browser = await launch();
await mkdir("web/posters", { recursive: true });
const named = process.argv.slice(2);
for (const { id, presets } of scenes) {
  if (named.length > 0 && !named.includes(id)) continue;
  const url = `${site.url}?scene=${id}&view=full&paused=true&scale=0.1`;
  const { page, errors, close } = await open(browser, url);
  const draw = async (size) =>
    sharp(await page.evaluate(snapshot, size)).removeAlpha();
  const poster = await draw(POSTER);
  const files = {
    [`posters/${id}.avif`]: poster
      .clone()
      .resize(900)
      .avif({ quality: 35, effort: 6, chromaSubsampling: "4:2:0" }),
    [`posters/${id}-small.avif`]: poster
      .extract(MIDDLE)
      .resize(144)
      .avif({ quality: 45, effort: 9 }),
  };
  if (id === scenes[0].id)
    files["preview.jpg"] = (await draw(PREVIEW)).jpeg({
      quality: 85,
      mozjpeg: true,
    });
  const looks = [];
  for (const [index, preset] of presets.entries()) {
    await page
      .locator("meniscus-scene")
      .evaluate(
        (scene, preset) => scene.setAttribute("preset", preset),
        preset,
      );
    const look = await draw({ width: 3 * LOOK.width, height: 3 * LOOK.height });
    const input = await look.resize(LOOK.width).toBuffer();
    looks.push({ input, left: index * LOOK.width, top: 0 });
  }
  const width = presets.length * LOOK.width;
  files[`posters/${id}-looks.avif`] = sharp({
    create: { ...LOOK, width, channels: 3, background: "#000" },
  })
    .composite(looks)
    .removeAlpha()
    .avif({ quality: 50, effort: 9 });
  if (errors.length) throw new Error(errors[0]);
  for (const [name, picture] of Object.entries(files)) {
    console.log(
      `web/${name}: ${(await picture.toFile(`web/${name}`)).size} bytes`,
    );
  }
  await close();
}
await browser.close();
site.close();
