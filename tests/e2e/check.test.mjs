// The device check, which is also how each browser's pictures are compared with the golden ones.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { assertNoViolation } from "./axe.mjs";
import { host } from "./host.mjs";
import { OTHER_BROWSERS } from "./others.mjs";
import { silentDraws } from "./stubs.mjs";
import { DIST, SCENES, site, stub, visit } from "./support.mjs";

const timeout = 900_000;

/** The outcome of each scene on one back end. */
const outcomes = (report, backend) =>
  SCENES.map(
    ({ title }) =>
      new RegExp(`^${title} on ${backend}: (.*?)\\.`, "m").exec(report)?.[1],
  );
const all = (outcome) => SCENES.map(() => outcome);

async function reportOn({ page }) {
  await page.getByRole("button", { name: "Copy report" }).waitFor({ timeout });
  return page.getByRole("textbox").inputValue();
}

test("Chromium draws every golden state on both back ends, and the check sends nothing", async (t) => {
  const requests = [];
  const tab = await visit(t, `${site.url}check.html`, {
    size: "900x700",
    lasts: timeout,
    bypassCSP: true,
    prepare: (page) => page.on("request", (request) => requests.push(request)),
  });
  const report = await reportOn(tab);
  t.diagnostic(report);
  for (const backend of ["WebGPU", "WebGL2"])
    assert.deepEqual(outcomes(report, backend), all("Right"));
  assert.match(report, /^Every scene draws correctly here/m);
  for (const request of requests) {
    assert.equal(request.method(), "GET");
    assert.match(request.url().replace(site.url, ""), /^[\w/-]+\.\w+$/);
  }
  await assertNoViolation(tab.page, "the device check");
});

test("the check tells a blank back end and a wrong picture from a right one", async (t) => {
  const files = {
    "golden/metaballs-crowd.png": await readFile(
      `${DIST}/golden/metaballs.png`,
    ),
    // Without this one, the bench fails before its slow pictures are drawn.
    "golden/bench.png": "",
  };
  const tab = await visit(t, `${await host(t, { files })}check.html`, {
    lasts: timeout,
    allow: /404/,
    prepare: stub(silentDraws, { backends: ["webgpu"] }),
  });
  const report = await reportOn(tab);
  assert.deepEqual(outcomes(report, "WebGPU"), all("Does not draw"));
  assert.deepEqual(outcomes(report, "WebGL2").slice(1), [
    "Looks wrong",
    "Right",
    "Right",
  ]);
  assert.match(report, /^These do not draw correctly here: .*Metaballs\.$/m);
  assert.match(
    await tab.page.getByRole("figure").innerText(),
    /metaballs-crowd/,
  );
});

/** Runs in the page, and reports by a request. */
function sendReport() {
  const errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  console.error = (message) => errors.push(String(message));
  const waiting = setInterval(() => {
    const report = document.querySelector("textarea").value;
    if (!report) return;
    clearInterval(waiting);
    fetch(`report/${encodeURIComponent(JSON.stringify({ report, errors }))}`);
  }, 200);
}

for (const [name, { open, skip }] of Object.entries(OTHER_BROWSERS)) {
  test(
    `${name} draws every golden state on WebGL2`,
    { skip, timeout },
    async (t) => {
      const { promise, resolve } = Promise.withResolvers();
      const url = await host(t, {
        alter(reply) {
          if (reply.name === "check.js") reply.body += `;(${sendReport})()`;
          if (reply.name.startsWith("report/"))
            resolve(JSON.parse(decodeURIComponent(reply.name.slice(7))));
        },
      });
      await open(t, `${url}check.html`);
      const { report, errors } = await promise;
      t.diagnostic(report);
      assert.deepEqual(outcomes(report, "WebGL2"), all("Right"));
      assert.deepEqual(errors, []);
    },
  );
}
