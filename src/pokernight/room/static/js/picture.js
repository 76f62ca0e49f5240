/**
 * A hand as it looks after each event. The room's own view replaces the figures once the events
 * have been told, so this only has to fill in the moments between.
 */

import { BACK, UNKNOWN, byRank, without } from "./cards.js";

/** @import {Deal, Hand, HandEvent, Picture, SeatPicture} from "./types.js" */
/** @typedef {SeatPicture & {known?: string[]}} OpenSeat with the down cards that a record tells */

const IN_A_ROUND = ["Posted", "Folded", "Checked", "Called", "Raised", "Returned"];
const DEAD_MONEY = ["ante", "big-blind ante", "dead money"];

/** @param {Deal} deal @returns {Picture} */
export function freshDeal(deal) {
  const seats = deal.stacks.map((stack) => ({
    stack,
    bet: 0,
    folded: false,
    mucked: false,
    up: [],
    hidden: 0,
    did: "",
    shown: "",
    declared: "",
    best: [],
    wild: [],
    won: 0,
  }));
  return {
    deal,
    seats,
    cards: [],
    chosen: [],
    fresh: [],
    board: [],
    pot: 0,
    side_pots: [],
    holding: "",
    wild: deal.wild,
    own_wild: deal.wild,
    about: deal.about,
    step: -1,
    betting: false,
    to_act: [],
    winners: [],
    halved: "",
    awards: [],
    events: 0,
    over: false,
  };
}

/** @param {Picture} picture @param {Hand} hand */
export function catchUp(picture, hand) {
  if (picture.betting && !hand.betting) endRound(picture);
  const seats = picture.seats.map((seat, at) => ({ ...seat, ...hand.seats[at] }));
  Object.assign(picture, hand, { seats, over: !hand.to_act.length });
}

/** @param {Picture} picture @param {HandEvent} event @param {string} text */
export function advance(picture, event, text) {
  const over = ["Turned", "Showed", "Awarded"].includes(event.type);
  if (over || (picture.betting && !IN_A_ROUND.includes(event.type))) endRound(picture);
  picture.to_act = picture.to_act.filter((seat) => event.type === "Chose" && seat !== event.seat);
  picture.events += 1;
  moveChips(picture, event, text);
  moveCards(picture, event);
  followKnown(picture.seats, event);
}

/** In a record of an all-in that is run twice. @param {Picture} picture @param {number} kept */
export function runAgain(picture, kept) {
  Object.assign(picture, { board: picture.board.slice(0, kept), winners: [], halved: "" });
  for (const seat of picture.seats) Object.assign(seat, { shown: "", best: [], won: 0 });
  picture.events += 1;
}

/** Another player's down cards: backs, except where a record tells them. @param {OpenSeat} seat */
export function othersDown({ hidden, known = [] }) {
  const count = Math.max(0, hidden);
  return [...byRank(known), ...Array(count).fill(BACK)].slice(0, count);
}

/**
 * Only seats that are dealt known cards are followed, so a live table shows nothing more.
 * @param {OpenSeat[]} seats
 * @param {HandEvent} event
 */
function followKnown(seats, event) {
  if (!("cards" in event && "seat" in event)) return;
  const seat = seats[event.seat];
  const cards = event.cards.filter((card) => card !== UNKNOWN);
  if (event.type === "Dealt") {
    if (!event.face_up && cards.length) seat.known = [...(seat.known ?? []), ...cards];
    return;
  }
  const lostSight = "count" in event && event.count > event.cards.length;
  seat.known &&= lostSight ? [] : without(seat.known, cards);
  if (event.type === "Passed") seats[event.to].known?.push(...cards);
}

/** @param {Picture} picture */
function endRound(picture) {
  picture.betting = false;
  for (const seat of picture.seats) Object.assign(seat, { bet: 0, did: "" });
}

