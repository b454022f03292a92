// Times the built site in the ways that people meet it. Words choose the cases whose names hold them.
import { launch, rendererName, serve } from "../peers/harness.mjs";
import {
  BACKEND_TITLES,
  machine,
  readCommand,
  refuse,
  table,
} from "../report.mjs";
import * as frames from "./frames.mjs";
import * as growth from "./growth.mjs";
import * as options from "./options.mjs";
import * as waits from "./waits.mjs";
import { watch } from "./watch.mjs";

/**
 * @typedef {object} Venue A browser, on one back end.
 * @property {Pick<import("playwright-core").Browser, "newPage" | "close">} browser Its pages have `__watch`.
 * @property {(query: string) => string} url
 * @property {number} [frames]
 * @property {import("../peers/harness.mjs").Tab} [tab] A page that cases may share.
 */

const LONGEST_CASE_MS = 15 * 60_000;
const PARTS = [frames, options, waits, growth];
const NAMES = PARTS.flatMap(({ CASES }) => CASES.map(({ name }) => name));

const command = readCommand({}, ({ words }) => {
  const unknown = words.find(
    (word) => !NAMES.some((name) => name.includes(word)),
  );
  if (unknown)
    refuse(`no case holds "${unknown}". They are:\n${NAMES.join("\n")}`);
});
const { words, backends } = command;
const isChosen = ({ name, onlyByName }) =>
  onlyByName
    ? words.includes(name)
    : words.length === 0 || words.some((word) => name.includes(word));
const site = await serve(command.dist);
let renderer;

/** @param {string} backend @returns {Promise<Venue>} */
async function openVenue(backend) {
  const browser = await launch(command);
  renderer = await rendererName(browser);
  async function newPage(options) {
    const page = await browser.newPage(options);
    await page.addInitScript(watch);
    return page;
  }
  return {
    browser: { newPage, close: () => browser.close() },
    url: (query) => `${site.url}index.html?backend=${backend}&scale=1&${query}`,
    frames: command.frames && Number(command.frames),
  };
}

/** Each case's cells. Unless they share a browser, none inherits a shader cache or unfinished work. */
async function measureAll(cases, sharesBrowser, backend) {
  const rows = [];
  let venue;
  for (const { name, measure } of cases) {
    const { browser } = (venue ??= await openVenue(backend));
    const watchdog = setTimeout(browser.close, LONGEST_CASE_MS);
    const cells = await measure(venue).catch((error) => {
      console.error(error.message);
      process.exitCode = 1;
    });
    clearTimeout(watchdog);
    const seconds = process.uptime().toFixed(0);
    console.error(`${seconds} s: ${name} on ${backend}: ${cells ?? "failed"}`);
    rows.push(cells ?? []);
    if (!sharesBrowser || !cells) venue = await browser.close();
  }
  await venue?.browser.close();
  return rows;
}

for (const { TITLE, HEADS, CASES, SHARES_BROWSER } of PARTS) {
  const cases = CASES.filter(isChosen);
  if (cases.length === 0) continue;
  const results = [];
  for (const backend of backends)
    results.push(await measureAll(cases, SHARES_BROWSER, backend));
  const cell = (row, column) =>
    [...new Set(results.map((rows) => rows[row][column] ?? "failed"))].join(
      ", ",
    );
  const rows = cases.map(({ name }, row) => [
    name,
    ...HEADS.map((_, column) => cell(row, column)),
  ]);
  console.log(`### ${TITLE}\n\n${table(["Case", ...HEADS], rows)}\n`);
}
const order = backends.map((name) => BACKEND_TITLES[name]).join(", then ");
console.log(
  `Where a cell has two figures, they are ${order}. On ${machine(renderer)}.`,
);
site.close();
