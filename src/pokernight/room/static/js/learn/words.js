/** The glossary's own page: looking a word up. */

import { find, write } from "../dom.js";

const search = find("#look-up", document, HTMLInputElement);
const entries = /** @type {HTMLElement[]} */ ([...find(".glossary").children]);

search.addEventListener("input", () => {
  const typed = search.value.trim().toLowerCase();
  for (const entry of entries) {
    const ways = `${find("dt", entry).textContent}, ${entry.dataset.also}`;
    entry.hidden = !ways.toLowerCase().includes(typed);
  }
  write(find("#no-word"), entries.every((entry) => entry.hidden) ? "There is no such word." : "");
});
