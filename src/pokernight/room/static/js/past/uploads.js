/** The pages of past hands: this device's card colours, and sending a file to be replayed. */

import { find, write } from "../dom.js";

const input = document.querySelector("input#upload");
if (input instanceof HTMLInputElement) {
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    const [status, error] = [find("#upload-status"), find("#upload-error")];
    write(error, "");
    write(status, `Reading ${file.name}…`);
    input.disabled = true;
    const why = await send(file, Number(find(".drop").dataset.most));
    write(status, "");
    write(error, why && `${file.name}: ${why}`);
    Object.assign(input, { disabled: false, value: "" });
  });
}

/** Go to the file's hands, or say why not. @param {File} file @param {number} most bytes */
async function send(file, most) {
  if (file.size > most) return `The file is over the limit of ${most / 1e6} MB.`;
  const address = `/uploads?${new URLSearchParams({ name: file.name })}`;
  const response = await fetch(address, { method: "POST", body: file }).catch(() => null);
  if (response?.ok) {
    location.assign(response.url);
    return "";
  }
  const refusal = refusalIn((await response?.text()) ?? "");
  if (response?.status === 413) return refusal ?? "The file is too large for the room's proxy.";
  return refusal ?? "The room can't be reached.";
}

/** The reason on the room's page for a refused request. @param {string} html */
export function refusalIn(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  return page.querySelector("article")?.textContent?.trim();
}
