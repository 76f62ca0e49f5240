/** Finding room on the screen for a bubble, where it covers no card and nothing that can be pressed. */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

const NEVER = ".card:not(.gap) > svg, button, .button, input, select";
const RATHER_NOT = "a, .plate, .spot, #pot .total, #speech p";
const GAP = 6; // pixels
const DETOUR = 160; // how much further it goes, to leave one of RATHER_NOT in sight

/**
 * The free place nearest to `anchor`, if there is any.
 * @param {HTMLElement} bubble
 * @param {Element} anchor
 * @returns {{x: number, y: number} | undefined}
 */
export function clearing(bubble, anchor) {
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const { clientWidth: across, clientHeight: down } = document.documentElement;
  const now = bubble.getBoundingClientRect();
  // When the word has gone, as the log's do, the bubble stays where it is being read.
  const word = anchor.isConnected ? anchor.getBoundingClientRect() : null;
  const [never, ratherNot] = [[...inSight(NEVER), ...(word ? [word] : [])], inSight(RATHER_NOT)];
  const aim = word
    ? { x: (word.left + word.right - width) / 2, y: (word.top + word.bottom - height) / 2 - 1 }
    : { x: now.left, y: now.top };
  // The best place is in line with the word, or against an edge of the screen or of an obstacle.
  const edges = [...never, ...ratherNot];
  const xs = within(across - width, [
    aim.x,
    ...edges.flatMap((b) => [b.left - width - GAP, b.right + GAP]),
  ]);
  const ys = within(down - height, [
    aim.y,
    ...edges.flatMap((b) => [b.top - height - GAP, b.bottom + GAP]),
  ]);

  /** @type {{x: number, y: number, cost: number} | undefined} */
  let best;
  for (const y of ys) {
    for (const x of xs) {
      let cost = Math.hypot(x - aim.x, y - aim.y);
      if (best && cost >= best.cost) continue;
      /** @param {Box} box */
      const covers = (box) =>
        box.left < x + width && x < box.right && box.top < y + height && y < box.bottom;
      if (never.some(covers)) continue;
      cost += DETOUR * ratherNot.filter(covers).length;
      if (!best || cost < best.cost) best = { x, y, cost };
    }
  }
  return best;
}

/** @param {number} most @param {number[]} places */
function within(most, places) {
  return new Set(places.map((at) => Math.round(Math.max(GAP, Math.min(most - GAP, at)))));
}

/** Those on screen, and not behind a dialog or the log. @param {string} selector @returns {Box[]} */
function inSight(selector) {
  const front = document.querySelector("dialog:modal") ?? document;
  const log = document.querySelector("#side.open")?.getBoundingClientRect();
  return [...front.querySelectorAll(selector)]
    .map((element) => ({ box: element.getBoundingClientRect(), onFelt: element.closest("#felt") }))
    .filter(({ box }) => box.width && box.bottom > 0 && box.top < innerHeight)
    .filter(({ box, onFelt }) => !(onFelt && log && log.left <= box.left && box.right <= log.right))
    .map(({ box }) => box);
}
