/** The review: have the room judge a few more hands, and a few more, until none is left. */

import { find, write } from "../dom.js";
import { refusalIn } from "./uploads.js";

async function judgeTheRest() {
  while (document.querySelector(".judging")) {
    const response = await fetch(location.pathname, { method: "POST" }).catch(() => null);
    const text = (await response?.text().catch(() => "")) ?? "";
    const part = new DOMParser().parseFromString(text, "text/html").querySelector("#decisions");
    if (!part) return offerToRetry(refusalIn(text) ?? "The room can't be reached.");
    find("#decisions").replaceWith(part);
  }
  write(find("#review-status"), "The review is ready.");
}

/** @param {string} why */
function offerToRetry(why) {
  const [error, button] = [find(".judging .error"), find(".judging button")];
  write(error, why);
  button.hidden = false;
  button.onclick = () => {
    write(error, "");
    button.hidden = true;
    judgeTheRest();
  };
}

if (document.querySelector(".judging")) judgeTheRest();
