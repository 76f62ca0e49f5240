/** The menu: your seat, the host's powers, who is here, and this device's settings. */

import { askFor, complainIn, confirmFirst, open } from "./dialogs.js";
import { fill, find, make } from "./dom.js";
import { drawLostSeats } from "./join.js";
import { prefs, remember } from "./prefs.js";
import { capital, figure, me, money, readChips, seated, signed } from "./words.js";

/** @import {Person, Scene, Send} from "./types.js" */

const SPEEDS = ["relaxed", "normal", "fast", "instant"];
const dialog = find("#menu", document, HTMLDialogElement);
const lostSeats = make("div");
find("#menu-you").after(lostSeats);

for (const box of dialog.querySelectorAll("input")) {
  const name = /** @type {"sound" | "flash" | "fourColours" | "keys"} */ (box.dataset.pref);
  box.checked = prefs[name];
  box.addEventListener("change", () => remember({ [name]: box.checked }));
}
find("#open-menu").addEventListener("click", () => open(dialog));

/** @param {Scene} scene @param {Send} send */
export function drawMenu(scene, send) {
  const { table, you } = scene;
  const person = me(scene);
  const live = table.status !== "over";
  const mine = person && [person.name, person.seat, person.away, person.leaving, person.barred];
  fill(find("#menu-you"), [live, mine, you.may_buy, you.resting], () => (
    live && person && !person.barred ? yourSeat(scene, person, send) : []
  ));
  fill(find("#menu-host"), [you.host, table.status, table.speed, table.ending, seated(scene).length], () => (
    live && you.host ? hostPowers(scene, send) : []
  ));
  const here = table.people.filter((other) => other.seat !== null || (!other.bot && (other.online || other.barred)));
  fill(find("#menu-people"), [live, you.host, you.id, here], () => here.map((other) => personRow(scene, other, send)));
  lostSeats.hidden = !live || (!!person && (person.seat !== null || person.barred));
  drawLostSeats(lostSeats, scene, (id) => andClose(send({ do: "claim", person: id })));
}

/** @param {string} label @param {() => unknown} onclick */
function button(label, onclick, style = "") {
  return make("button", { class: style, onclick }, label);
}

/** @param {Promise<void>} sent */
function andClose(sent) {
  return sent.then(() => dialog.close(), complainIn(dialog));
}

/** @param {Scene} scene @param {Person} person @param {Send} send */
function yourSeat({ table, you }, person, send) {
  const sitting = person.seat !== null;
  const out = person.away || person.leaving || you.resting;
  const rename = () => askFor({ title: "Change your name", label: "Your name", value: person.name, yes: "Change it" },
    (name) => send({ do: "rename", name }).then(() => remember({ name })));
  const cost = table.tournament && table.status !== "gathering" ? "You give up your chips, and are out." : "The ledger keeps your result.";
  const leave = () => confirmFirst("Leave the table?", `Your hand in play is checked or folded. ${cost}`, "Leave",
    () => andClose(send({ do: "leave" })));
  return [
    make("h3", {}, "You"),
    make("div", { class: "row wrap" },
      sitting && button(out ? "Sit back in" : "Sit out", () => andClose(send({ do: "sitout", out: !out }))),
      you.may_buy && button(`Top up to ${money(table.stack)}`, () => andClose(send({ do: "rebuy" }))),
      button("Change name", rename),
      sitting && !person.leaving && button("Leave the table", leave, "danger")),
  ];
}

/** @param {Scene} scene @param {Send} send */
function hostPowers(scene, send) {
  const { table } = scene;
  const paused = table.status === "paused";
  const now = paused || table.ending;
  const when = now ? "A hand still in play is called off." : "The hand in play is the last.";
  const prizes = table.tournament ? " Those still in are placed by their chips." : "";
  const end = () => confirmFirst("End the night?", when + prizes, "End the night", () => andClose(send({ do: "end", now })));
  const speeds = SPEEDS.map((speed) => make("button", {
    "aria-pressed": String(speed === table.speed),
    onclick: () => send({ do: "setspeed", speed }).catch(complainIn(dialog)),
  }, capital(speed)));
  return [
    make("h3", {}, "Host"),
    make("div", { class: "row wrap" },
      table.status !== "gathering" && button(paused ? "Resume" : "Pause", () => andClose(send({ do: "pause", paused: !paused }))),
      seated(scene).length < table.seats && button("Add a bot", () => andClose(send({ do: "addbot" }))),
      button(table.ending ? "End at once" : "End the night", end, "danger")),
    make("h3", { id: "speed" }, "Speed of bots and dealing"),
    make("div", { class: "row speeds", role: "group", "aria-labelledby": "speed" }, ...speeds),
  ];
}

/** @param {Scene} scene @param {Person} person @param {Send} send */
function personRow({ table, you }, person, send) {
  const { id, name } = person;
  const sitting = person.seat !== null;
  const about = [
    id === you.id && "you", person.bot && "bot",
    sitting ? money(person.stack) : person.barred ? "removed" : person.waiting ? "waiting for a seat" : "watching",
    person.correction && `${signed(person.correction)} after this hand`,
    person.away && "sitting out", person.leaving && "leaving", !person.online && "offline",
  ];
  const who = make("span", { class: "who" }, make("bdi", {}, name), " ", make("span", { class: "quiet" }, about.filter(Boolean).join(" · ")));
  if (!you.host || table.status === "over") return make("li", {}, who);

  const correct = () => askFor({
    title: `Correct ${name}'s stack`,
    text: `It is ${figure(person.stack)}. The change is made between hands, everyone is told, and it counts as bought, not won.`,
    label: "Chips to add, as 500, or to take away, as -500",
    yes: "Correct it",
  }, (typed) => {
    const [, sign, digits] = /^\s*([-−+]?)(.*)$/.exec(typed) ?? [];
    const chips = readChips(digits ?? "") * (sign === "-" || sign === "−" ? -1 : 1);
    if (!chips || Math.abs(chips) > 1e9) throw new Error("Type a whole number of chips, such as 500 or -500.");
    return send({ do: "correct", person: id, chips });
  });
  const bench = () => confirmFirst(`Sit ${name} out?`, "They check or fold until they come back.", "Sit them out",
    () => send({ do: "bench", person: id }));
  const remove = () => confirmFirst(`Remove ${name}?`, person.bot ? "The bot leaves after this hand." : "They can still watch, but can't sit or chat until you let them back.", "Remove",
    () => send({ do: "remove", person: id, barred: true }));
  const admit = () => send({ do: "remove", person: id, barred: false }).catch(complainIn(dialog));
  /** @type {[string, () => unknown, boolean][]} */
  const powers = [
    ["Correct", correct, sitting && (person.stack > 0 || !table.tournament)],
    ["Sit out", bench, sitting && !person.bot && !person.away && id !== you.id],
    ["Remove", remove, id !== you.id && !person.barred && !(person.bot && person.leaving)],
    ["Let back", admit, person.barred],
  ];
  const buttons = powers.filter((power) => power[2]).map(([label, onclick]) => (
    make("button", { class: "plain", "aria-label": `${label}: ${name}`, onclick }, label)
  ));
  return make("li", {}, who, ...buttons);
}
