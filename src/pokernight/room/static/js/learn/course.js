/** The list of lessons: which are done, and where to carry on. */

import { find, write } from "../shared/dom.js";
import { prefs } from "../shared/preferences.js";

const links = [...document.querySelectorAll("a")].filter((link) => link.dataset.lesson);
const carryOn = find("#carry-on", document, HTMLAnchorElement);

draw();
document.addEventListener("prefs", draw);

function draw() {
  for (const link of links) {
    const name = link.dataset.lesson ?? "";
    const state = prefs.learnt.includes(name) ? "Done" : prefs.reached[name] ? "Begun" : "";
    link.dataset.state = state;
    if (state) write(find("small", link), state);
  }
  const next = links.find((link) => link.closest("#way") && link.dataset.state !== "Done");
  carryOn.hidden = !next;
  if (!next || (next === links[0] && !next.dataset.state)) return;
  carryOn.href = next.href;
  write(carryOn, `Carry on: ${find("strong", next).textContent}`);
}
