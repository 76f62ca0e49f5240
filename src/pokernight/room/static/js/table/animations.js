/** Short animations. They are decoration only: the table is already drawn as it will end up. */

import { makeChips } from "../shared/cards.js";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const EASE = "cubic-bezier(.2, .7, .3, 1)";

/** @param {DOMRect} box */
const centre = (box) => [box.x + box.width / 2, box.y + box.height / 2];

/** @param {Element[]} cards @param {DOMRect} from */
export function flyIn(cards, from) {
  if (reduced.matches) return;
  const [fromX, fromY] = centre(from);
  cards.forEach((card, at) => {
    const [x, y] = centre(card.getBoundingClientRect());
    const start = `translate(${fromX - x}px, ${fromY - y}px) rotate(-40deg) scale(.6)`;
    const frames = [
      { transform: start, opacity: 0 },
      { opacity: 1, offset: 0.2 },
      { transform: "none" },
    ];
    card.firstElementChild?.animate(frames, {
      duration: 420,
      delay: 45 * at,
      easing: EASE,
      fill: "backwards",
    });
  });
}

/** @param {Element[]} cards */
export function flip(cards) {
  if (reduced.matches) return;
  cards.forEach((card, at) => {
    const frames = [{ transform: "scaleX(0) translateY(-8%)" }, { transform: "none" }];
    card.firstElementChild?.animate(frames, {
      duration: 260,
      delay: 70 * at,
      easing: EASE,
      fill: "backwards",
    });
  });
}

/**
 * @param {HTMLElement} felt
 * @param {number} amount
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
export function flyChips(felt, amount, from, to, stacks = 1) {
  if (reduced.matches || document.hidden) return;
  const origin = felt.getBoundingClientRect();
  const path = [from, to]
    .map(centre)
    .map(([x, y]) => ({ left: `${x - origin.x - 8}px`, top: `${y - origin.y - 8}px` }));
  for (let at = 0; at < stacks; at++) {
    const chips = makeChips(amount);
    chips.classList.add("flying");
    felt.append(chips);
    const timing = { duration: stacks > 1 ? 650 : 320, delay: 80 * at, easing: EASE };
    const flight = chips.animate(path, { ...timing, fill: "both" });
    flight.onfinish = flight.oncancel = () => chips.remove();
  }
}
