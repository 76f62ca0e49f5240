/** Which hand wins? Each miss is remembered by its kind, which then comes up more until it is put right. */

import { guardedButton } from "../shared/buttons.js";
import { among, layInGrid, showCards, without } from "../shared/cards.js";
import { find, make, write } from "../shared/dom.js";
import { fetchJson, fieldsOf } from "../shared/fetch.js";
import { prefs, remember } from "../shared/preferences.js";

/**
 * @typedef {{cards: string[], down: string[], wild: string[], best: string[], hand: string}} Contender
 * @typedef {{question: string, rule: string, about: string, board: string[],
 *   grid: (number | null)[][], hands: Contender[], nobody: string, answer: string, reason: string,
 *   kind: string}} Puzzle
 */

const MISSES_KEPT = 24;
const RIGHTS_FOR_A_MISS = 2;
const settings = find("#settings", document, HTMLFormElement);
const [shared, answers, verdict] = [find("#shared"), find("#answers"), find("#verdict")];
const rows = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".contender")]);
let [right, asked, run, dealt] = [0, 0, 0, 0];

settings.addEventListener("change", () => {
  history.replaceState(null, "", `?${fieldsOf(settings)}`);
  deal();
});
for (const [at, row] of rows.entries()) row.addEventListener("click", (event) => tapped(event, at));
addEventListener("keydown", ({ key, target, repeat, ctrlKey, metaKey, altKey }) => {
  const free = target === document.body || target === answers;
  if (!prefs.keys || !free || repeat || ctrlKey || metaKey || altKey) return;
  const keyed = (/** @type {Element} */ button) =>
    button.getAttribute("aria-keyshortcuts")?.toLowerCase() === key.toLowerCase();
  [...answers.querySelectorAll("button")].find(keyed)?.click();
});
deal();

/** A tap on a hand is a press of its button. @param {Event} event @param {number} at */
function tapped({ target }, at) {
  const open = answers.childElementCount > 1;
  if (open && !(target instanceof Element && target.closest("poker-term")))
    answers.querySelectorAll("button")[at].click();
}

async function deal() {
  const mine = ++dealt;
  try {
    const misses = prefs.misses.map((kind) => ["miss", kind]);
    const puzzle = await fetchJson("/learn/drill.json", [...fieldsOf(settings), ...misses]);
    if (mine !== dealt) return;
    if (puzzle.objection) throw new Error(puzzle.objection);
    pose(puzzle);
  } catch (error) {
    verdict.replaceChildren(/** @type {Error} */ (error).message);
    offer(guardedButton({ label: "Try again", press: deal }));
  }
}

/** @param {Puzzle} puzzle */
function pose(puzzle) {
  write(find("#question"), puzzle.question);
  write(find("#rule"), puzzle.rule);
  write(find("#about"), puzzle.about.replace("\n", " · "));
  verdict.replaceChildren();
  draw(puzzle, false);
  if (asked) find("#question").scrollIntoView({ block: "nearest" });
  const choices = [
    ["first", "A wins", "A"],
    ["second", "B wins", "B"],
    ["tie", "A tie", "T"],
    ["neither", puzzle.nobody, "N"],
  ].filter(([, label]) => label);
  offer(
    ...choices.map(([answer, label, key]) =>
      guardedButton({ label, key, press: () => judge(puzzle, answer) }),
    ),
  );
  drawTally();
}

/** @param {Puzzle} puzzle @param {string} answer */
function judge(puzzle, answer) {
  const correct = answer === puzzle.answer;
  [right, asked, run] = [right + Number(correct), asked + 1, correct ? run + 1 : 0];
  const misses = correct
    ? without(prefs.misses, [puzzle.kind])
    : [...prefs.misses, ...Array(RIGHTS_FOR_A_MISS).fill(puzzle.kind)];
  remember({ misses: misses.slice(-MISSES_KEPT) });
  const truth = { first: "Hand A wins.", second: "Hand B wins.", tie: "It's a tie." }[
    puzzle.answer
  ];
  verdict.replaceChildren(
    make("strong", { class: correct ? "up" : "down" }, correct ? "Right!" : "Not this time."),
    ` ${truth ?? "Neither does."} ${puzzle.reason}`,
  );
  draw(puzzle, true);
  offer(guardedButton({ label: "Next", key: "Enter", style: "primary", press: deal }));
  verdict.scrollIntoView({ block: "nearest" }); // a long rule can push it off a short screen
  drawTally();
}

/** Once it is judged, the cards that play no part are dimmed. @param {Puzzle} puzzle @param {boolean} judged */
function draw({ hands, board, grid, answer }, judged) {
  const won = rows.map((row) => judged && [row.dataset.answer, "tie"].includes(answer));
  /** @type {(cards: string[], hand: Contender, wild: string[]) => import("../shared/cards.js").Face[]} */
  const faces = (cards, { best, down }, wild) => {
    const plays = among(cards, best);
    return cards.map((card, at) => ({
      card,
      wild: wild.includes(card),
      unshown: down.includes(card),
      classes: { dimmed: judged && !plays[at] },
    }));
  };
  const wildForBoth = hands[0].wild.filter((card) => hands[1].wild.includes(card));
  showCards(shared, faces(board, hands[won[1] ? 1 : 0], wildForBoth));
  shared.hidden = !board.length;
  layInGrid(shared, grid);
  rows.forEach((row, at) => {
    showCards(find(".fan", row), faces(hands[at].cards, hands[at], hands[at].wild));
    write(find("p", row), judged ? hands[at].hand : "");
    row.classList.toggle("won", won[at]);
  });
}

/** @param {HTMLElement[]} buttons */
function offer(...buttons) {
  const hadFocus = answers.contains(document.activeElement);
  answers.replaceChildren(...buttons);
  if (hadFocus) answers.focus();
}

function drawTally() {
  const score = asked ? `${right} of ${asked} right${run > 2 ? `, ${run} in a row` : ""}.` : "";
  const weak = [...new Set(prefs.misses.toReversed())].slice(0, 3).join("; ");
  write(find("#tally"), `${score}${weak && ` Coming up more often: ${weak}.`}`);
}
