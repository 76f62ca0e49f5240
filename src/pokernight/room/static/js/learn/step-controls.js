/** One step of a lesson, as words and buttons. */

import { bettingControls } from "../live/bet-controls.js";
import { guardedButton } from "../shared/buttons.js";
import { withPips } from "../shared/cards.js";
import { cardControls } from "../live/card-controls.js";
import { make } from "../shared/dom.js";

/** @import {Controls} from "../live/bet-controls.js" */
/** @import {Picker} from "../table/seat-view.js" */
/** @import {Scene, Update} from "../shared/types.js" */
/** @typedef {Controls & {picker?: Picker}} StepControls */
/**
 * @typedef {{number: number, updates: Update[], say: string, ask: string, point: string | null,
 *   choices: string[]}} Step
 */

/**
 * For a move, the table's own controls.
 * @param {Step} step
 * @param {Scene} scene
 * @param {number} attempt which differs for each, so that no card stays picked from the last
 * @param {(text: string) => void} answer
 * @param {() => void} redraw
 * @returns {StepControls}
 */
export function controlsFor(step, { ask, picture }, attempt, answer, redraw) {
  if (ask?.type === "bet")
    return bettingControls(ask, picture?.seats[picture.deal.you ?? 0].stack ?? 0, answer);
  if (ask?.type === "cards") {
    const controls = cardControls(ask, attempt, answer, redraw);
    return ask.task ? controls : { ...controls, upper: [] };
  }
  const choices = step.choices.map((label) => guardedButton({ label, press: () => answer(label) }));
  return { upper: [], lower: choices.length ? choices : [onlyButton("Next", () => answer(""))] };
}

/** @param {string} label @param {() => unknown} press */
export const onlyButton = (label, press) =>
  guardedButton({ label, press, key: "Enter", style: "primary" });

/** A `*word*` is one that is being explained. */
export function spoken(text = "") {
  return text
    .split("*")
    .flatMap((part, at) => (at % 2 ? make("strong", {}, part) : withPips(part)));
}
