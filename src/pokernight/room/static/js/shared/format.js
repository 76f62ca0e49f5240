/** Formatting chips, places and names. */

/** @import {Person, Scene} from "./types.js" */

const SHORT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

let unit = { sign: "$", decimals: 0 };

/** For a recorded hand, whose chips may be cents of any currency. @param {typeof unit} money */
export function countIn(money) {
  unit = money;
}

/** @param {number} chips */
const worth = (chips) => chips / 10 ** unit.decimals;

/** @param {number} chips */
export function figure(chips) {
  const digits = Number.isInteger(worth(chips)) ? 0 : unit.decimals;
  return worth(chips).toLocaleString("en-US", { minimumFractionDigits: digits });
}

/** @param {number} chips */
export const money = (chips) => (chips === Infinity ? "Unknown" : unit.sign + figure(chips));

/** Exact below `limit`, and such as 125K from there. @param {number} chips @param {number} limit */
export const shortFigure = (chips, limit) =>
  chips < limit || worth(chips) < 1_000 ? figure(chips) : SHORT.format(worth(chips));

/** For a name plate. A stack that a record doesn't know is infinite. @param {number} chips */
export const shortMoney = (chips) =>
  chips === Infinity ? "?" : unit.sign + shortFigure(chips, 1e6);

/** @param {number} chips */
export const signed = (chips) =>
  chips ? `${chips > 0 ? "+" : "−"}${money(Math.abs(chips))}` : "even";

/** Whole chips from `1200`, `1,200` or `$1,200`; otherwise NaN. @param {string} text */
export function readChips(text) {
  const digits = /^\$?(\d{1,12}|\d{1,3}(,\d{3}){1,3})$/.exec(text.trim());
  return digits ? Number(digits[1].replaceAll(",", "")) : NaN;
}

/** @param {number} place */
export function ordinal(place) {
  const teen = Math.floor(place / 10) % 10 === 1;
  return `${place}${(!teen && ["th", "st", "nd", "rd"][place % 10]) || "th"}`;
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A colour for each person, far from their neighbours'. @param {number} id */
export const hue = (id) => (205 + id * 137) % 360;

/** @param {Scene} scene @returns {Person | undefined} */
export const me = ({ table, you }) => (you.id === null ? undefined : table.people[you.id]);

/** @param {Scene} scene */
export const seated = (scene) => scene.table.people.filter((person) => person.seat !== null);
