// The page of lessons, from the wasm's own list.
import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { escape } from "./escape.mjs";

/** "CBSE 11 D" is of "CBSE 11". @param {string} practical */
const syllabusOf = (practical) => practical.replace(/ \S+$/, "");

/** @param {Meniscus.Lesson} lesson */
function card({ id, title, about, practicals, guided }) {
  const edit = `<a href="./?lesson=${id}&amp;edit" aria-label="Edit a copy of ${escape(title)}">Edit a copy</a>`;
  return `<li data-syllabi="${escape(practicals.map(syllabusOf).join())}">
    <a href="./?lesson=${id}"><img src="pictures/${id}.avif" alt="" width="480" height="300" loading="lazy"><h3>${escape(title)}</h3></a>
    <p>${escape(about)}</p>
    <p class="for"><span>${escape(practicals.join(" · "))}</span>${guided ? edit : ""}</p></li>`;
}

/** @param {string} out */
export async function writeCatalogue(out) {
  /** @type {Meniscus.Lesson[]} */
  const lessons = JSON.parse(
    await readFile("target/site/lessons.json", "utf8"),
  );
  const syllabi = new Set(
    lessons.flatMap(({ practicals }) => practicals.map(syllabusOf)),
  );
  /** @type {Record<string, string[]>} */
  const parts = {
    syllabi: [...syllabi]
      .sort()
      .map(
        (name) =>
          `<label><input type="radio" name="syllabus" value="${escape(name)}">${escape(name)}</label>`,
      ),
    topics: [...Map.groupBy(lessons, ({ topic }) => topic)].map(
      ([topic, own]) =>
        `<section><h2>${escape(topic)}</h2><ul class="cards">${own.map(card).join("")}</ul></section>`,
    ),
  };
  const page = await readFile("web/classroom/lessons.html", "utf8");
  await writeFile(
    path.join(out, "lessons.html"),
    page
      .replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name].join(""))
      .replace(/^\s+/gm, ""),
  );
}
