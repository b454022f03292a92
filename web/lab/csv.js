// Tables as a spreadsheet in the visitor's language expects them.
import { download } from "../dom.js";

const NUMBER = /^-?\d+(\.\d+)?(e[-+]?\d+)?$/;

/**
 * @param {string} name
 * @param {string[]} headings
 * @param {(string | number | null | undefined)[][]} rows
 */
export function saveCsv(name, headings, rows) {
  const sample = (1.5).toLocaleString(navigator.language, {
    numberingSystem: "latn",
  });
  // Where the decimal mark is a comma, spreadsheets part their columns with semicolons.
  const [mark, separator] = sample.includes(",") ? ",;" : ".,";
  /** @param {typeof rows[0][0]} cell */
  function write(cell) {
    const text = String(cell ?? "");
    if (NUMBER.test(text)) return text.replace(".", mark);
    // A spreadsheet would run text that starts like a formula.
    const safe = text.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'");
    return /[",;\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
  }
  const text = [headings, ...rows]
    .map((row) => `${row.map(write).join(separator)}\r\n`)
    .join("");
  // The byte order mark makes a spreadsheet read subscripts as UTF-8.
  download(new Blob(["\ufeff", text], { type: "text/csv" }), `${name}.csv`);
}
