// The catalogue's filter.
import { keepOffline } from "../offline.js";

function sift() {
  const chosen = /** @type {HTMLInputElement} */ (
    document.querySelector(":checked")
  ).value;
  for (const section of document.querySelectorAll("section")) {
    const cards = [...section.querySelectorAll("li")];
    for (const card of cards)
      card.hidden =
        Boolean(chosen) && !card.dataset.syllabi?.split(",").includes(chosen);
    section.hidden = cards.every((card) => card.hidden);
  }
}

addEventListener("change", sift);
addEventListener("pageshow", sift);
keepOffline();
