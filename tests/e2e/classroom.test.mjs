// The whole round, through the pages alone: a lesson is written, done, handed in and marked.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { assertNoViolation } from "./axe.mjs";
import { BACKENDS, site, visit } from "./support.mjs";

const QUICK = `scale=0.05&backend=${BACKENDS[0]}`;
const open = (t, url, options) =>
  visit(t, url, {
    size: "1100x700",
    blind: true,
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const tab = (page, name) => page.getByRole("radio", { name, exact: true });
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

async function downloaded(page, start) {
  const [file] = await Promise.all([page.waitForEvent("download"), start()]);
  return readFile(await file.path(), "utf8");
}

async function assertClean(page, where) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await assertNoViolation(page, `${where}, ${colorScheme}`);
  }
}

async function writeLesson(t) {
  const { page } = await open(
    t,
    `${site.url}?${QUICK}&lab&layout=flask_100_0_0&flask=20+HCl:0.01`,
  );
  await page.getByText("Set up your own lesson").click();
  await button(page, "Make flask an unknown").click();
  await page.getByLabel("Title", { exact: true }).fill("How acid?");
  await page
    .getByLabel("Steps, one a line")
    .fill("Note the pH.\nAdd 1 mL of alkali.");
  await page.getByLabel("Columns of the results").fill("pH");
  await page.getByLabel("Shelf, one reagent").fill("NaOH:0.1");
  await page
    .getByRole("group", { name: "Pupils may use" })
    .getByLabel("pH meter")
    .check();
  await page.getByLabel("From, mol/L").fill("0,001");
  await page.getByLabel("To, mol/L").fill("5 mM");
  await button(page, "Add a question").click();
  await page.keyboard.type("How strong is it?");
  await page.getByLabel("Unit", { exact: true }).fill("mol/L");
  await page.getByLabel("Within").fill("10%");
  await page.getByLabel("Multiply the answer by").selectOption("flask:HCl");
  await assertClean(page, "the editor");
  await button(page, "Copy the lesson’s link").click();
  const link = await clipboard(page);
  await page.goto(`${site.url}lessons.html`);
  return link;
}

/** A strong acid's concentration, from the meter. */
async function molarityOn(page) {
  const shown = await page
    .getByText(/^pH \d\.\d\d$/)
    .first()
    .textContent();
  return 10 ** -shown.slice(3);
}

/** Presses Tab until `target` has the focus. */
async function tabTo(page, target) {
  await target.waitFor({ state: "attached" });
  for (let presses = 0; presses < 150; presses++) {
    if (await target.evaluate((node) => node.matches(":focus"))) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`Tab never reaches ${target}`);
}

