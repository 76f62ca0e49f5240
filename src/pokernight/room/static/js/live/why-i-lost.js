/** "Why did I lose?": your hand beside the winner's, for the last few hands that you lost. */

import { showCards, withPips } from "../shared/cards.js";
import { open } from "../shared/dialogs.js";
import { find, make, write } from "../shared/dom.js";
import { capital } from "../shared/format.js";
import { me, mySeat } from "../shared/scene.js";
import { tr } from "../shared/language.js";

/** @import {Loss, Matchup, Scene, Side} from "../shared/types.js" */

const KEPT = 10;
const ON_OFFER = 30_000; // milliseconds, after which the button gives its room back to your hand's name

export class WhyILost {
  #dialog = find("#why", document, HTMLDialogElement);
  #offer = find("#ask-why");
  #inMenu = find("#menu-why");
  /** @type {[hand: number, loss: Loss][]} */
  #losses = [];
  #offered = 0;
  #showdownAt = 0;
  #moment = "";

  constructor() {
    this.#offer.addEventListener("click", () => this.#show(this.#offered));
    this.#inMenu.addEventListener("click", () => {
      this.#inMenu.closest("dialog")?.close();
      this.#show(this.#losses.at(-1)?.[0] ?? 0);
    });
  }

  /** Once the hand has been told, so as not to give its ending away. @param {number} hand @param {Loss} loss */
  take(hand, loss) {
    this.#losses = this.#losses.filter(([other]) => other < hand).slice(1 - KEPT);
    this.#losses.push([hand, loss]);
    if (!loss.folded) this.#showdownAt = performance.now();
  }

  /** @param {Scene} scene */
  draw(scene) {
    const now = scene.picture?.deal.number;
    const moment = `${scene.turn} ${this.#losses.at(-1)?.[0]} ${me(scene)?.coached}`;
    // Only as play moves on, so that the offer never goes while you are thinking.
    if (now && moment !== this.#moment) {
      const recent = performance.now() - this.#showdownAt < ON_OFFER;
      // Most who fold know why they lost, so only a learner is asked, and only in that hand.
      const found = this.#losses.findLast(([hand, { folded }]) =>
        folded ? hand === now && me(scene)?.coached : hand === now || (recent && hand >= now - 2),
      );
      [this.#moment, this.#offered] = [moment, found?.[0] ?? 0];
      write(this.#offer, found?.[1].question ?? "");
    }
    // Beside "You win", a question about an earlier hand would be taken for one about this.
    if (mySeat(scene.picture)?.won && this.#offered !== now) this.#offered = 0;
    this.#offer.hidden = !this.#offered;
    this.#inMenu.hidden = !this.#losses.length;
  }

  /** @param {number} number */
  #show(number) {
    const at = this.#losses.findIndex(([hand]) => hand === number);
    if (at < 0) return;
    const { question, board, matchups } = this.#losses[at][1];
    /** @type {(label: string, other: [number, Loss] | undefined) => HTMLElement} */
    const step = (label, other) =>
      make("button", { disabled: !other, onclick: () => this.#show(other?.[0] ?? 0) }, label);
    const href = `${find("#room").dataset.path}/hands/${number}`;
    const replay = make("a", { class: "button", href, target: "_blank" }, tr("button|Replay"));
    const steps = [
      step(tr("hand|Earlier"), this.#losses[at - 1]),
      step(tr("hand|Later"), this.#losses[at + 1]),
    ];
    write(find("h2", this.#dialog), question);
    find(".content", this.#dialog).replaceChildren(
      withBoard(tr("Hand {number}", { number }), board),
      ...matchups.map((one) => sideBySide(one, !board.length && one.board.length > 0)),
      make("div", { class: "row" }, ...(this.#losses.length > 1 ? steps : []), replay),
    );
    open(this.#dialog);
  }
}

/** @param {string} label @param {string[]} board */
function withBoard(label, board) {
  const shared = make("div", { class: "fan", role: "group", "aria-label": tr("Shared cards") });
  showCards(
    shared,
    board.map((card) => ({ card })),
  );
  const words = make("span", { class: "quiet" }, label);
  return make("div", { class: "which" }, words, board.length > 0 && shared);
}

/** @param {Matchup} matchup @param {boolean} ownBoard whether the hand's pots differ in that */
function sideBySide({ pot, theirs, yours, reason, notes, board, where }, ownBoard) {
  return make(
    "section",
    {},
    make("h3", {}, pot),
    ownBoard && withBoard(capital(where), board),
    theirs && hand(theirs),
    hand(yours),
    make("p", { class: "verdict" }, ...withPips(reason)),
    notes.length > 0 && make("p", { class: "quiet" }, ...withPips(notes.join(" "))),
  );
}

/** @param {Side} side */
function hand({ name, hand, cards, spare, deciding, wild }) {
  const fan = make("div", { class: "fan" });
  const faces = [...cards, ...spare].map((card, at) => ({
    card,
    wild: wild.includes(at),
    classes: { spare: at >= cards.length, deciding: deciding.includes(at) },
  }));
  for (const card of showCards(fan, faces)) {
    const fields = { card: card.ariaLabel ?? "" };
    if (card.matches(".deciding")) card.ariaLabel = tr("{card}, which decides it", fields);
    else if (card.matches(".spare")) card.ariaLabel = tr("{card}, which doesn't play", fields);
  }
  return make(
    "div",
    { class: "hand" },
    make("p", {}, make("b", {}, make("bdi", {}, name)), " · ", capital(hand)),
    fan,
  );
}
