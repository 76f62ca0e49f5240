/** Urgent notices across the top: a lost connection, a full disk, or a request for a seat. */

import { guardedButton } from "../shared/buttons.js";
import { openArticle } from "../shared/dialogs.js";
import { fill, find, make } from "../shared/dom.js";
import { prefs, remember } from "../shared/preferences.js";
import { money } from "../shared/format.js";
import { hasCompany, me } from "../shared/scene.js";
import { tr } from "../shared/language.js";

/** @import {Claim, Command, Person, Scene, Tell} from "../shared/types.js" */

const TO_READ_A_MOVE = 12_000; // milliseconds

let dealtIn = false;
let [lastTable, lastCount, move, movedAt] = [0, 0, "", 0];

/** @param {Scene | null} scene @param {string} connectionTrouble @param {Tell} tell */
export function drawBanners(scene, connectionTrouble, tell) {
  const troubles = [connectionTrouble, scene?.table.trouble ?? ""].filter(Boolean);
  const claims = [...(scene?.you.claims ?? [])].sort((a, b) => +b.yours - +a.yours).slice(0, 2);
  const untold = scene ? untoldOfCode(scene) : "";
  const hosting = scene?.you.host && scene.table.status !== "over";
  const buyer = hosting ? scene.table.people.find((person) => person.unapproved) : undefined;
  const asked = buyer && [buyer.id, buyer.name, buyer.unapproved];
  const moved = scene ? newsOfMove(scene) : "";
  fill(find("#banners"), [moved, troubles, asked, claims, untold, scene?.you.host], () => [
    ...troubles.map((text) => make("p", { class: "banner bad" }, text)),
    ...(scene ? claims.map((claim) => claimBanner(scene, claim, tell)) : []),
    !!moved && moveBanner(moved),
    !!buyer && approvalBanner(buyer, tell),
    !!untold && codeBanner(untold),
  ]);
}

/** @param {string} text @param {HTMLElement[]} buttons */
const banner = (text, ...buttons) =>
  make("div", { class: "banner", "data-verbatim": "" }, make("span", {}, text), ...buttons);

/** For a while after you have been given a seat at another table. @param {Scene} scene */
function newsOfMove(scene) {
  const [person, { tables, field }] = [me(scene), scene.table];
  if (!field?.drawn || !person?.stack) lastTable = lastCount = 0;
  else if (person.table) {
    const final = tables.length === 1 && lastCount > 1;
    if (final || (person.table !== lastTable && tables.length > 1)) {
      const where = { table: person.table, seat: (person.seat ?? 0) + 1 };
      move = final
        ? tr("You are at the final table.")
        : lastTable
          ? tr("You have been moved to table {table}, seat {seat}.", where)
          : tr("You are at table {table}, seat {seat}.", where);
      movedAt = performance.now();
    }
    [lastTable, lastCount] = [person.table, tables.length];
  }
  return lastTable && performance.now() - movedAt < TO_READ_A_MOVE ? move : "";
}

/** @param {string} text */
function moveBanner(text) {
  const done = () => {
    move = "";
    shown.remove();
  };
  const shown = banner(text, make("button", { onclick: done }, tr("OK")));
  return shown;
}

/** @param {Person} buyer @param {Tell} tell */
function approvalBanner({ id, name, unapproved: chips }, tell) {
  /** @type {(label: string, allow: boolean) => HTMLElement} */
  const button = (label, allow) =>
    guardedButton({
      label,
      once: true,
      press: () => tell({ do: "approve", person: id, chips, allow }),
    });
  return banner(
    tr("{name} asks for {amount}.", { name, amount: money(chips) }),
    button(tr("at table|Approve"), true),
    button(tr("at table|Refuse"), false),
  );
}

/** Your name, while you wait for a first hand among people and haven't heard. @param {Scene} scene */
function untoldOfCode(scene) {
  const { table, picture } = scene;
  const name = me(scene)?.name ?? "";
  dealtIn ||= typeof picture?.deal.you === "number";
  const waiting = hasCompany(scene) && !dealtIn && table.status !== "over";
  return waiting && prefs.toldOfCode !== name ? name : "";
}

/** The code itself waits for a tap, since friends may be looking at this screen. @param {string} name */
function codeBanner(name) {
  const done = () => {
    remember({ toldOfCode: name });
    shown.remove();
  };
  const shown = banner(
    tr("Your code brings your seat to another phone."),
    make("button", { onclick: () => (done(), openArticle("code")) }, tr("Show my code")),
    make("button", { class: "plain", onclick: done }, tr("Not now")),
  );
  shown.classList.add("low"); // where your own cards will be, so that it hides nobody
  return shown;
}

/** @param {Scene} scene @param {Claim} claim @param {Tell} tell */
function claimBanner({ table, you }, { code, person, yours, granted, refusal }, tell) {
  const { name } = table.people[person];
  /** @type {(label: string, command: Command) => HTMLElement} */
  const button = (label, command) => guardedButton({ label, press: () => tell(command) });
  const drop = { do: "dropclaim" };
  const refuse = { do: "handback", code, allow: false };
  if (refusal)
    return banner(
      tr("You don't get {name}'s seat: {refusal}.", { name, refusal }),
      button(tr("OK"), drop),
    );
  if (granted) {
    const when = yours
      ? tr("{name}'s seat is yours from the next hand.", { name })
      : tr("{name}'s seat moves after this hand.", { name });
    return banner(when, button(tr("Cancel"), yours ? drop : refuse));
  }
  if (!you.host) {
    return banner(
      tr("You have asked for {name}'s seat. Tell the host this number: {code}", { name, code }),
      button(tr("Cancel"), drop),
    );
  }
  return banner(
    tr(
      "Someone asks for {name}'s seat. Check that their number is {code}. They get the seat's chips but can't see its cards. A hand in play is checked or folded.",
      { name, code },
    ),
    button(tr("Move the seat"), { ...refuse, allow: true }),
    button(tr("at table|Refuse"), refuse),
  );
}
