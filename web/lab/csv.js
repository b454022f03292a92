// Tables as a spreadsheet in the visitor's language expects them.
import { download } from "../dom.js";

/**
 * @param {string} name
 * @param {string[]} headings Our own words, with no commas or semicolons, as is any text in `rows`.
 * @param {(string | number | null)[][]} rows
 */
export function saveCsv(name, headings, rows) {
  const sample = (1.5).toLocaleString(navigator.language, {
    numberingSystem: "latn",
  });
  // Where the decimal mark is a comma, spreadsheets part their columns with semicolons.
  const [mark, separator] = sample.includes(",") ? ",;" : ".,";
  const cells = rows.map((row) =>
    row.map((cell) => String(cell ?? "").replace(".", mark)),
  );
  const text = [headings, ...cells]
    .map((row) => `${row.join(separator)}\r\n`)
    .join("");
  // The byte order mark makes a spreadsheet read subscripts as UTF-8.
  download(new Blob(["\ufeff", text], { type: "text/csv" }), `${name}.csv`);
}
