/** Getting a player's attention: sounds, made on the spot, and the tab's title. */

import { prefs } from "./preferences.js";

/** @import {HandEvent} from "./types.js" */
/** @typedef {[hertz: number, start: number, length: number, volume: number][]} Tune */

/** @type {Tune} */
const CHIPS = [
  [2400, 0, 0.03, 0.04],
  [3000, 0.045, 0.03, 0.03],
  [2600, 0.09, 0.04, 0.03],
];
/** @type {Tune} */
const CARD = [[900, 0, 0.03, 0.025]];
/** @type {Record<string, Tune>} */
const TUNES = {
  turn: [
    [660, 0, 0.18, 0.14],
    [990, 0.12, 0.35, 0.14],
  ],
  hurry: [
    [880, 0, 0.1, 0.12],
    [880, 0.18, 0.1, 0.12],
  ],
  win: [
    [523, 0, 0.2, 0.1],
    [659, 0.1, 0.2, 0.1],
    [784, 0.2, 0.2, 0.1],
    [1047, 0.3, 0.5, 0.1],
  ],
  Checked: [
    [170, 0, 0.06, 0.2],
    [160, 0.12, 0.06, 0.2],
  ],
  Called: CHIPS,
  Raised: CHIPS,
  Awarded: CHIPS,
  Dealt: CARD,
  Turned: CARD,
  Passed: CARD,
  Discarded: CARD,
};

const title = document.title;
/** @type {AudioContext | undefined} */
let audio;
let flashing = 0;

// Browsers allow sound only after a tap or a key, and phones suspend it again when locked.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => prefs.sound && (audio ??= new AudioContext()).resume());
}

/** @param {string} name */
export function play(name) {
  if (!prefs.sound) return;
  // The click that opened the table counts as that tap, in browsers that carry it over.
  if (navigator.userActivation?.hasBeenActive) audio ??= new AudioContext();
  if (audio?.state !== "running") return;
  for (const [frequency, start, length, volume] of TUNES[name] ?? []) {
    const at = audio.currentTime + start;
    const [tone, gain] = [
      new OscillatorNode(audio, { type: "triangle", frequency }),
      new GainNode(audio, { gain: 0 }),
    ];
    gain.gain.setValueAtTime(volume, at);
    gain.gain.exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(gain).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

/** @param {HandEvent[]} events @param {number | null} you */
export function playEvents([event], you) {
  if (event)
    play(event.type === "Awarded" && event.winners.includes(you ?? -1) ? "win" : event.type);
}

/** @param {boolean} yours */
export function setYourTurn(yours) {
  document.body.classList.toggle("my-turn", yours);
  clearInterval(flashing);
  document.title = title;
  if (!yours) return;
  play("turn");
  if (!prefs.flash) return;
  const alert = (document.title = `● Your turn · ${title}`);
  flashing = setInterval(() => {
    document.title = document.title === alert && !document.hasFocus() ? title : alert;
  }, 1_000);
}
