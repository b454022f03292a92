// What Embed writes, pasted into an empty page on another origin.
import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "esbuild";
import { host } from "./host.mjs";
import { assertAlike, assertDrawn, decode, visit } from "./support.mjs";

const SIZE = "256x144";

/** A page with nothing but `code`, or a React app with nothing but that component. */
async function pasted(t, kind, code) {
  const head =
    '<!doctype html><link rel="icon" href="icon.svg"><style>body { margin: 0 }</style><body>';
  if (kind !== "React")
    return host(t, { files: { "index.html": head + code } });
  const contents = `${code}
    import { createRoot } from "react-dom/client";
    createRoot(document.querySelector("div")).render(<Meniscus />);`;
  const { outputFiles } = await build({
    stdin: { contents, loader: "jsx", resolveDir: "." },
    jsx: "automatic",
    bundle: true,
    write: false,
  });
  const files = {
    "index.html": `${head}<div></div><script src="app.js"></script>`,
    "app.js": outputFiles[0].text,
  };
  return host(t, { files });
}

const TUNINGS = {
  /** Its clock is part of the picture. */
  async metaballs(tab) {
    await tab.page.getByRole("button", { name: "Lagoon" }).click();
    await tab.set({ count: 4, "offset-x": 0.2, paused: true });
    await tab.act("seek", { seconds: 3 });
  },
  /** Its painting is in the fragment. */
  async cream(tab) {
    const { x, y, width, height } = await tab.page
      .locator(".surface")
      .boundingBox();
    await tab.page.mouse.move(x + 0.3 * width, y + 0.4 * height);
    await tab.page.mouse.down();
    await tab.page.mouse.move(x + 0.7 * width, y + 0.6 * height, { steps: 4 });
    await tab.page.mouse.up();
    await tab.page.mouse.move(0, 0);
    assert.match(await tab.link(), /#./);
  },
};

for (const [id, shape] of [
  ["metaballs", "Block"],
  ["metaballs", "Backdrop"],
  ["cream", "Block"],
]) {
  test(`each ${shape} code gives the ${id} that was tuned`, async (t) => {
    const origin = await host(t, {
      alter: ({ headers }) => (headers["access-control-allow-origin"] = "*"),
    });
    const tuner = await visit(t, `${origin}?scene=${id}&scale=0.25`, {
      size: "700x500",
    });
    await tuner.ready();
    await TUNINGS[id](tuner);
    await tuner.settle();
    const tuned = await tuner.snapshot(256, 144);
    assertDrawn(tuned);
    await tuner.page.getByRole("button", { name: "Embed" }).click();
    await tuner.page.getByRole("button", { name: shape }).click();

    for (const kind of ["Element", "React", "Iframe"]) {
      const code = await tuner.page
        .getByRole("textbox", { name: kind })
        .inputValue();
      const { page } = await visit(t, await pasted(t, kind, code), {
        size: SIZE,
      });
      const scene = (
        kind === "Iframe" ? page.frameLocator("iframe") : page
      ).locator("meniscus-scene");
      await scene.evaluate(async (scene) => {
        await customElements.whenDefined("meniscus-scene");
        await scene.ready;
        while (!(await scene.read()).still)
          await new Promise(requestAnimationFrame);
      });
      const style = ".home, .bar, .notices { visibility: hidden }";
      assertAlike(decode(await page.screenshot({ style })), tuned, 1);
      await page.close();
    }
  });
}