/** @param {Picture} picture @param {HandEvent} event @param {string} text */
function moveChips(picture, event, text) {
  /** @param {number} at @param {number} chips @param {string} did */
  function pay(at, chips, did, live = true) {
    const seat = picture.seats[at];
    seat.stack -= chips;
    seat.bet += live ? chips : 0;
    seat.did = did;
    picture.pot += chips;
  }
  switch (event.type) {
    case "Posted":
      return pay(event.seat, event.amount, "", !DEAD_MONEY.includes(event.kind));
    case "Opened":
      picture.betting = true;
      picture.step = -1; // not known until the view comes
      return;
    case "Checked":
      return pay(event.seat, 0, "check");
    case "Called":
      return pay(event.seat, event.amount, "call");
    case "Raised":
      return pay(event.seat, event.to - picture.seats[event.seat].bet, "raise");
    case "Returned":
      return pay(event.seat, -event.amount, "", picture.seats[event.seat].bet >= event.amount);
    case "Awarded": {
      // The two halves of a pot stay lit together.
      const pot = event.pot.split(" half of the ")[1];
      const others = pot === picture.halved ? picture.winners : [];
      event.winners.forEach((at, place) => {
        const seat = picture.seats[at];
        const best = event.best[place] ?? seat.best;
        pay(at, -event.payouts[place], "", false);
        seat.won += event.payouts[place];
        seat.best = others.includes(at) ? [...seat.best, ...without(best, seat.best)] : best;
      });
      Object.assign(picture, {
        side_pots: [],
        halved: pot ?? "",
        winners: [...new Set([...others, ...event.winners])],
      });
      picture.awards.push(text);
    }
  }
}

/** @param {Picture} picture @param {HandEvent} event */
function moveCards(picture, event) {
  if (event.type === "Awarded" || event.type === "Reshuffled") return;
  if (event.type === "WildsChanged") {
    picture.wild = picture.own_wild = event.ranks.map((rank) => "23456789TJQKA"[rank - 2]);
    return;
  }
  if (event.type === "Turned") {
    picture.board = [...picture.board, ...event.cards];
    picture.holding = "";
    return;
  }
  const seat = picture.seats[event.seat];
  const mine = event.seat === picture.deal.you;
  switch (event.type) {
    case "Folded":
      return void Object.assign(seat, { folded: true, did: "" });
    case "Mucked":
      seat.mucked = true;
      return;
    case "Chose":
      seat.did = "ready";
      return;
    case "Dealt":
      if (event.face_up) seat.up = [...seat.up, ...event.cards];
      else seat.hidden += event.count;
      if (mine) Object.assign(picture, { cards: [...picture.cards, ...event.cards], holding: "" });
      if (mine && seat.did.startsWith("Drew")) picture.fresh = event.cards;
      return;
    case "Discarded":
      seat.hidden -= event.count;
      seat.did = !event.drawing ? "" : event.count ? `Drew ${event.count}` : "Pat";
      if (mine)
        Object.assign(picture, {
          cards: without(picture.cards, event.cards),
          chosen: [],
          fresh: [],
        });
      return;
    case "Declared":
      return void Object.assign(seat, { declared: event.word, did: "" });
    case "Passed":
      seat.did = "";
      seat.hidden -= event.count;
      picture.seats[event.to].hidden += event.count;
      if (mine)
        Object.assign(picture, {
          cards: without(picture.cards, event.cards),
          chosen: [],
          holding: "",
        });
      if (event.to === picture.deal.you) {
        Object.assign(picture, { cards: [...picture.cards, ...event.cards], fresh: event.cards });
      }
      return;
    case "Exposed":
      Object.assign(seat, {
        up: [...seat.up, ...event.cards],
        hidden: seat.hidden - event.cards.length,
        did: "",
      });
      if (mine) picture.chosen = [];
      return;
    case "Tabled":
      return void Object.assign(seat, { up: event.cards, hidden: 0 });
    case "Showed":
      Object.assign(seat, {
        up: event.cards,
        hidden: 0,
        shown: event.hand,
        best: event.best,
        wild: event.wild,
      });
      picture.fresh = [];
      if (mine) picture.holding = event.hand;
  }
}
