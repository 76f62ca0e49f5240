/** A phone at a night with real cards: the clock and your seat, and for the host, the record. */

import { connect } from "../live/socket.js";
import { keepAwake } from "../live/wake-lock.js";
import { drawNight } from "../night/clock.js";
import { guardedButton } from "../shared/buttons.js";
import "../shared/copy-link.js";
import { confirmFirst, openArticle } from "../shared/dialogs.js";
import { fill, find, make, write } from "../shared/dom.js";
import { ordinal } from "../shared/format.js";
import { prefs, remember } from "../shared/preferences.js";
import { saveButton } from "../shared/save-settings.js";
import { play } from "../shared/sounds.js";
import { drawCount, saveCounts } from "./count.js";
import { drawMoveDue, drawPlayers } from "./players.js";
import { tr } from "../shared/language.js";

/** @import {Entrant, Night, NightUpdate, Real} from "../night/types.js" */
/** @import {Send} from "../shared/types.js" */
/** @typedef {{night: Night, real: Real, host: boolean, send: Send, tap: Send}} Page */

const NEWS_SHOWN = 12;
const [news, refusal, checkIn] = [find("#news"), find("#refusal"), find("#check-in")];
const entries = find("#entries", document, HTMLDetailsElement);
const ownName = find("input", checkIn, HTMLInputElement);
const newName = find("input", entries, HTMLInputElement);
let [ownSeat, wasDrawn] = ["", false];

const send = connect(
  find("#room").dataset.path ?? "",
  (message) => message.type === "night" && draw(message),
  (trouble) => write(find("#trouble"), trouble),
);

/** For a button on the page itself, whose refusal has no dialog to go in. @type {Send} */
const tap = (command) => send(command).then(() => write(refusal, ""), complain);

/** @param {Error} error */
function complain(error) {
  write(refusal, error.message);
}

refusal.addEventListener("click", () => write(refusal, ""));
find("#save").append(saveButton());
ownName.value ||= prefs.name;
checkIn.addEventListener("submit", (event) => {
  event.preventDefault();
  remember({ name: ownName.value.trim() });
  tap({ do: "checkin", name: ownName.value });
});
entries.addEventListener("submit", async (event) => {
  event.preventDefault();
  const name = newName.value;
  if (!name) return;
  newName.value = ""; // at once, so that the next can be typed
  newName.focus();
  try {
    await send({ do: "enter", name });
    write(refusal, "");
  } catch (error) {
    newName.value ||= name;
    complain(/** @type {Error} */ (error));
  }
});
for (const button of find("#regulars").querySelectorAll("button"))
  button.addEventListener("click", () => tap({ do: "enter", name: button.value }));

/** @param {NightUpdate} update */
function draw({ night, you, host, claims, notes, afresh }) {
  if (!night.real) return;
  const page = { night, real: night.real, host, send, tap };
  const me = night.players.find((player) => player.id === you);
  drawNight(night, Date.now());
  write(find("#trouble"), night.trouble);
  drawYou(night, me);
  checkIn.hidden = host || !!me || night.status === "over";
  find("#save").hidden = !host;
  drawClaims(claims, host);
  drawClockControls(page);
  drawEntries(page);
  drawMoveDue(page);
  drawPlayers(page);
  drawCount(page);
  drawUndo(page);
  if (afresh) {
    saveCounts();
    news.replaceChildren();
  }
  for (const note of notes) news.prepend(make("li", {}, note.text));
  while (news.children[NEWS_SHOWN]) news.children[NEWS_SHOWN].remove();
  keepAwake(host && night.status === "playing");
}

/** @param {Night} night @param {Entrant | undefined} me */
function drawYou(night, me) {
  const seat =
    me?.table && !me.result
      ? tr("table {table}, seat {seat}", { table: me.table, seat: (me.seat ?? 0) + 1 })
      : "";
  if (seat && ownSeat && seat !== ownSeat) play("turn");
  ownSeat = seat;
  const place = me?.place && tr("{nth} place", { nth: ordinal(me.place) });
  const waiting = night.clock
    ? tr("entered, and waiting for a seat")
    : tr("in for {amount}", { amount: me?.paid ?? "" });
  const state = [place, me?.result].filter(Boolean).join(", ") || seat || waiting;
  write(find("#you"), me ? `${me.name}: ${state}` : "");
}

/** One at a time, or they would cover the page. @param {NightUpdate["claims"]} claims @param {boolean} host */
function drawClaims(claims, host) {
  /** @type {(label: string, code: string, allow: boolean) => HTMLElement} */
  const answer = (label, code, allow) =>
    guardedButton({ label, once: true, press: () => tap({ do: "answercheckin", code, allow }) });
  fill(find("#claims"), [claims, host], () =>
    claims.slice(0, 1).map(([code, name]) => {
      const says = host
        ? tr("A phone showing {code} asks to join as {name}.", { code, name })
        : tr("To join as {name}, show the host this number: {code}.", { name, code });
      const answers = host
        ? [answer(tr("at table|Allow"), code, true), answer(tr("at table|Refuse"), code, false)]
        : [];
      return make("div", {}, make("p", {}, says), ...answers);
    }),
  );
}

/** @param {Page} page */
function drawClockControls({ night: { clock, status }, real, host }) {
  /** @type {(label: string, command: Parameters<Send>[0], style?: string) => HTMLElement} */
  const button = (label, command, style = "") =>
    guardedButton({ label, style, once: true, press: () => tap(command) });
  const shown = host && !!clock && status !== "over";
  fill(find("#clock-controls"), [shown, status, real.drawn], () => {
    if (!shown) return [];
    return [
      !real.drawn && button(tr("Draw seats"), { do: "draw" }, "primary"),
      real.drawn &&
        status === "gathering" &&
        button(tr("Start the clock"), { do: "startclock" }, "primary"),
      status === "playing" && button(tr("at table|Pause"), { do: "pause", paused: true }),
      status === "paused" &&
        button(tr("at table|Resume"), { do: "pause", paused: false }, "primary"),
      guardedButton({ label: tr("at table|Levels"), press: () => openArticle("levels") }),
    ];
  });
}

/** @param {Page} page */
function drawEntries({ night, real, host }) {
  entries.hidden = !host || !real.entries_open;
  if (real.drawn !== wasDrawn) entries.open = !real.drawn;
  wasDrawn = real.drawn;
  // They stay where they are, or a double tap would enter the next one too.
  const entered = new Set(night.players.map(({ name }) => name.toLowerCase()));
  for (const button of find("#regulars").querySelectorAll("button"))
    button.disabled = entered.has(button.value.toLowerCase());
}

/** @param {Page} page */
function drawUndo({ real: { undo }, host }) {
  fill(find("#undo"), [host, undo], () => {
    if (!host || !undo) return [];
    const [step, what] = undo;
    const press = () =>
      confirmFirst(tr("at table|Undo"), tr("Take back {what}?", { what }), tr("Take it back"), () =>
        send({ do: "undo", step }),
      );
    return [guardedButton({ label: tr("Undo {what}", { what }), press })];
  });
}
