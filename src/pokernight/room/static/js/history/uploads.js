/** Sending a file of hands to be replayed. */

import { find, write } from "../shared/dom.js";
import { sendFile } from "../shared/fetch.js";

const input = find("#upload", document, HTMLInputElement);
const [status, error] = [find("#upload-status"), find("#upload-error")];
const most = Number(find(".drop").dataset.most); // bytes

input.addEventListener("change", async () => {
  const file = input.files?.[0];
  if (!file) return;
  write(error, "");
  write(status, `Reading ${file.name}…`);
  input.disabled = true;
  const refusal =
    file.size > most
      ? `The file is over the limit of ${most / 1e6} MB.`
      : await sendFile("/uploads", file);
  write(status, "");
  write(error, refusal && `${file.name}: ${refusal}`);
  Object.assign(input, { disabled: false, value: "" });
});
