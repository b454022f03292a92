// The page, its panel, and the ways to take a scene away.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import jsQR from "jsqr";
import { embed } from "./host.mjs";
import { assertDrawn, decode, SCENES, site, stub, visit } from "./support.mjs";

const PHONE = { size: "320x568", hasTouch: true, isMobile: true };

async function openSite(t, query, options) {
  const tab = await visit(t, `${site.url}?scale=0.1&${query}`, {
    size: "900x700",
    blind: true,
    ...options,
  });
  await tab.ready();
  const press = (name) =>
    tab.page.getByRole("button", { name, exact: true }).click();
  return { ...tab, press };
}

test("the first scene opens first, the others are a click away, and Back returns as it was left", async (t) => {
  const { page, set, options, ready } = await openSite(t, "");
  for (const { id, title } of SCENES) {
    await page
      .getByRole("navigation")
      .getByRole("link", { name: title })
      .click();
    await ready();
    await set({ paused: true });
    assert.equal(
      await page.getByRole("heading", { level: 1 }).innerText(),
      title,
    );
    assert.equal(
      await page.getByRole("article").getAttribute("data-scene"),
      id,
    );
  }
  for (const { id } of SCENES.slice(0, -1).reverse()) {
    await page.goBack();
    await page.locator(`nav [aria-current][data-scene=${id}]`).waitFor();
    await ready();
    assert.equal((await options()).paused, true);
  }
});

test("an option can be slid, typed and reset, and presets and shuffle change the look", async (t) => {
  const { page, options, press, link } = await openSite(
    t,
    "scene=metaballs&paused",
  );
  const row = page.locator("[data-option=radius]");
  const type = async (text) => (
    await row.getByRole("textbox").fill(text),
    page.keyboard.press("Enter")
  );
  const shown = async () => [
    (await options()).radius,
    await row.getByRole("textbox").inputValue(),
  ];
  const opening = await shown();
  await row.getByRole("slider").fill("0.8");
  assert.deepEqual(await shown(), [0.8, "0.8"]);
  await type(" 0,5 ");
  assert.deepEqual(await shown(), [0.5, "0.5"]);
  await type("wide");
  await page
    .getByRole("status")
    .getByText("radius: “wide” is not a number.")
    .waitFor();
  assert.deepEqual(await shown(), [0.5, "0.5"]);
  await press("Reset Radius");
  assert.deepEqual(await shown(), opening);

  const links = [await link()];
  for (const name of ["Lava", "Shuffle", "Reset all options"])
    links.push(await press(name).then(link));
  assert.equal(new Set(links).size, 3);
  assert.equal(links[3], links[0]);
  await press("Play");
  assert.equal((await options()).paused, false);
});

test("a copied link reopens the same camera, levels and options in a new tab", async (t) => {
  const tab = await openSite(t, "scene=bench", {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const [{ name, good }] = SCENES[0].options.filter(
    ({ kind }) => kind === "number",
  );
  await tab.set({ [name]: good[1] });
  await tab.act("look", { yaw: 40, pitch: 25, distance: 500 });
  await tab.act("pick", { vessel: "flask" });
  await tab.act("fill", { ml: 21.5 });
  const { vessels } = await tab.settle(3000);
  await tab.press("Copy link");
  await tab.page.getByText("Link copied.").waitFor();
  const copied = await tab.page.evaluate(() => navigator.clipboard.readText());
  const again = await openSite(t, new URL(copied).search.slice(1));
  assert.equal(await again.link(), copied);
  assert.deepEqual(await again.options(), await tab.options());
  (await again.read()).vessels.forEach(({ ml }, index) =>
    assert.ok(Math.abs(ml - vessels[index].ml) < 0.01),
  );
  assert.notEqual(copied, await tab.act("reset").then(tab.link));
});

test("with no clipboard the link is selectable text, beside a QR code of its full view", async (t) => {
  const prepare = stub(() => delete Navigator.prototype.clipboard);
  const { page, press, link } = await openSite(
    t,
    "scene=metaballs&paused&count=3",
    { prepare },
  );
  await press("Copy link");
  const selected = await page
    .getByRole("textbox", { name: "Link" })
    .evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd));
  assert.equal(selected, await link());
  const { data, width, height } = decode(
    await page.getByRole("img", { name: "QR code" }).screenshot(),
  );
  assert.equal(jsQR(data, width, height).data, `${selected}&view=full`);
});

test("on a phone, Copy link opens the share sheet", async (t) => {
  const prepare = stub(
    () => (navigator.share = async ({ url }) => void (window.shared = url)),
  );
  const { page, press, link } = await openSite(t, "scene=metaballs&paused", {
    ...PHONE,
    prepare,
  });
  await press("Copy link");
  assert.equal(await page.evaluate(() => window.shared), await link());
});

test("both kinds of embed code show the tuned scene on another page", async (t) => {
  const { page, press } = await openSite(t, "scene=metaballs&paused&body=teal");
  await press("Embed");
  const code = (name) =>
    page.getByRole("textbox", { name, exact: true }).inputValue();
  const [script, element] = (await code("Element")).split("\n");
  assert.equal(
    script,
    `<script type="module" src="${site.url}meniscus.js"></script>`,
  );
  const other = await visit(
    t,
    await embed(t, element + (await code("Iframe"))),
    { size: "320x400" },
  );
  for (const root of [other.page, other.page.frameLocator("iframe")]) {
    const body = await root
      .locator("meniscus-scene")
      .evaluate((scene) => scene.ready.then(() => scene.options.body));
    assert.equal(body, "#008080");
  }
});