test("a lesson is written, done by three pupils, handed in and marked", async (t) => {
  const lesson = await writeLesson(t);
  const [found, links] = [[], []];
  let file;

  await t.test(
    "on a phone, with the step, the control and the vessel in sight",
    async (t) => {
      const requests = [];
      const prepare = async (page) =>
        page.on("request", (request) => requests.push(request.url()));
      const { page } = await open(t, lesson, {
        size: "360x640",
        hasTouch: true,
        isMobile: true,
        prepare,
      });
      await page.getByLabel("Your name or number").fill("Ada");
      await assertClean(page, "the name");
      await button(page, "Start").tap();
      found.push(await molarityOn(page));
      await tab(page, "Notebook").tap();
      await page.getByRole("button", { name: /^Write pH/ }).tap();
      await assertClean(page, "the notebook");
      await tab(page, "Bench").tap();
      await button(page, "Next step").tap();
      await button(page, "1 mL").tap();
      await page.getByText("of 0.1 M NaOH added").first().waitFor();
      assert.equal(await page.getByRole("radio", { name: /^HCl/ }).count(), 0);
      const parts = [
        page.locator(".step"),
        page.locator(".surface"),
        button(page, "1 mL"),
      ];
      let bottom = 0;
      for (const part of parts) {
        const { y, height } = await part.boundingBox();
        assert.ok(y >= bottom - 1 && height > 30, `${part} is at ${y}`);
        bottom = y + height;
      }
      assert.ok(bottom <= 640);
      await assertClean(page, "the bench");

      await tab(page, "Questions").tap();
      await page
        .getByRole("textbox", { name: /How strong/ })
        .fill(`${(1e3 * found[0]).toFixed(2).replace(".", ",")} mM`);
      await page.reload();
      await page.getByText("Add 1 mL of alkali.").waitFor();
      await tab(page, "Notebook").tap();
      assert.equal(
        await page.getByLabel("pH, row 1").inputValue(),
        (-Math.log10(found[0])).toFixed(2),
      );
      await tab(page, "Questions").tap();
      await assertClean(page, "the questions");
      await button(page, "Copy hand-in link").tap();
      links.push(await clipboard(page));
      assert.deepEqual(
        requests.filter((url) => /Ada|pupil=/.test(url)),
        [],
      );
    },
  );

  await t.test("by keys alone", async (t) => {
    const { page } = await open(t, lesson);
    await tabTo(page, page.getByLabel("Your name or number"));
    await page.keyboard.type("=1+1\n");
    found.push(await molarityOn(page));
    await page.keyboard.press("ArrowLeft");
    await tabTo(page, page.getByRole("textbox", { name: /How strong/ }));
    await page.keyboard.type(found[1].toFixed(5));
    await tabTo(page, button(page, "Copy hand-in link"));
    await page.keyboard.press("Enter");
    links.push(await clipboard(page));
  });

  await t.test(
    "by mouse, with a wrong answer, as a file and a report",
    async (t) => {
      const { page } = await open(t, lesson);
      await page.getByLabel("Your name or number").fill("<b>");
      await button(page, "Start").click();
      found.push(await molarityOn(page));
      await tab(page, "Questions").click();
      await page
        .getByRole("textbox", { name: /How strong/ })
        .fill((2 * found[2]).toFixed(5));
      file = await downloaded(page, () =>
        button(page, "Save hand-in file").click(),
      );
      const report = await downloaded(page, () =>
        button(page, "Save printable report").click(),
      );
      assert.ok(
        report.includes("&lt;b&gt;") && report.includes("How strong is it?"),
      );
    },
  );

  await t.test("and marked", async (t) => {
    assert.equal(new Set(found).size, 3);
    const { page, read } = await open(t, `${site.url}mark.html`, {
      size: "700x600",
    });
    await page.getByLabel("The link that you handed out").fill(lesson);
    await page
      .getByLabel("Hand-ins")
      .fill([...links, links[0].slice(0, -9)].join("\n"));
    await page.getByLabel("Or their files").setInputFiles({
      name: "b.txt",
      mimeType: "text/plain",
      buffer: Buffer.from(file),
    });
    await page.getByText("3 marked, and 1 not.").waitFor();
    await page.getByText(/^Line 3: .*Ada is damaged/).waitFor();
    const rows = await page
      .locator("tbody tr")
      .evaluateAll((rows) =>
        rows.map(
          ({ cells }) => `${cells[0].textContent} ${cells[1].textContent}`,
        ),
      );
    assert.deepEqual(rows.sort(), ["<b> 0/1", "=1+1 1/1", "Ada 1/1"]);
    const csv = await downloaded(page, () =>
      button(page, "Download CSV").click(),
    );
    assert.match(csv, /^"?'=1\+1"?,1,/m);
    await assertClean(page, "the marks");

    await button(page, "Ada").click();
    await page.getByText(/^\d+ commands$/).waitFor();
    assert.equal((await read()).lab.vessel.ml, 20);
    await button(page, "Skip to the end").click();
    const { vessel } = (await read()).lab;
    assert.ok(Math.abs(vessel.ml - 21) < 1e-3, `${vessel.ml} mL`);
  });
});

test("the front page leads to a catalogue with a picture of each lesson, by syllabus", async (t) => {
  const { page } = await open(t, `${site.url}?${QUICK}&scene=metaballs`);
  await page.getByRole("link", { name: "Chemistry lessons" }).first().click();
  await page.waitForURL(/lessons/);
  const widths = await page
    .locator(".cards img")
    .evaluateAll((all) =>
      Promise.all(
        all.map(
          async (image) => (
            (image.loading = "eager"),
            await image.decode(),
            image.naturalWidth
          ),
        ),
      ),
    );
  assert.ok(widths.length >= 20 && widths.every((width) => width === 480));
  await assertClean(page, "the catalogue");
  await page.locator("label", { hasText: "GCSE" }).click();
  const shown = await page.locator(".cards li:visible .for").allTextContents();
  assert.ok(
    shown.length >= 3 && shown.every((text) => text.includes("GCSE")),
    `${shown}`,
  );
});
