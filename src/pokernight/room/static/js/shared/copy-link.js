/** A `data-copy` button copies the link in the field beside it. */

import { find, write } from "./dom.js";

document.addEventListener("click", async ({ target }) => {
  const button = /** @type {Element} */ (target).closest("[data-copy]");
  if (!button?.parentElement) return;
  const input = find("input", button.parentElement, HTMLInputElement);
  input.select();
  // The clipboard API is missing on plain HTTP, which is how a home network is reached.
  const copied = await navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  if (copied || document.execCommand("copy")) write(button, "Copied");
});
