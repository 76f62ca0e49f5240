/** The glossary's own page: looking a word up, and turning the explanations off. */

import { find, write } from "../dom.js";
import { prefs, remember } from "../prefs.js";

const explain = find("#explain", document, HTMLInputElement);
const search = find("#look-up", document, HTMLInputElement);
const entries = /** @type {HTMLElement[]} */ ([...find(".glossary").children]);

explain.checked = prefs.words;
explain.addEventListener("change", () => remember({ words: explain.checked }));
search.addEventListener("input", () => {
  const typed = search.value.trim().toLowerCase();
  for (const entry of entries) {
    const ways = `${find("dt", entry).textContent}, ${entry.dataset.also}`;
    entry.hidden = !ways.toLowerCase().includes(typed);
  }
  write(find("#no-word"), entries.every((entry) => entry.hidden) ? "There is no such word." : "");
});
