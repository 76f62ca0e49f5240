/** The forms' few niceties. They all work without this. */

import { find } from "../shared/dom.js";
import { fieldsOf } from "../shared/fetch.js";
import { prefs, remember } from "../shared/preferences.js";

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

// A form that is sent twice opens one table, but after Back it is meant to open another.
addEventListener("pageshow", () => {
  for (const input of document.querySelectorAll("input"))
    if (input.name === "once") input.value = crypto.getRandomValues(new Uint32Array(2)).join("");
});

document.addEventListener("submit", (event) => {
  const question = /** @type {HTMLFormElement} */ (event.target).dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// The room decides which of the fields that have been filled in go along to another game's form.
document.querySelector("[data-go]")?.addEventListener("change", (event) => {
  const picker = /** @type {HTMLSelectElement} */ (event.target);
  const { carries } = picker.dataset;
  const query = carries
    ? fieldsOf(find(carries, document, HTMLFormElement))
    : new URLSearchParams();
  if (carries) query.set("was", query.get("game") ?? "");
  query.delete("allow");
  query.delete("once");
  query.set(picker.name, picker.value);
  location.search = query.toString();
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
