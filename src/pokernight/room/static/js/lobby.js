/** The pages' few niceties. They all work without this. */

import { prefs, remember } from "./prefs.js";

for (const input of document.querySelectorAll("input")) {
  if (!("remembered" in input.dataset)) continue;
  input.value ||= prefs.name;
  input.addEventListener("change", () => remember({ name: input.value.trim() }));
}

document.addEventListener("submit", (event) => {
  const question = /** @type {HTMLFormElement} */ (event.target).dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.querySelector(".game-picker [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
