/** The named bots: their faces, their tells and their table talk. */

import { makeSvg } from "../shared/dom.js";

/** @import {Aside, HandEvent, Person, Scene} from "../shared/types.js" */

const MOVES = ["Folded", "Checked", "Called", "Raised"];

/** A character's face, at rest or with the look of a habit. @param {Person} person */
export function face(person, look = "") {
  const svg = makeSvg("svg", { class: "face", "aria-hidden": "true" });
  const id = ["face", person.name.toLowerCase(), look].filter(Boolean).join("-");
  svg.append(makeSvg("use", { href: `#${id}` }));
  return svg;
}

/** A habit lasts until its player's next move, or the pot is won. @param {Scene} scene @param {HandEvent} event */
export function dropHabits({ habits, picture }, event) {
  if (event.type === "Awarded") habits.clear();
  else if (picture && "seat" in event && MOVES.includes(event.type))
    habits.delete(picture.deal.people[event.seat]);
}

/** Take from `waiting` those whose events have been told. @param {Scene} scene @param {Aside[]} waiting */
export function dueAsides(scene, waiting) {
  const told = scene.picture?.events ?? 0;
  const due = waiting.splice(0, waiting.filter((aside) => aside.after <= told).length);
  for (const aside of due) if (aside.caption) scene.habits.set(aside.person, aside);
  return due;
}
