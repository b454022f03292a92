// Draws the catalogue's pictures with the built site's own renderer, all of them or those named:
// `scripts/build && node scripts/pictures.mjs && scripts/build`.
import { mkdir, readFile } from "node:fs/promises";
import sharp from "sharp";
import { launch, open, serve } from "../benches/peers/harness.mjs";

const SIZE = { width: 480, height: 300 };
const FOLDER = "web/classroom/pictures";

/** In another order than the lesson's, whose answers the picture would give away. @param {string} test @param {string[]} salts */
const refilled = (test, salts) =>
  salts
    .flatMap((salt, index) =>
      ["", ` ${salt} 0.1 7`, ` ${test}`].map(
        (addition) => `tube-${index + 1}${addition}`,
      ),
    )
    .join(", ");

/** What is added to catch a lesson at its telling moment: `vessel reagent mol/L mL`, or `vessel reagent grams`. A vessel alone is rinsed. */
const MOMENTS = {
  "strong-acid": "flask NaOH 0.1 10.1",
  "weak-acid": "flask NaOH 0.1 10.1",
  standardise: "flask NaOH 0.01 40, flask phenolphthalein 0.003 0.3",
  vinegar: "flask NaOH 0.01 45, flask phenolphthalein 0.003 0.1",
  juice: "flask NaOH 0.01 30, flask phenolphthalein 0.003 0.4",
  "sulfuric-acid": "flask NaOH 0.01 45, flask methyl-orange 0.003 0.5",
  "standard-solution": "flask HCl 0.01 50, flask methyl-orange 0.003 0.5",
  peroxide: "flask KMnO4 0.0001 40",
  iron: "flask H2SO4 1 10, flask Fe(NO3)3 0.1 25",
  oxalate: "flask KMnO4 0.0004 40",
  "ph-curves": "flask CH3COONa 0.1 50, flask bromothymol-blue 0.001 1",
  magnesium: "flask HCl 1 50, flask Mg 0.05",
  marble: "flask HCl 1 40, flask CaCO3 10",
  cross: "flask Na2S2O3 0.05 50, flask HCl 0.5 10",
  "cross-temperature": "flask Na2S2O3 0.05 50, flask HCl 0.5 10",
  "iodine-clock": "beaker KI 0.01 50, beaker starch 0.01 2, beaker I2 0.001 1",
  "crystal-violet": "tube crystal-violet 0.00002 20",
  neutralisation: "beaker HCl 1 50",
  "hand-warmer": "beaker H2O 0 50",
  displacement: "beaker CuSO4 0.5 50, beaker Zn 3",
  "copper-ammonia": "clean-tube NH3 3 3",
  chromate: "flask HCl 2 2",
  "le-chatelier":
    "tube-2 KSCN 0.1 1, tube-3 Fe(NO3)3 0.1 1, tube-4 AgNO3 0.1 0.15",
  "ph-scale": [1, 2, 3, 4, 5]
    .map((tube) => `tube-${tube} universal-indicator 0.0023 0.2`)
    .join(", "),
  buffer: "beaker CH3COONa 0.1 60, beaker universal-indicator 0.0023 0.5",
  anions: refilled("AgNO3 0.1 1", ["KI", "NaCl", "KBr", "K2CrO4", "NaH2PO4"]),
  cations: refilled("NaOH 1 1", [
    "CuSO4",
    "Fe(NO3)3",
    "MgSO4",
    "FeSO4",
    "ZnSO4",
  ]),
};

/** Runs in the page. @param {import("../web/element.js").MeniscusScene} scene @param {[string, typeof SIZE]} given */
async function draw(scene, [moment, { width, height }]) {
  for (const addition of moment.split(", ").filter(Boolean)) {
    const [vessel, reagent, first, ml] = addition.split(" ");
    scene.act("pick", { vessel });
    if (!reagent) scene.act("rinse");
    else
      scene.act(
        "add",
        ml ? { reagent, molarity: first, ml } : { reagent, grams: first },
      );
  }
  if (/Mg |CaCO3|Na2S2O3/.test(moment)) scene.act("wait", { seconds: 30 });
  const png = await scene.snapshot({
    width: 1.5 * width,
    height: 1.5 * height,
  });
  return new Uint8Array(await png.arrayBuffer());
}

/** @type {Meniscus.Lesson[]} */
const lessons = JSON.parse(await readFile("target/site/lessons.json", "utf8"));
const named = process.argv.slice(2);
const site = await serve("dist");
const browser = await launch();
await mkdir(FOLDER, { recursive: true });
for (const id of named.length ? named : lessons.map(({ id }) => id)) {
  const url = `${site.url}?lesson=${id}&view=full&paused=true&scale=0.1`;
  const { page, errors, close } = await open(browser, url);
  const png = await page
    .locator("meniscus-scene")
    .evaluate(draw, [Reflect.get(MOMENTS, id) ?? "", SIZE]);
  if (errors.length) throw new Error(errors[0]);
  const picture = sharp(png)
    .removeAlpha()
    .resize(SIZE.width)
    .avif({ quality: 50, effort: 4 });
  console.log(
    `${id}: ${(await picture.toFile(`${FOLDER}/${id}.avif`)).size} bytes`,
  );
  await close();
}
await browser.close();
site.close();
