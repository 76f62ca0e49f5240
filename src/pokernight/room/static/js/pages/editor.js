/** The house-game form: its list of steps, the rules as they will read, and uploads. */

import { find, write } from "../dom.js";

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
  const { ok, url, article } = await post(
    `/games/upload?${new URLSearchParams({ name: file.name })}`,
    file,
  );
  if (ok) location.assign(url);
  else
    write(
      find("#upload-error"),
      `${file.name}: ${article?.textContent?.trim() ?? "the room can't be reached."}`,
    );
  upload.value = "";
});

function soon() {
  clearTimeout(timer);
  timer = setTimeout(preview, TYPING_PAUSE);
}

async function preview() {
  const number = ++asked;
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  const { ok, article } = await post("/games/preview", new URLSearchParams(fields));
  if (number !== asked) return;
  write(find("#fault"), ok ? "" : (article?.textContent?.trim() ?? "The room can't be reached."));
  find("#preview").classList.toggle("stale", !ok);
  if (ok && article) find("#preview").replaceChildren(article);
}

/** @param {string} path @param {BodyInit} body */
async function post(path, body) {
  const response = await fetch(path, { method: "POST", body }).catch(() => null);
  const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  return { ok: !!response?.ok, url: response?.url ?? "", article: page.querySelector("article") };
}

preview();
