// Screen readers, keyboards and reduced motion.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoViolation } from "./axe.mjs";
import { manualClock } from "./stubs.mjs";
import { meanDifference, SCENES, site, stub, visit } from "./support.mjs";

/** Opens a scene with a tiny drawing buffer, on a clock that the test moves. */
async function openSite(t, query, options) {
  const tab = await visit(t, `${site.url}?scale=0.05&${query}`, {
    size: "900x600",
    blind: true,
    prepare: stub(manualClock),
    ...options,
  });
  await tab.run((scene) => window.start(scene));
  await tab.page.locator(".share").waitFor({ state: "attached" });
  const advance = (seconds) =>
    tab.page.evaluate((frames) => window.advance(frames, 1 / 15), 15 * seconds);
  return { ...tab, advance };
}

for (const { id } of SCENES) {
  test(`${id}: axe finds no violation, in light and dark, with every section open`, async (t) => {
    const { page } = await openSite(t, `scene=${id}&paused`);
    await page
      .locator("details")
      .evaluateAll((all) => all.forEach((details) => (details.open = true)));
    await page.locator(".module:empty").waitFor({ state: "detached" });
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      await assertNoViolation(page, colorScheme);
    }
  });
}

test("axe finds no violation in the full view or its dialogs", async (t) => {
  const { page } = await openSite(t, "paused&view=full");
  await assertNoViolation(page, "folded");
  await page.getByRole("button", { name: "Controls" }).press("Enter");
  for (const name of ["QR code", "Embed", "Save PNG", "Video"]) {
    await page.getByRole("button", { name }).press("Enter");
    await page.getByRole("dialog").waitFor();
    await assertNoViolation(page, name);
    await page.keyboard.press("Escape");
  }
});

test("axe finds no violation on the example page", async (t) => {
  const options = {
    size: "500x900",
    prepare: stub(manualClock),
    blind: true,
    bypassCSP: true,
  };
  const { page } = await visit(t, `${site.url}example.html`, options);
  await page
    .locator("meniscus-scene")
    .evaluateAll((all) => Promise.all(all.map((scene) => scene.read())));
  await page.locator(".share").waitFor();
  await assertNoViolation(page);
});

/** Presses Tab until `target` has the focus, which must then show. */
async function tabTo(page, target) {
  for (
    let presses = 0;
    !(await target.evaluate((node) => node.matches(":focus")));
    presses++
  ) {
    assert.ok(presses < 150, "Tab never reaches it");
    await page.keyboard.press("Tab");
  }
  const outlined = (node) =>
    [undefined, "::after"].some(
      (part) => getComputedStyle(node, part).outlineStyle !== "none",
    );
  assert.ok(await target.evaluate(outlined));
}

for (const reducedMotion of ["no-preference", "reduce"]) {
  test(`motion ${reducedMotion}: a keyboard shares a liquid, hears the result and copies the link`, async (t) => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const { page, advance, read, link } = await openSite(t, "scene=bench", {
      permissions,
      reducedMotion,
    });
    await page
      .getByRole("status")
      .first()
      .evaluate((status) => {
        window.said = "";
        new MutationObserver(() => (window.said += status.textContent)).observe(
          status,
          { childList: true },
        );
      });
    await tabTo(page, page.getByRole("radio", { checked: true }).first());
    for (let presses = 0; (await read()).picked !== "tube-2"; presses++) {
      assert.ok(presses < 9);
      await page.keyboard.press("ArrowRight");
    }
    await tabTo(page, page.locator(".panel .main").first());
    await page.keyboard.press("Enter");
    await advance(12);
    assert.ok(
      (await read()).vessels.find(({ id }) => id === "clean-tube").ml > 1,
    );
    await page.waitForFunction(
      () => /clean tube: [\d.]+ mL, .*blue/.test(window.said),
      null,
      { polling: 50 },
    );

    await tabTo(page, page.getByRole("button", { name: "Copy link" }));
    await page.keyboard.press("Enter");
    await page.getByText("Link copied.").waitFor();
    assert.equal(
      await page.evaluate(() => navigator.clipboard.readText()),
      await link(),
    );
  });

  test(`motion ${reducedMotion}: a keyboard plays a note, beside a visible sound switch`, async (t) => {
    const { page, advance, read } = await openSite(t, "scene=xylophone", {
      reducedMotion,
    });
    assert.ok(
      await page
        .getByRole("button", { name: "Sound", pressed: false })
        .isVisible(),
    );
    await tabTo(page, page.getByRole("application"));
    await page.keyboard.press("a");
    await advance(0.2);
    assert.equal((await read()).strikes, 1);
    assert.ok(
      await page
        .getByRole("button", { name: "Sound", pressed: true })
        .isVisible(),
    );
  });

  test(`motion ${reducedMotion}: a keyboard smears the cream`, async (t) => {
    const { page, advance, snapshot } = await openSite(t, "scene=cream", {
      blind: false,
      reducedMotion,
    });
    const before = await snapshot(96, 60);
    await tabTo(page, page.getByRole("application"));
    for (let presses = 0; presses < 6; presses++) {
      await page.keyboard.press("ArrowRight");
      await advance(0.2);
    }
    await page.keyboard.press("Tab");
    assert.ok(meanDifference(before, await snapshot(96, 60)) > 0.2);
  });
}

test("with reduced motion, nothing moves by itself", async (t) => {
  for (const { id } of SCENES) {
    const { advance, read } = await openSite(t, `scene=${id}`, {
      reducedMotion: "reduce",
    });
    await advance(6);
    assert.equal((await read()).still, true, id);
  }
});
