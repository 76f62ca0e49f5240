/** A recorded hand as a scene at any moment, which is a count of the events told. */

import { advance, freshDeal, runAgain } from "../picture.js";

/** @import {Deal, HandEvent, Percentages, Scene, Table, You} from "../types.js" */

/**
 * What replay.py sends.
 * @typedef {object} Replay
 * @property {Table} table
 * @property {You} you
 * @property {Deal} deal
 * @property {[event: HandEvent | {type: "RunAgain", kept: number}, text: string][]} told
 * @property {{to_act: number[], side_pots: number[], holding: string, own_wild: string[],
 *   about: string}[]} moments
 * @property {number[]} stops the moments that a step ends at
 * @property {[name: string, moment: number][]} streets
 * @property {number[]} outside what each seat won or lost apart from the pot, if any did
 * @property {string} sign
 * @property {number} decimals
 * @property {Percentages} [percentages] an all-in's, for its first run, once they have come
 */

/** It starts from the deal each time, so that no moment depends on the way to it. @param {Replay} replay @param {number} at @returns {Scene} */
export function sceneAt({ table, you, deal, told, moments, outside, percentages }, at) {
  const rerun = told.slice(0, at).some(([event]) => event.type === "RunAgain");
  const picture = freshDeal({ ...deal, stacks: deal.stacks.map((stack) => stack || Infinity) });
  for (const [event, text] of told.slice(0, at)) {
    if (event.type === "RunAgain") runAgain(picture, event.kept);
    else advance(picture, event, text);
  }
  Object.assign(picture, moments[at], { holding: moments[at].holding || picture.holding });
  if (!told.slice(at).some(([event]) => event.type === "Awarded")) {
    Object.assign(picture, { over: true, pot: 0 }); // whatever the awards left is the rake
    outside.forEach((chips, seat) => (picture.seats[seat].stack += chips));
  }
  return /** @type {Scene} */ ({
    table,
    you,
    picture,
    turn: 0,
    ask: null,
    timers: [],
    telling: false,
    reading: false,
    percentages: (!rerun && percentages) || null,
    habits: new Map(),
  });
}

/** The events between two moments that the felt can animate. @param {Replay} replay @param {number} from @param {number} to */
export function eventsBetween({ told }, from, to) {
  return told.slice(from, to).flatMap(([event]) => (event.type === "RunAgain" ? [] : [event]));
}

/** @param {number[]} marks @param {number} at */
export const markAfter = (marks, at) => marks.find((mark) => mark > at);

/** @param {number[]} marks @param {number} at */
export const markBefore = (marks, at) => marks.findLast((mark) => mark < at);
