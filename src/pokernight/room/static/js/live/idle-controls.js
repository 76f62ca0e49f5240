/** What the action bar says and offers when you have no decision to make. */

import { confirmFirst, openArticle } from "../shared/dialogs.js";
import { askForAddOn, askForBuyIn, choosesBuyIn, rebuyLabel } from "./cash-requests.js";
import { openDeal } from "./field.js";
import { openJoin, takeLesson } from "./join.js";
import { requests } from "./pending-requests.js";
import { mayPlayAgain, openResult, playAgain, reviewAddress } from "./final-results.js";
import { money, ordinal } from "../shared/format.js";
import { hasCompany, me, mySeat, seated } from "../shared/scene.js";
import { tr, trPlural } from "../shared/language.js";

/** @import {Choice} from "../shared/buttons.js" */
/** @import {Person, Scene, Tell} from "../shared/types.js" */
/** @typedef {{cards: string[]}} ToShow none is all */
/** @typedef {{says: string, choices: Choice[]}} Offer */

/** In a new tab, since the table plays on. @type {Choice} */
const REVIEW = { label: tr("at table|Review"), press: () => window.open(reviewAddress, "review") };

/** @param {Scene} scene @param {Tell} tell @param {() => void} hurry @param {ToShow} toShow @returns {Offer} */
export function offerFor(scene, tell, hurry, toShow) {
  const { table, you } = scene;
  if (table.status === "over") {
    const results = { label: tr("at table|Results"), press: () => openResult(scene) };
    const choices = [...handChoices(scene, tell, hurry, toShow), results, ...sequel(scene)];
    return { says: tr("The night is over."), choices };
  }
  const offer = seatOffer(scene, me(scene), tell);
  if (table.status === "paused") {
    const resume = {
      label: tr("at table|Resume"),
      style: "primary",
      press: () => tell({ do: "pause", paused: false }),
    };
    return { says: tr("The game is paused."), choices: you.host ? [resume] : offer.choices };
  }
  if (table.status === "gathering") return gathering(scene, offer, tell);
  if (table.field?.offer?.shares.length)
    return { says: table.holdup, choices: [{ label: tr("See the deal"), press: openDeal }] };
  if (scene.onBreak && !scene.picture) return duringBreak(scene, offer, tell);
  const caller = table.people[table.calling ?? -1];
  const says =
    offer.says ||
    table.holdup ||
    (caller ? tr("{name} is choosing the next game or wild card.", { name: caller.name }) : "");
  const stuck =
    table.holdup && !offer.choices.length && table.tables.length < 2
      ? hostChoices(scene, tell)
      : [];
  return {
    says,
    choices: [...handChoices(scene, tell, hurry, toShow), ...offer.choices, ...stuck],
  };
}

/** @param {Scene} scene @param {Offer} offer @param {Tell} tell @returns {Offer} */
function duringBreak({ table, you }, offer, tell) {
  const end = { label: tr("End the break"), once: true, press: () => tell({ do: "endbreak" }) };
  const addOn = { label: tr("at table|Add-on"), press: () => askForAddOn(table, tell) };
  return {
    says: offer.says || table.holdup,
    choices: [
      ...(you.host ? [end] : []),
      ...(you.may_add_on ? [addOn] : []),
      ...offer.choices.filter((one) => one !== REVIEW),
    ],
  };
}

/** @param {Scene} scene @param {Offer} offer @param {Tell} tell @returns {Offer} */
function gathering(scene, offer, tell) {
  if (!scene.you.host)
    return {
      says: offer.says || tr("Waiting for the host to start the game."),
      choices: [{ label: tr("Never played?"), press: takeLesson }, ...offer.choices],
    };
  const ready = seated(scene).length > 1;
  const missing = seated(scene).filter((person) => person.expected);
  const start = {
    label: tr("at table|Start"),
    style: "primary",
    press: () => tell({ do: "start" }),
  };
  return {
    says: missing.length
      ? tr("Not here yet, and left out if you start: {names}.", {
          names: missing.map((one) => one.name).join(", "),
        })
      : ready
        ? tr("Start when everyone is here. Latecomers can still join.")
        : tr("Invite your friends, or add a bot."),
    choices: [
      ...(me(scene)?.seat === null ? offer.choices.map((one) => ({ ...one, style: "" })) : []),
      ...hostChoices(scene, tell),
      ...(ready ? [start] : []),
    ],
  };
}

/** @param {Scene} scene @param {Tell} tell @returns {Choice[]} */
function hostChoices(scene, tell) {
  const room = scene.you.host && seated(scene).length < scene.table.seats;
  const invite = {
    label: tr("at table|Invite"),
    style: seated(scene).length > 1 ? "" : "primary",
    press: () => openArticle("invite"),
  };
  const addBot = { label: tr("Add a bot"), once: true, press: () => tell({ do: "addbot" }) };
  return [invite, ...(room ? [addBot] : [])];
}

