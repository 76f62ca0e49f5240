/** The house-game form: its list of steps, the rules as they will read, and uploads. */

import { find, write } from "../dom.js";
import { fetchPage, fieldsOf, sendFile } from "../fetching.js";

const TYPING_PAUSE = 250; // milliseconds
const form = find("#editor", document, HTMLFormElement);
const upload = find("#upload", document, HTMLInputElement);
let [timer, asked] = [0, 0];

form.addEventListener("click", (event) => {
  const button = /** @type {HTMLElement} */ (event.target);
  const row = button.closest("li");
  if (!row || !button.dataset.do) return;
  if (button.dataset.do === "up") row.previousElementSibling?.before(row);
  if (button.dataset.do === "add") {
    const copy = /** @type {HTMLElement} */ (row.cloneNode(true));
    row.after(copy);
    // A clone keeps what was typed, but not what was chosen from a list.
    find("select", copy, HTMLSelectElement).value = find("select", row, HTMLSelectElement).value;
    find("select", copy).focus();
  } else if (button.dataset.do === "remove") {
    find("select", row.nextElementSibling ?? row.previousElementSibling ?? row).focus();
    row.remove();
  } else button.focus();
  soon();
});

form.addEventListener("input", (event) => {
  const { name } = /** @type {HTMLInputElement} */ (event.target);
  // A share's old name and rules seldom suit another ranking.
  const share = /^ranking(\d)$/.exec(name)?.[1];
  if (share) {
    for (const [key, value] of [
      ["name", ""],
      ["qualifier", "0"],
      ["flush_over_full_house", "false"],
    ]) {
      const field = /** @type {HTMLInputElement | null} */ (form.elements.namedItem(key + share));
      if (field) field.value = value;
    }
  }
  soon();
});

upload.addEventListener("change", async () => {
  const file = upload.files?.[0];
  if (!file) return;
  const refusal = await sendFile("/games/upload", file);
  write(find("#upload-error"), refusal && `${file.name}: ${refusal}`);
  upload.value = "";
});

function soon() {
  clearTimeout(timer);
  timer = setTimeout(preview, TYPING_PAUSE);
}

async function preview() {
  const number = ++asked;
  const request = { method: "POST", body: fieldsOf(form) };
  const { page, refusal } = await fetchPage("/games/preview", request);
  if (number !== asked) return;
  write(find("#fault"), refusal);
  find("#preview").classList.toggle("stale", !!refusal);
  if (!refusal) find("#preview").replaceChildren(find("article", page));
}

preview();
