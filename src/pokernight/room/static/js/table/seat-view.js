/** One seat: its cards, its name plate, and the spot in front of it. */

import { face } from "./characters.js";
import {
  BACK,
  UNKNOWN,
  among,
  byRank,
  isWild,
  makeChips,
  showCards,
  without,
} from "../shared/cards.js";
import { fill, icon, make, setClasses, setVariables, write } from "../shared/dom.js";
import { capital, hue, money, ordinal, shortFigure, shortMoney } from "../shared/format.js";
import { tr, trPlural } from "../shared/language.js";

/** @import {Face} from "../shared/cards.js" */
/** @import {Person, Picture, Scene, SeatPicture} from "../shared/types.js" */
/** @typedef {(card: string, at: number) => Face["pick"]} Picker given a down card's place in the hand */

/** Chips speak for a call or a raise. Any other move comes already in words. @type {Record<string, string>} */
const MOVES = { call: "", raise: "", check: tr("plate|check"), ready: tr("plate|ready") };

const ROOM_BESIDE_AVATAR = 8; // characters of a stack

export class SeatView {
  fan = make("div", { class: "fan" });
  avatar = make("span", { class: "avatar", "aria-hidden": "true" });
  name = make("bdi", { class: "name" });
  stack = make("span", { class: "stack" });
  dealer = make("span", { class: "dealer", role: "img", "aria-label": tr("dealer") }, "D");
  time = make("span", { class: "time", hidden: true });
  coached = make("span", { class: "coached", title: tr("Uses the coach"), hidden: true }, "coach");
  habit = make("span", { class: "caption", "aria-hidden": "true" });
  out = make("span", { class: "out" });
  aloud = make("span", { class: "unseen" });
  plate = make(
    "div",
    { class: "plate" },
    this.avatar,
    this.name,
    this.stack,
    this.dealer,
    this.coached,
    this.habit,
    this.time,
  );
  box = make("div", { class: "seat" }, this.plate, this.fan, this.out, this.aloud);
  spot = make("div", { class: "spot" });
  element = make("li", {}, this.box, this.spot);
  /** The bet last drawn, so that the felt can tell when it goes into the pot. */
  bet = 0;

  /**
   * @param {Scene} scene
   * @param {Person} person
   * @param {Picker | null} picker
   * @returns {HTMLElement[]} the cards that are new
   */
  draw(scene, person, picker) {
    const { picture, table } = scene;
    const at = picture ? picture.deal.people.indexOf(person.id) : -1;
    const seat = picture?.seats[at];
    const mine = person.id === scene.you.id;
    const stack = seat ? seat.stack : person.stack;
    const allIn = !!seat && !stack && !seat.folded && !picture?.over;
    const place = picture && seat && (scene.telling || !picture.over) ? null : person.place;
    const toAct = picture ? picture.to_act.includes(at) : table.calling === person.id;
    const faces = picture && seat ? facesOf(picture, seat, at, picker) : [];
    const habit = scene.habits.get(person.id);

    setVariables(this.box, { hue: hue(person.id) });
    setClasses(this.box, {
      mine,
      habit: !!habit,
      folded: !!seat?.folded,
      idle: seat ? seat.folded : !!picture || person.away || !stack,
      offline: !person.online,
      "all-in": allIn,
      "long-stack": shortMoney(stack).length > ROOM_BESIDE_AVATAR,
      "to-act": toAct && table.status === "playing",
      winner: !!picture?.winners.includes(at),
    });
    fill(this.avatar, [person.name, mine, habit?.look], () => [
      person.style
        ? face(person, habit?.look)
        : mine || person.bot
          ? icon(mine ? "you" : "bot")
          : [...person.name][0].toUpperCase(),
    ]);
    write(this.name, mine ? tr("You") : person.name);
    write(this.habit, habit?.caption ?? "");
    this.plate.title = `${person.name}: ${money(stack)}\n${person.style}`.trim();
    write(this.stack, allIn ? tr("All in") : place && !stack ? ordinal(place) : shortMoney(stack));
    this.dealer.hidden = picture ? picture.deal.button !== at : table.calling !== person.id;
    this.coached.hidden = !person.coached;
    this.fan.hidden = !faces.length;
    this.out.hidden = !!faces.length;
    write(this.out, faces.length ? "" : whyNoCards(scene, person, seat));
    write(this.aloud, aloud(person, mine ? undefined : seat, toAct, habit?.text));
    this.#drawSpot(seat, person, percentage(scene, at));
    return showCards(this.fan, faces);
  }

  /** @param {SeatPicture | undefined} seat @param {Person} person @param {[string, boolean]} odds */
  #drawSpot(seat, person, [figure, leads]) {
    const { bet = 0, won = 0, did = "", shown = "" } = seat ?? {};
    const declared = seat && !seat.folded ? capital(seat.declared) : "";
    const elsewhere = person.learning
      ? tr("At a lesson")
      : person.online
        ? ""
        : tr("at table|Offline");
    const absent = seat && !seat.folded && !declared ? elsewhere : "";
    // The first of a player's hands may not be the one that they declared for.
    const hand = declared ? "" : shown;
    const word = capital(hand || (MOVES[did] ?? did)) || absent;
    this.bet = bet;
    this.spot.dataset.kind = figure
      ? leads
        ? "leads"
        : "trails"
      : won
        ? "won"
        : bet
          ? did
          : "word";
    const contents = () => {
      if (figure)
        return [figure, make("span", { class: "unseen" }, ` ${tr("of the pot, on average")}`)];
      if (won)
        return [
          make("span", { class: "unseen" }, `${tr("plate|wins")} `),
          `+${shortFigure(won, 1e6)}`,
        ];
      return bet
        ? [
            makeChips(bet),
            make("span", { class: "unseen" }, `${tr("plate|bet")} `),
            shortFigure(bet, 1e5),
          ]
        : [word];
    };
    fill(this.spot, [bet, won, word, figure, declared], () => [
      declared && make("span", { class: "declared" }, declared),
      ...contents(),
    ]);
  }
}

