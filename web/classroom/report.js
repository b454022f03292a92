// A pupil's work as a page of its own, for printing.
import { download, h } from "../dom.js";
import { graph } from "./notebook.js";

const STYLE = `body { max-width: 44rem; margin: 2rem auto; padding: 0 1rem; font: 11pt/1.45 system-ui, sans-serif }
h1, h2 { font-family: Georgia, serif; break-after: avoid } li, table, svg { break-inside: avoid }
table { border-collapse: collapse } th, td { padding: 0.25rem 0.75rem; border: 1px solid #999; text-align: start }
li p { margin: 0.25rem 0 0.75rem; font-weight: 600; white-space: pre-line }
svg { display: block; width: 26rem; max-width: 100%; margin-top: 1.5rem; overflow: visible; font-size: 10px; text-anchor: middle }
path { fill: none; stroke: #000 } .grid { stroke: #ddd } .end { text-anchor: end } .dots { stroke-width: 5; stroke-linecap: round }`;

/** @param {Meniscus.Task} task */
export function saveReport(task) {
  const { title, pupil, steps, columns, rows, questions } = task;
  /** @param {"th" | "td"} tag @param {string[]} texts */
  const line = (tag, texts) =>
    h("tr", {}, ...columns.map((_, column) => h(tag, {}, texts[column])));
  const page = h(
    "html",
    { lang: "en" },
    h(
      "head",
      {},
      h("meta", { charset: "utf-8" }),
      h("meta", { name: "viewport", content: "width=device-width" }),
      h("title", {}, `${title}: ${pupil}`),
      h("style", {}, STYLE),
    ),
    h(
      "body",
      {},
      h(
        "main",
        {},
        h("h1", {}, title || "Report"),
        h("p", {}, `${pupil}, ${new Date().toLocaleDateString()}`),
        h("h2", {}, "Method"),
        h("ol", {}, ...steps.map((step) => h("li", {}, step))),
        h("h2", {}, "Results"),
        h(
          "table",
          {},
          line("th", columns),
          ...rows.map((row) => line("td", row)),
        ),
        ...(task.points.length > 1 ? graph(task) : []),
        h("h2", {}, "Answers"),
        h(
          "ol",
          {},
          ...questions.map(({ text, answer, unit }) =>
            h(
              "li",
              {},
              text,
              h(
                "p",
                {},
                answer
                  ? `${answer} ${/\d$/.test(answer) ? (unit ?? "") : ""}`
                  : "–",
              ),
            ),
          ),
        ),
      ),
    ),
  );
  download(
    new Blob(["<!doctype html>", page.outerHTML], { type: "text/html" }),
    `${pupil} - report.html`,
  );
}
