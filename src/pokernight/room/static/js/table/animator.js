/** Plays the room's updates one event at a time, with the pauses that the room gives. */

import { countIn } from "../shared/format.js";
import { me } from "../shared/scene.js";
import { dropHabits, dueAsides } from "./characters.js";
import { advance, applyChanges, freshDeal, isResult } from "./hand-state.js";

/** @import {Aside, HandEvent, Loss, Note, Percentages, Person, Scene, Timer, Told, Update} from "../shared/types.js" */

const TOO_FAR_BEHIND = 12; // updates

/**
 * @typedef {object} Listener
 * @property {(scene: Scene, events: HandEvent[]) => void} draw with the events to animate
 * @property {(earlier: string[][]) => void} restart
 * @property {(text: string, kind: string, live: boolean) => void} log
 * @property {(note: Note, live: boolean) => void} note
 * @property {(aside: Aside, person: Person) => void} aside
 * @property {(hand: number, loss: Loss) => void} [lost]
 */

export class Animator {
  /** @type {Scene | null} */
  scene = null;
  /** @type {{update: Update, timers: Timer[], at: number}[]} */
  #queue = [];
  #busy = false;
  #number = 1;
  #hurried = false;
  #wake = () => {};
  #settings = {};
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    // No update comes while a break counts down.
    setInterval(() => {
      if (this.scene?.onBreak && !this.scene.picture) listener.draw(this.scene, []);
    }, 500);
    document.addEventListener("visibilitychange", () => document.hidden && this.hurry());
  }

  /** @param {Update} update */
  take(update) {
    const now = performance.now() / 1000;
    const timers = update.timers.map(([person, free, deadline, length]) => ({
      person,
      free: now + free,
      deadline: now + deadline,
      length,
    }));
    // What is left to tell of another table must not keep you from this one.
    if (update.table && update.table.number !== this.#number) this.hurry();
    this.#number = update.table?.number ?? this.#number;
    if (update.earlier) this.hurry();
    // Chat shouldn't wait for the cards, but news must: it would give the ending away.
    else for (const note of update.notes ?? []) if (note.name) this.#listener.note(note, true);
    this.#queue.push({ update, timers, at: now });
    if (update.table) this.#takeSettings(update.table);
    if (!this.#busy) this.#tellAll();
  }

  /** The host's settings give nothing away, so needn't wait for the cards. @param {Scene["table"]} table */
  #takeSettings({ speed, clock, coach_allowed }) {
    const before = JSON.stringify(this.#settings);
    this.#settings = { speed, clock, coach_allowed };
    if (!this.scene || !this.#busy || JSON.stringify(this.#settings) === before) return;
    Object.assign(this.scene.table, this.#settings);
    this.#listener.draw(this.scene, []);
  }

  /** An all-in's percentages, which may come before its cards are told or after. @param {Percentages} percentages */
  count(percentages) {
    if (!this.scene) return;
    this.scene.percentages = percentages;
    this.#listener.draw(this.scene, []);
  }

  /** Drop the pauses from all that has arrived. */
  hurry() {
    this.#hurried = this.#busy;
    this.#wake();
  }

  async #tellAll() {
    this.#busy = true;
    try {
      for (let next; (next = this.#queue.shift());)
        await this.#tell(next.update, next.timers, next.at);
    } finally {
      this.#busy = this.#hurried = false;
    }
  }

  /** @param {Update} update @param {Timer[]} timers @param {number} at when it came */
  async #tell(update, timers, at) {
    const { you, turn, table, deal, hand, earlier } = update;
    const listener = this.#listener;
    const live = !earlier;
    if (table) countIn(table.unit);
    if (earlier && table) {
      this.scene = {
        table,
        you,
        turn,
        picture: null,
        ask: null,
        timers: [],
        telling: false,
        reading: false,
        percentages: null,
        habits: new Map(),
      };
      listener.restart(earlier);
    }
    const scene = this.scene;
    if (!scene) return;
    if (turn !== scene.turn) Object.assign(scene, { turn, ask: null, timers: [] });
    if (deal || !hand) scene.habits.clear();
    if (deal) {
      // What was on offer in the last hand has gone with it, though a top-up is always on offer.
      const topUp = me(scene)?.stack ? scene.you.may_buy : 0;
      scene.you = { ...scene.you, may_skip: false, may_rabbit_hunt: false, may_buy: topUp };
      // The seats may have changed, but how the hand ends must wait until it has been told.
      if (table)
        scene.table = {
          ...table,
          ...this.#settings,
          status: scene.table.status === "paused" ? "paused" : "playing",
        };
      scene.picture = freshDeal(deal);
      listener.log(deal.heading, "title", live);
      for (const line of deal.briefing) listener.log(line, "award", live);
    }
    scene.telling = true;
    if (deal && live) {
      scene.reading = true;
      await this.#dwell(scene, [], deal.reading);
      scene.reading = false;
    }
    const asides = update.asides ?? [];
    for (const group of grouped(update.told, !!scene.picture?.deal.one_by_one))
      await this.#tellGroup(scene, group, asides, live);
    if (hand && scene.picture) applyChanges(scene.picture, hand);
    else scene.picture = null;
    Object.assign(scene, {
      you,
      timers,
      ask: update.ask,
      onBreak: update.break_left === undefined ? undefined : { left: update.break_left, at },
      telling: false,
      table: table ? { ...table, ...this.#settings } : scene.table,
    });
    for (const [number, loss] of update.losses ?? []) listener.lost?.(number, loss);
    listener.draw(scene, []);
    for (const note of update.notes ?? []) if (!live || !note.name) listener.note(note, live);
  }

  /** @param {Scene} scene @param {Told[]} group @param {Aside[]} asides @param {boolean} live */
  async #tellGroup(scene, group, asides, live) {
    for (const told of group) {
      const [event, text] = told;
      if (scene.picture) advance(scene.picture, told);
      if (text) this.#listener.log(text, isResult(event) ? "award" : "", live);
      dropHabits(scene, event);
    }
    for (const aside of dueAsides(scene, asides))
      this.#listener.aside(aside, scene.table.people[aside.person]);
    const seconds = group.reduce((sum, told) => sum + told[3], 0);
    if (live)
      await this.#dwell(
        scene,
        group.map((told) => told[0]),
        seconds,
      );
  }

  /** @param {Scene} scene @param {HandEvent[]} events @param {number} seconds */
  async #dwell(scene, events, seconds) {
    if (!seconds || this.#hurried || document.hidden || this.#queue.length > TOO_FAR_BEHIND) return;
    this.#listener.draw(scene, events);
    await new Promise((resolve) => {
      this.#wake = () => resolve(null);
      setTimeout(this.#wake, seconds * 1000);
    });
  }
}

/**
 * Cards that change hands at once are shown at once.
 * @param {Told[]} told
 * @param {boolean} oneByOne whether cards are turned up singly
 */
function grouped(told, oneByOne) {
  const atOnce = oneByOne ? ["Passed"] : ["Passed", "Exposed"];
  /** @type {Told[][]} */
  const groups = [];
  for (const one of told) {
    const last = groups.at(-1);
    const together = atOnce.includes(one[0].type) && last?.[0][0].type === one[0].type;
    if (last && together) last.push(one);
    else groups.push([one]);
  }
  return groups;
}
