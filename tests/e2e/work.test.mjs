// A visitor's work: undo, and keeping it across tabs, Back, Forward and a reload.
import assert from "node:assert/strict";
import { test } from "node:test";
import { SCENES, site, visit } from "./support.mjs";

/** A change to each scene that no option makes. */
const CHANGES = {
  bench: ["dispense", { ml: 1 }],
  metaballs: ["seek", { seconds: 7 }],
  xylophone: ["scroll", { bars: 5 }],
  cream: ["dab", { x: 0.2, y: 0.3 }],
};

async function openSite(t, query) {
  const url = `${site.url}?scale=0.1&${query}`;
  const tab = await visit(t, url, { size: "900x700", blind: true });
  await tab.ready();
  const { page } = tab;
  /** The link, once the site shows scene `id`. */
  async function linkAt(id) {
    await page.locator(`nav [aria-current][data-scene=${id}]`).waitFor();
    await tab.ready();
    return tab.link();
  }
  return {
    ...tab,
    linkAt,
    turnTo: (id) =>
      page
        .locator(`nav [data-scene=${id}]`)
        .click()
        .then(() => linkAt(id)),
    button: (name) => page.getByRole("button", { name, exact: true }).first(),
  };
}

test("each scene keeps its work across tabs, Back, Forward and a reload straight after a change", async (t) => {
  const { page, act, run, link, linkAt, turnTo } = await openSite(t, "");
  const links = {};
  for (const { id } of SCENES) {
    const opening = await turnTo(id);
    await act(...CHANGES[id]);
    links[id] = await link();
    assert.notEqual(links[id], opening);
  }
  assert.equal(await turnTo("metaballs"), links.metaballs);
  await act("seek", { seconds: 9 });
  links.metaballs = await link();
  for (const id of ["cream", "xylophone", "metaballs", "bench"]) {
    await page.goBack();
    assert.equal(await linkAt(id), links[id]);
  }
  await page.goForward();
  assert.equal(await linkAt("metaballs"), links.metaballs);

  for (const { id } of SCENES) {
    assert.equal(await turnTo(id), links[id]);
    const loading = page.waitForEvent("load");
    const latest = await run((scene, [name, args]) => {
      scene.act(name, { ...args, seconds: 11 });
      location.reload();
      return scene.link();
    }, CHANGES[id]);
    await loading;
    assert.equal(await linkAt(id), latest);
    await page.waitForURL((url) => url.hash === new URL(latest).hash);
  }
});

test("a reload that loses the history entry's state still finds the latest work", async (t) => {
  const { page, run, linkAt } = await openSite(t, "scene=xylophone");
  const loading = page.waitForEvent("load");
  const latest = await run((scene) => {
    scene.act("scroll", { bars: 5 });
    history.replaceState(null, "");
    history.replaceState = () => {};
    location.reload();
    return scene.link();
  });
  await loading;
  assert.equal(await linkAt("xylophone"), latest);
});

test("the buttons and the keys undo and redo in every scene, Reset included", async (t) => {
  const { page, act, link, turnTo, button } = await openSite(t, "");
  for (const { id, presets } of SCENES) {
    const links = [await turnTo(id)];
    await button("Undo").waitFor();
    assert.ok(await button("Undo").isDisabled());
    if (id === "bench")
      await page.locator("summary", { hasText: "Options" }).click();
    for (const change of [
      () => button(presets[1]).click(),
      () => act(...CHANGES[id]),
      () => button("Reset").click(),
    ])
      links.push(await change().then(link));
    assert.equal(new Set(links).size, 3);
    for (const [step, index] of [
      [() => button("Undo").click(), 2],
      [() => page.keyboard.press("Control+z"), 1],
      [
        () =>
          page
            .locator("h1")
            .click()
            .then(() => page.keyboard.press("Meta+z")),
        0,
      ],
      [() => page.keyboard.press("Control+Shift+Z"), 1],
      [() => page.keyboard.press("Control+y"), 2],
      [() => button("Redo").click(), 3],
    ])
      assert.equal(await step().then(link), links[index]);
  }
});

test("a slider's drag is one step, a box keeps its own undo, and the colour picker keeps alpha", async (t) => {
  const { page, options, button } = await openSite(
    t,
    "scene=metaballs&paused&background=11223380",
  );
  const row = page.locator("[data-option=radius]");
  await row.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await row.getByRole("slider").boundingBox();
  await page.mouse.move(x + 0.5 * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 0.9 * width, y + height / 2, { steps: 6 });
  await page.mouse.up();
  await row.getByRole("textbox").press("Control+z");
  assert.ok((await options()).radius > 1);
  await button("Undo").click();
  assert.equal((await options()).radius, 0.42);
  await page.locator("[data-option=background] [type=color]").fill("#abcdef");
  assert.equal((await options()).background, "#abcdef80");
});

test("a link as it arrives shows its own scene under its own heading", async (t) => {
  const { page, options } = await openSite(
    t,
    "paused&amp;scene=Meta-balls&amp;count=3).",
  );
  assert.equal(await page.locator("h1").innerText(), "Metaballs");
  assert.equal((await options()).count, 3);
});

test("dialogs do not stack, and a rebuilt panel leaves nothing behind", async (t) => {
  const { page, run, button } = await openSite(t, "lesson=beers-law&paused");
  await button("Embed").evaluate((embed) =>
    [1, 2, 3].forEach(() => embed.click()),
  );
  await page.getByRole("dialog").first().waitFor();
  assert.equal(await page.locator("dialog").count(), 1);
  await page.keyboard.press("Escape");

  const devtools = await page.context().newCDPSession(page);
  async function nodesAfter(rebuilds) {
    for (let count = 0; count < rebuilds; count++) {
      await run((scene, count) => {
        if (count % 2) scene.setAttribute("controls", "");
        else scene.setAttribute("query", scene.getAttribute("query"));
      }, count);
      await page.locator(".lab .plot").waitFor();
    }
    await page.waitForTimeout(100);
    for (const method of Array(3).fill("HeapProfiler.collectGarbage"))
      await devtools.send(method);
    return (await devtools.send("Memory.getDOMCounters")).nodes;
  }
  const early = await nodesAfter(2);
  let late = await nodesAfter(8);
  // A task that is still queued can hold the last panel for a moment.
  for (let tries = 0; late - early >= 100 && tries < 20; tries++)
    late = await nodesAfter(0);
  assert.ok(late - early < 100, `from ${early} nodes to ${late}`);
});
