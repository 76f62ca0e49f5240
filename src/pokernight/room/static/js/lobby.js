/** The pages' few niceties. They all work without this. */

import { prefs, remember } from "./prefs.js";

const KEPT = "name kind stack clock level_length level_unit buy_in prizes late_levels rebuys".split(" ");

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

// What has been typed goes along to another game's form, where it still makes sense.
for (const link of document.querySelectorAll("a")) {
  if (!link.matches(".game-picker *")) continue;
  link.addEventListener("click", () => {
    const [form, url] = [new FormData(document.forms[0]), new URL(link.href)];
    for (const name of KEPT) url.searchParams.set(name, String(form.get(name)));
    link.href = url.href;
  });
}
