/** The coach: a strip between the table and the action bar, and its figures in full. */

import { among, isWild, makeFan, withPips } from "../shared/cards.js";
import { open } from "../shared/dialogs.js";
import { fill, find, icon, make } from "../shared/dom.js";
import { capital, me, readChips } from "../shared/format.js";

/** @import {Coaching, Scene, Send} from "../shared/types.js" */

const OUTS_SHOWN = 18; // any more can't be read on a phone

export class Coach {
  #strip = find("#coach");
  #switch = find("#use-coach");
  #dialog = find("#advice", document, HTMLDialogElement);
  #dock = find("#dock");
  /** @type {Coaching | null} */
  #latest = null;
  #on = false;
  #move = "";

  /** @param {Send} send @param {(error: Error) => void} complain */
  constructor(send, complain) {
    this.#switch.addEventListener("click", () =>
      send({ do: "usecoach", on: !this.#on }).catch(complain),
    );
    for (const kind of ["input", "click"]) this.#dock.addEventListener(kind, () => this.#ring());
  }

  /** Advice may come before its decision is on screen. @param {Coaching} advice */
  take(advice) {
    this.#latest = advice;
  }

  /** @param {Scene} scene @param {boolean} asked whether a decision is before you now */
  draw(scene, asked) {
    const { picture, table, you } = scene;
    const live = table.status !== "over" && !isOut(scene);
    this.#on = live && !!me(scene)?.coached;
    this.#switch.hidden = !live || !!you.no_coach;
    this.#switch.setAttribute("aria-pressed", String(this.#on));
    this.#strip.hidden = !this.#on;

    const deciding = this.#on && asked && !!picture;
    const advice = deciding && this.#latest?.turn === scene.turn ? this.#latest : null;
    const wild = picture?.own_wild ?? [];
    const idle = asked ? "No cards are out yet, so choose whichever you like." : whySilent(scene);
    const waiting = deciding ? "The coach is thinking…" : idle;
    const changed = fill(this.#strip, [advice, waiting], () =>
      advice?.move
        ? this.#summary(advice, wild)
        : [make("p", { class: "waiting" }, advice?.reason ?? waiting)],
    );
    if (changed) this.#dialog.close();

    this.#move = advice?.move ?? "";
    this.#ring();
  }

  /** Mark the suggested button or cards. A raise is marked only while it is of the right size. */
  #ring() {
    const [verb, ...rest] = this.#move.split(" ");
    const amount = amountBox();
    const ready = verb !== "raise" || !amount || readChips(amount.value) === Number(rest[0]);
    this.#dock.dataset.advised = ready ? verb : "";
    const cards = ownCards();
    const names = cards.map((card) => card.dataset.card ?? "");
    const advised = among(names, verb === "choose" ? rest : []);
    cards.forEach((card, at) => card.classList.toggle("advised", advised[at]));
  }

  /** @param {Coaching} advice @param {string[]} wild */
  #summary(advice, wild) {
    const outs = [...new Set(advice.outs.flatMap(([, cards]) => cards))];
    const explain = () => {
      find(".content", this.#dialog).replaceChildren(...inFull(advice, wild));
      open(this.#dialog);
    };
    const settable = /^(raise|choose) /.test(advice.move);
    return [
      settable
        ? make(
            "button",
            { class: "suggestion", title: "Set this up", onclick: () => setUp(advice.move) },
            make("span", {}, ...withPips(advice.suggestion)),
          )
        : make("p", { class: "suggestion" }, advice.suggestion),
      make(
        "button",
        { class: "figures", "aria-haspopup": "dialog", onclick: explain },
        make("span", {}, "Chance ", make("b", {}, advice.chance)),
        advice.need && make("span", {}, "Need ", make("b", {}, advice.need)),
        icon("rules"),
      ),
      make("p", { class: "reason" }, ...withPips(advice.reason)),
      outs.length > 0 &&
        make(
          "div",
          { class: "outs", onclick: explain },
          make("span", {}, outs.length > 1 ? `${outs.length} cards help` : "1 card helps"),
          outs.length <= OUTS_SHOWN ? fan(outs, wild) : make("u", {}, "see which"),
        ),
    ];
  }
}

/** Whether you have no chips, and no cards still in play. @param {Scene} scene */
function isOut(scene) {
  const { picture } = scene;
  const dealtIn = !!picture && picture.deal.you !== null;
  return !me(scene)?.stack && !(dealtIn && (scene.telling || !picture.over));
}

/** @param {Scene} scene */
function whySilent(scene) {
  const { picture } = scene;
  const seat = picture?.seats[picture.deal.you ?? -1];
  if (me(scene)?.away) return "The coach will speak when you are back.";
  if (seat?.folded) return "You have folded. The coach will speak in your next hand.";
  if (!seat || picture?.over) return "The coach will speak in your next hand.";
  if (!seat.stack) return "You are all in, so there is nothing more to bet.";
  if (seat.shown || seat.mucked) return "The betting is over.";
  return "The coach will speak on your turn.";
}

const amountBox = () => /** @type {HTMLInputElement | null} */ (document.getElementById("amount"));

const ownCards = () =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".seat.mine button.card")]);

/** Type the amount or pick the cards. Playing the move is left to the player. @param {string} move */
function setUp(move) {
  const amount = amountBox();
  if (amount) {
    amount.value = move.split(" ")[1];
    amount.dispatchEvent(new Event("input", { bubbles: true }));
  }
  // The unwanted ones first, since picking one too many drops the earliest.
  for (const card of ownCards())
    if (card.matches("[aria-pressed=true]:not(.advised)")) card.click();
  for (const card of ownCards()) if (card.matches("[aria-pressed=false].advised")) card.click();
  find("#dock").focus(); // so that Enter confirms the cards
}

/** @param {string[]} cards @param {string[]} wild */
function fan(cards, wild) {
  return makeFan(cards.map((card) => ({ card, wild: isWild(card, wild) })));
}

/** @param {Coaching} advice @param {string[]} wild */
function inFull(advice, wild) {
  const { chance, need, kept, outs } = advice;
  /** @type {(title: string, ...words: (Node | string)[]) => HTMLElement[]} */
  const part = (title, ...words) => [make("h3", {}, title), make("p", {}, ...words)];
  return [
    make("p", {}, make("b", {}, ...withPips(advice.suggestion), ". "), ...withPips(advice.reason)),
    ...part("You hold", `${capital(advice.holding)}.`),
    ...part(`Your chance: ${chance}`, advice.against),
    ...(need ? part(`You need: ${need}`, advice.why_need) : []),
    ...(outs.length ? [make("h3", {}, "Your outs: cards that help")] : []),
    ...(outs.length && kept.length
      ? [make("p", { class: "quiet" }, "If you keep"), fan(kept, wild)]
      : []),
    ...outs.flatMap(([makes, cards]) => [
      make("p", { class: "quiet" }, `${cards.length} for ${makes}`),
      fan(cards, wild),
    ]),
  ];
}
