/** The forms' few niceties. They all work without this. */

import { find } from "../dom.js";
import { fieldsOf } from "../fetching.js";
import { prefs, remember } from "../prefs.js";

const KEPT = [
  "name",
  "kind",
  "stack",
  "clock",
  "bot_level",
  "level_length",
  "level_unit",
  "buy_in",
  "prizes",
  "late_levels",
  "rebuys",
];

for (const input of document.querySelectorAll("input")) {
  if (!("remembered" in input.dataset)) continue;
  input.value ||= prefs.name;
  input.addEventListener("change", () => remember({ name: input.value.trim() }));
}

for (const radio of document.querySelectorAll("input")) {
  if (radio.name !== "bot_level") continue;
  if (radio.value === prefs.level) radio.checked = true;
  radio.addEventListener("change", () => remember({ level: radio.value }));
}

document.addEventListener("submit", (event) => {
  const question = /** @type {HTMLFormElement} */ (event.target).dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// What has been typed goes along to another game's form, where it still makes sense.
document.querySelector("[data-go]")?.addEventListener("change", (event) => {
  const picker = /** @type {HTMLSelectElement} */ (event.target);
  const typed = [...document.forms].flatMap((form) => [...fieldsOf(form)]);
  const kept = typed.filter(([name]) => KEPT.includes(name));
  location.search = new URLSearchParams([["game", picker.value], ...kept]).toString();
});

for (const list of document.querySelectorAll("select")) {
  if (!list.matches("[data-go], [data-submits] *")) continue;
  if (!list.matches("[data-go]")) list.addEventListener("change", () => list.form?.submit());
  // After Back, it would still show the choice that led away, over a form that is not for it.
  list.autocomplete = "off";
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) for (const option of list.options) option.selected = option.defaultSelected;
  });
}

for (const button of document.querySelectorAll("button")) {
  if (!button.dataset.tick) continue;
  button.addEventListener("click", () => {
    for (const box of find(".allowed").querySelectorAll("input"))
      box.checked = button.dataset.tick === "all";
  });
}