/** @param {Scene} scene @param {Person | undefined} person @param {Tell} tell @returns {Offer} */
function seatOffer(scene, person, tell) {
  const { you, picture } = scene;
  /** @type {(says: string, label?: string, press?: () => unknown) => Offer} */
  const offer = (says, label, press) => ({
    says,
    choices: label && press ? [{ label, press, style: "primary" }] : [],
  });
  if (!person) return offer(tr("You are watching."), tr("at table|Join"), () => openJoin(scene));
  const [request] = requests(scene).filter((one) => one.person === person.id);
  const { says: waits = "", undo } = request ?? {};
  const cancel = undo ? [{ label: undo.label, once: true, press: () => tell(undo.command) }] : [];
  if (person.waiting || person.leaving) return { says: waits, choices: cancel };
  if (person.seat === null) {
    if (you.no_seat) return offer(tr("You are watching: {why}.", { why: you.no_seat }));
    const label = you.left_with
      ? tr("Sit down with {amount}", { amount: money(you.left_with) })
      : tr("Take a seat");
    const { says, choices } = offer(tr("You are watching."), label, () =>
      choosesBuyIn(scene.table) && !you.left_with
        ? askForBuyIn(scene.table, "sit", async (command) => tell(command))
        : tell({ do: "sit" }),
    );
    const ledger = { label: tr("Ledger"), press: () => openArticle("ledger") };
    const mayHaveLeft = !scene.table.tournament && scene.table.status !== "gathering";
    return { says, choices: mayHaveLeft ? [ledger, ...choices] : choices };
  }
  if (!person.stack) {
    if (!person.buying) return outOfChips(scene, person, tell);
    const press = () => askForBuyIn(scene.table, "rebuy", async (command) => tell(command));
    const change =
      you.may_buy && choosesBuyIn(scene.table) ? [{ label: tr("Change buy-in"), press }] : [];
    return { says: waits, choices: [...cancel, ...change] };
  }
  if (person.table && person.table !== scene.table.number) {
    const back = () => tell({ do: "watch", table: person.table });
    return offer(
      tr("You are watching table {number}.", { number: scene.table.number }),
      tr("Back to my table"),
      back,
    );
  }
  if (person.away)
    return offer(tr("You are sitting out."), tr("I'm back"), () =>
      tell({ do: "sitout", out: false }),
    );
  if (request) return { says: waits, choices: cancel };
  if (person.waits_for_pot && !scene.table.ending)
    return offer(tr("The carried pot is for those who began it. You play once it is won."));
  if (person.missed_blinds === "waits") {
    const post = () => tell({ do: "postblinds", post: true });
    const label = tr("Post {amount} and play", { amount: money(scene.table.blinds) });
    return offer(tr("You missed the blinds, so you wait for the big blind."), label, post);
  }
  if (scene.table.ending) return offer(tr("This is the last hand."));
  if (!picture || picture.deal.you !== null) return offer("");
  if (person.waits_for_button) return offer(tr("You play once the button has passed your seat."));
  return offer(tr("You play from the next hand."));
}

/** @param {Scene} scene @param {Person} person @param {Tell} tell @returns {Offer} */
function outOfChips(scene, person, tell) {
  const { table, you } = scene;
  const review = person.place ? [REVIEW] : [];
  if (you.may_buy) {
    const wanted = table.tournament && table.people.some((other) => other.waiting);
    const last = table.tournament && seated(scene).filter((other) => other.stack).length < 2;
    const why = last
      ? tr("The tournament ends in a minute unless you buy in.")
      : wanted
        ? tr("Your seat is wanted, and is kept for a minute.")
        : "";
    const decline = {
      label: tr("No, thanks"),
      once: true,
      press: () => tell({ do: "declinerebuy" }),
    };
    const label = rebuyLabel(table);
    const press = () =>
      choosesBuyIn(table)
        ? askForBuyIn(table, "rebuy", async (command) => tell(command))
        : tell({ do: "rebuy", chips: you.may_buy });
    return {
      says: [tr("You are out of chips."), why].join(" ").trim(),
      choices: [...(why ? [decline] : review), { label, press, style: "primary" }],
    };
  }
  const friends = seated(scene).some((other) => !other.bot && other.stack);
  const again = { label: tr("Start again"), press: () => startAgain(scene), style: "primary" };
  return {
    says: person.place
      ? tr("You finished {nth}.", { nth: ordinal(person.place) })
      : tr("You are out of chips."),
    choices: [...review, ...(friends || !mayPlayAgain(scene) ? [] : [again])],
  };
}

/** @param {Scene} scene @param {Tell} tell @param {() => void} hurry @param {ToShow} toShow @returns {Choice[]} */
function handChoices(scene, tell, hurry, toShow) {
  const { picture, you, table } = scene;
  if (!picture) return [];
  const hand = picture.deal.number;
  const choices = [];
  if (picture.over && mySeat(picture)?.hidden) {
    const count = toShow.cards.length;
    const label = count
      ? trPlural("Show {count} card", "Show {count} cards", count)
      : tr("Show my cards");
    const press = () => tell({ do: "show", hand, cards: toShow.cards.join(" ") });
    choices.push({ label, once: true, press });
  }
  if (picture.over && you.may_rabbit_hunt) {
    choices.push({
      label: tr("See the rest"),
      once: true,
      press: () => tell({ do: "rabbithunt", hand }),
    });
  }
  if (you.may_skip) {
    const playing =
      !table.tournament || seated(scene).some((person) => !person.bot && person.stack);
    const label = !playing
      ? tr("Skip to the end")
      : picture.over
        ? tr("Next hand")
        : tr("Skip to my next hand");
    choices.push({
      label,
      key: "S",
      press: () => (tell({ do: "skip", hand, to_end: !playing }), hurry()),
    });
  }
  return choices;
}

/** @param {Scene} scene */
function startAgain(scene) {
  if (!hasCompany(scene)) return playAgain();
  const text = tr("This table ends, and a new one opens.");
  confirmFirst(tr("Start again?"), text, tr("Start again"), playAgain);
}

/** @param {Scene} scene @returns {Choice[]} */
function sequel(scene) {
  const next = scene.table.sequel;
  const press = () => location.assign(`/t/${next}`);
  if (next) return [{ label: tr("To the new table"), style: "primary", press }];
  return mayPlayAgain(scene)
    ? [{ label: tr("Play again"), style: "primary", press: playAgain }]
    : [];
}
