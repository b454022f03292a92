// The laboratory through its panel, with a mouse and with a keyboard.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import axe from "axe-core";
import { openScene } from "./support.mjs";

/** Time stays stopped, since the instruments do not wait for a drop to land. */
async function openLab(t, query, options = {}) {
  const tab = await openScene(t, `scene=bench&${query}`, {
    view: "page",
    size: "420x700",
    blind: true,
    ...options,
  });
  const lab = tab.page.locator(".lab");
  return {
    ...tab,
    lab,
    button: (name) => lab.getByRole("button", { name, exact: true }),
    shows: (text) => lab.getByText(text).first().waitFor(),
  };
}

test("a student titrates from the lesson list, reloads, and downloads the curve", async (t) => {
  const { page, lab, button, shows, act } = await openLab(t, "");
  assert.equal(await lab.count(), 0);
  await page.locator("summary", { hasText: "Laboratory" }).click();
  await button("1 mL").click();
  await shows("8.60 mL");
  await act("reset");
  await shows("7.60 mL");
  await lab.getByRole("link", { name: "Titrate a weak acid" }).click();
  await shows("pH 2.88");
  await lab.getByLabel("Any volume").fill("3,9");
  for (const name of ["Add", "1 mL", "1 mL", "Undo", "0.1 mL"])
    await button(name).click();
  await shows("5.00 mL of 0.1 M NaOH added");

  await page.reload();
  await shows("pH 4.68");
  const downloading = page.waitForEvent("download");
  await button("Download CSV").click();
  const csv = await readFile(await (await downloading).path(), "utf8");
  const rows = csv.trim().split("\r\n");
  assert.deepEqual(
    [rows.length, rows[0], rows[1], rows[4]],
    [5, "0.1 M NaOH added (mL),pH,note", "0,2.88,", "5,4.68,"],
  );
});

// These share a page, since opening the bench is what takes the time.
test("one open laboratory", async (t) => {
  const { page, lab, button, shows, read, link, act, run } = await openLab(
    t,
    "lesson=strong-acid",
    { size: "320x640" },
  );

  await t.test(
    "picks a reagent, drips while a key is held, and undoes the drip",
    async () => {
      await lab.getByRole("radio", { name: /^HNO₃/ }).press("ArrowLeft");
      await shows("of 0.1 M HCl added");
      await page.keyboard.press("Tab");
      await page.keyboard.type("20 mM");
      await button("Drip while held").focus();
      await page.keyboard.down("Space");
      await shows(/0\.[1-9]\d mL of 0.02 M HCl added/);
      await page.keyboard.up("Space");
      const total = async () => (await read()).lab.dispenser.totalMl;
      const released = await total();
      await page.waitForTimeout(700);
      assert.equal(await total(), released);
      await button("Undo").press("Enter");
      assert.equal(await total(), 0);
    },
  );

  await t.test(
    "gives a reason and no dose for a concentration past the limit",
    async () => {
      await lab.getByLabel("Concentration").fill("60");
      const before = await link();
      await button("1 mL").click();
      await page.getByText("from 0 to 6 mol/L").waitFor();
      assert.equal(await link(), before);
    },
  );

  await t.test(
    "follows a reset, and an addition made by a script",
    async () => {
      await act("reset");
      await act("add", { reagent: "NaOH", molarity: 0.1, ml: 10.05 });
      // PHREEQC gives 10.30 without the indicator, which takes a little of the base.
      await shows(/pH 10\.[12]\d/);
    },
  );

  await t.test("fits 320 pixels and passes axe in light and dark", async () => {
    await act("lesson", { id: "beers-law" });
    await lab.getByText("Set up your own lesson").click();
    await page.evaluate(axe.source);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      for (const name of ["Titration", "Spectrum", "Species"]) {
        await lab.getByRole("radio", { name }).check();
        const { violations } = await run((scene) => globalThis.axe.run(scene));
        assert.deepEqual(
          violations.map(({ id, nodes }) => [id, nodes[0].html]),
          [],
        );
        assert.ok(
          await lab.evaluate(
            (node) => node.scrollWidth <= node.clientWidth + 1,
          ),
        );
      }
    }
  });
});

test("a teacher's link shows their words as text and hides their unknown", async (t) => {
  const words = "<img src=x> Find the acid & say how.";
  const teacher = await openLab(
    t,
    "lab&flask=10+HCl:0.0737&picked=flask&instrument=species",
  );
  await teacher.shows(/^0.0737 M$/);
  await teacher.lab.getByText("Set up your own lesson").click();
  await teacher.lab
    .getByLabel("Instructions for students")
    .pressSequentially(words);
  await teacher.shows("after any dilution: 0.0737 M hydrochloric acid");
  await teacher.button("Make flask an unknown").click();
  const { search, hash } = new URL(await teacher.link());

  const { lab, button, shows, link } = await openLab(t, search.slice(1) + hash);
  await shows("amounts are hidden");
  assert.equal(await lab.locator(".instructions").textContent(), words);
  assert.doesNotMatch(
    (await lab.textContent()) + new URL(await link()).search,
    /737/,
  );
  for (const [answer, verdict] of [
    ["0.1", "Not yet"],
    ["0,074", "Right"],
  ]) {
    await lab.getByLabel("Unknown in flask").fill(answer);
    assert.equal(await lab.locator(".verdict").textContent(), "");
    await button("Check").click();
    await shows(verdict);
  }
  await teacher.button("Remove question 1").click();
  await teacher.lab
    .getByLabel("Unknown in flask")
    .waitFor({ state: "detached" });
});

test("where the decimal mark is a comma, the CSV has that and semicolons", async (t) => {
  const { page, lab, button, shows, link } = await openLab(
    t,
    "lesson=beers-law",
    { locale: "de-DE" },
  );
  await lab.getByRole("slider", { name: "Wavelength" }).fill("600");
  await shows("at 600 nm");
  assert.match(await link(), /wavelength=600/);
  const downloading = page.waitForEvent("download");
  await button("Download CSV").click();
  const csv = await readFile(await (await downloading).path(), "utf8");
  const [headings, ...rows] = csv.trim().split("\r\n");
  assert.equal(headings, "wavelength (nm);absorbance (1 cm)");
  assert.ok(
    rows.length === 201 && rows.every((row) => /^\d+;\d(,\d+)?$/.test(row)),
  );
  assert.match(rows[73], /^526;0,1\d+$/);
});