test("Save PNG gives a 4K picture", async (t) => {
  const { page, press } = await openSite(
    t,
    "scene=metaballs&paused&zoom=0.25",
    { blind: false },
  );
  await press("Save PNG");
  await page.getByLabel("Quality").selectOption("4K");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press("16:9 3840 × 2160"),
  ]);
  const picture = decode(await readFile(await download.path()));
  assert.deepEqual([picture.width, picture.height], [3840, 2160]);
  assertDrawn(picture);
});

test("a picture that takes a while shows its progress, in the dialog and on the scene", async (t) => {
  const { page, press } = await openSite(t, "scene=bench&paused");
  await press("Save PNG");
  const downloading = page.waitForEvent("download");
  // Each pass waits on a timer, and these make the whole last for several reports.
  await page.evaluate(() => {
    const { setTimeout } = window;
    window.setTimeout = (task, ms) => setTimeout(task, Math.max(ms, 40));
    const root = document.querySelector("meniscus-scene").shadowRoot;
    window.seen = [];
    new MutationObserver(() => {
      const { hidden, value } = root.querySelector("progress");
      const text = root.querySelector("dialog [role=status]").textContent;
      if (!hidden && text.includes("%")) window.seen.push(value);
    }).observe(root, { subtree: true, childList: true });
  });
  await press("16:9 1920 × 1080");
  await downloading;
  const seen = await page.evaluate(() => window.seen);
  assert.ok(new Set(seen).size > 2 && seen.at(-1) > seen[0], String(seen));
  await page.getByRole("progressbar").waitFor({ state: "hidden" });
});

test("the full view needs no Fullscreen API, keeps the state, and Back leaves it", async (t) => {
  const prepare = stub(() => delete Element.prototype.requestFullscreen);
  const { page, set, options } = await openSite(t, "scene=metaballs&paused", {
    ...PHONE,
    prepare,
  });
  await page.getByRole("link", { name: "Open full screen" }).click();
  assert.deepEqual(await page.locator(".surface").boundingBox(), {
    x: 0,
    y: 0,
    width: 320,
    height: 568,
  });
  assert.match(page.url(), /view=full/);
  await set({ count: 3 });
  await page.goBack();
  await page.getByRole("navigation").waitFor();
  assert.equal((await options()).count, 3);
});

test("a full-screen link on a phone shows a hint, the main action and the way home", async (t) => {
  const { page, press } = await openSite(t, "scene=bench&view=full", PHONE);
  assert.equal(await page.locator(".hint").textContent(), SCENES[0].hint);
  assert.ok(await page.locator(".bar .main").isVisible());
  await press("Controls");
  const [scene, panel] = await Promise.all(
    [".scene", ".panel"].map((part) => page.locator(part).boundingBox()),
  );
  assert.ok(
    scene.height > 200 &&
      panel.y >= scene.y + scene.height - 1 &&
      panel.y + panel.height <= 569,
  );
  await page.getByRole("link", { name: "Meniscus" }).click();
  await page.getByRole("navigation").waitFor();
});

for (const { id } of SCENES) {
  test(`${id}: at 320 px nothing overflows, and the scene stays in sight above its controls`, async (t) => {
    const { page } = await openSite(t, `scene=${id}&paused`, PHONE);
    await page
      .getByRole("button", { name: "Copy link" })
      .scrollIntoViewIfNeeded();
    const scene = await page.locator(".scene").boundingBox();
    assert.ok(
      scene.y >= -1 && scene.y + scene.height < 568,
      `the scene is at ${scene.y}`,
    );
    assert.equal(
      await page.evaluate(() => document.documentElement.scrollWidth),
      320,
    );
  });

  test(`${id}: markup in any parameter stays text`, async (t) => {
    const markup =
      '"><script>window.ran = 1</script><img src=x onerror="window.ran = 1">';
    const { options } = SCENES.find((scene) => scene.id === id);
    const names = [
      "view",
      "backend",
      "onclick",
      "poster",
      "site",
      "style",
      "tube-1",
      ...options.map(({ name }) => name),
    ];
    const query = new URLSearchParams([
      ["scene", id],
      ["paused", ""],
      ...names.map((name) => [name, markup]),
    ]);
    const { page, run } = await openSite(t, String(query));
    await page.getByRole("status").getByText("<script>").first().waitFor();
    assert.deepEqual(await run((scene) => scene.getAttributeNames().sort()), [
      "controls",
      "query",
      "site",
    ]);
    assert.equal(
      await page.locator('script:not([src]), img[src="x"]').count(),
      0,
    );
    assert.equal(await page.evaluate(() => window.ran), undefined);
  });
}

test("a link over 16 kB is refused with a message", async (t) => {
  const tab = await visit(
    t,
    await embed(
      t,
      `<meniscus-scene controls query="seed=${"1".repeat(16_000)}"></meniscus-scene>`,
    ),
  );
  await assert.rejects(tab.ready(), /the limit is 16 kB/);
  assert.match(
    await tab.page.getByRole("alert").innerText(),
    /the limit is 16 kB/,
  );
});

test("the address ends up right where replaceState is rationed, as in Safari", async (t) => {
  const prepare = stub(() => {
    const { replaceState } = history;
    window.calls = 0;
    history.replaceState = (...args) => {
      if (++window.calls <= 2)
        throw new DOMException("too often", "SecurityError");
      replaceState.apply(history, args);
    };
  });
  const { page, run } = await openSite(t, "scene=metaballs&paused", {
    prepare,
  });
  await run((scene) => {
    for (let seed = 1; seed <= 300; seed++) scene.set({ seed });
  });
  await page.waitForURL(/seed=300&/);
  // Two are refused, and one more may have been for the opening address.
  assert.ok([3, 4].includes(await page.evaluate(() => window.calls)));
});