/**
 * A seat's figure in an all-in, and whether it leads, from the hands going face up to the showdown.
 * @param {Scene} scene
 * @param {number} at
 * @returns {[string, boolean]}
 */
function percentage({ picture, percentages }, at) {
  const shown = picture?.seats.some((seat) => seat.shown);
  if (!picture || shown || picture.deal.number !== percentages?.hand) return ["", false];
  return percentages.moments.findLast(([told]) => told <= picture.events)?.[1][at] ?? ["", false];
}

/**
 * Lift the five that win the pot being awarded, and dim the rest.
 * @param {Picture} picture
 * @param {string[]} cards
 * @param {number[]} seats whose hands these cards may belong to
 */
export function spotlight(picture, cards, seats) {
  const showdown = picture.winners.some((seat) => picture.seats[seat].best.length);
  const best = picture.winners
    .filter((seat) => seats.includes(seat))
    .flatMap((seat) => picture.seats[seat].best);
  return among(cards, best).map((lifted) => ({ lifted, dimmed: showdown && !lifted }));
}

/**
 * @param {Picture} picture
 * @param {SeatPicture} seat
 * @param {number} at
 * @param {Picker | null} picker
 * @returns {Face[]}
 */
function facesOf(picture, seat, at, picker) {
  const mine = at === picture.deal.you;
  const afterwards = picture.over && (seat.tabled || seat.undealt.length > 0);
  if ((seat.folded || seat.mucked) && !mine && !afterwards) return [];
  const backs = Array(Math.max(0, seat.hidden)).fill(BACK);
  const down = mine
    ? byRank(without(picture.cards, seat.up))
    : [...(seat.known.length ? seat.known : without(seat.openers, seat.up)), ...backs].slice(
        0,
        seat.hidden,
      );
  // A shown hand is put in playing order. More than five can't be read at another's seat, so there
  // the spare ones are left to the log, but for one that has just been turned.
  const best = without(seat.best, without(seat.best, seat.up));
  const fits = mine || !best.length || seat.up.length <= 5;
  const last = picture.deal.one_by_one && !picture.over ? seat.up.slice(-1) : [];
  const spare = without(fits ? seat.up : last, best);
  const up = [...best, ...spare];
  const cards = [...down, ...up];
  const lights = spotlight(picture, cards, [at]);
  const chosen = among(down, mine ? picture.chosen : []);
  const faces = cards.map((card, place) => {
    const own = mine && place < down.length && card !== UNKNOWN;
    return {
      card,
      wild:
        card !== BACK &&
        (seat.wild.includes(card) || isWild(card, mine ? picture.own_wild : picture.wild)),
      unshown: mine
        ? own && up.length > 0
        : place < down.length && card !== BACK && !seat.openers.includes(card),
      pick: own ? picker?.(card, place) : undefined,
      classes: {
        ...lights[place],
        chosen: !!chosen[place],
        fresh: own && picture.fresh.includes(card),
      },
    };
  });
  return [...faces, ...seat.undealt.map(undealtFace)];
}

/** A card that would have come. @param {string} card @returns {Face} */
export const undealtFace = (card) => ({ card, undealt: true });

/** @param {Scene} scene @param {Person} person @param {SeatPicture | undefined} seat */
function whyNoCards(scene, person, seat) {
  if (person.leaving) return tr("at table|Leaving");
  if (person.learning && !seat) return tr("At a lesson");
  if (person.away && person.stack) return tr("Sitting out");
  if (seat?.dropped) return seat.dropped;
  if (seat) return seat.folded ? tr("at table|Folded") : seat.mucked ? tr("at table|Mucked") : "";
  if (!person.stack) return scene.table.tournament ? tr("plate|Out") : tr("No chips");
  if (!person.online) return tr("at table|Offline");
  if (person.missed_blinds === "waits" || person.waits_for_pot || person.waits_for_button)
    return tr("plate|Waiting");
  return scene.picture && scene.table.status !== "over" ? tr("plate|Next hand") : "";
}

/** What a sighted player gets from colour and from the backs of cards. @param {Person} person @param {SeatPicture | undefined} seat @param {boolean} toAct */
function aloud(person, seat, toAct, habit = "") {
  const down =
    seat && !seat.folded && seat.hidden
      ? trPlural("{count} face down", "{count} face down", seat.hidden)
      : "";
  return [
    down,
    person.bot && "bot",
    !person.online && tr("person|offline"),
    toAct && tr("person|to act"),
    habit,
  ]
    .filter(Boolean)
    .join(", ");
}
