/** What the dock says and offers when you have no decision to make. */

import { confirmFirst, openArticle } from "./dialogs.js";
import { openJoin, takeLesson } from "./join.js";
import { mayPlayAgain, openResult, playAgain, reviewAddress } from "./result.js";
import { capital, me, money, ordinal, seated } from "./words.js";

/** @import {Choice} from "./buttons.js" */
/** @import {Person, Scene} from "./types.js" */
/** @typedef {(command: {do: string} & Record<string, unknown>) => void} Tell */
/** @typedef {{says: string, choices: Choice[]}} Offer */

/** In a new tab, since the table plays on. @type {Choice} */
const REVIEW = { label: "Review", press: () => window.open(reviewAddress) };

/** @param {Scene} scene @param {Tell} tell @param {() => void} hurry @returns {Offer} */
export function offerFor(scene, tell, hurry) {
  const { table, you } = scene;
  if (table.status === "over") {
    const choices = [{ label: "Results", press: () => openResult(scene) }, ...sequel(scene)];
    return { says: "The night is over.", choices };
  }
  const offer = seatOffer(scene, me(scene), tell);
  if (table.status === "paused") {
    const resume = {
      label: "Resume",
      style: "primary",
      press: () => tell({ do: "pause", paused: false }),
    };
    return { says: "The game is paused.", choices: you.host ? [resume] : offer.choices };
  }
  if (table.status === "gathering") return gathering(scene, offer, tell);
  const caller = table.people[table.calling ?? -1];
  const says =
    offer.says || table.holdup || (caller ? `${caller.name} is calling the next hand.` : "");
  const stuck = table.holdup && !offer.choices.length ? hostChoices(scene, tell) : [];
  return { says, choices: [...handChoices(scene, tell, hurry), ...offer.choices, ...stuck] };
}

/** @param {Scene} scene @param {Offer} offer @param {Tell} tell @returns {Offer} */
function gathering(scene, offer, tell) {
  if (!scene.you.host)
    return {
      says: offer.says || "Waiting for the host to start the game.",
      choices: [{ label: "Never played?", press: takeLesson }, ...offer.choices],
    };
  const ready = seated(scene).length > 1;
  const start = { label: "Start", style: "primary", press: () => tell({ do: "start" }) };
  return {
    says: ready
      ? "Start when everyone is here. Latecomers can still join."
      : "Invite your friends, or add a bot.",
    choices: [...hostChoices(scene, tell), ...(ready ? [start] : [])],
  };
}

/** @param {Scene} scene @param {Tell} tell @returns {Choice[]} */
function hostChoices(scene, tell) {
  const room = scene.you.host && seated(scene).length < scene.table.seats;
  const invite = {
    label: "Invite",
    style: seated(scene).length > 1 ? "" : "primary",
    press: () => openArticle("invite"),
  };
  return [invite, ...(room ? [{ label: "Add a bot", press: () => tell({ do: "addbot" }) }] : [])];
}

/** @param {Scene} scene @param {Person | undefined} person @param {Tell} tell @returns {Offer} */
function seatOffer(scene, person, tell) {
  const { you, picture } = scene;
  /** @type {(says: string, label?: string, press?: () => unknown) => Offer} */
  const offer = (says, label, press) => ({
    says,
    choices: label && press ? [{ label, press, style: "primary" }] : [],
  });
  const back = () => tell({ do: "sitout", out: false });
  if (!person) return offer("You are watching.", "Join", () => openJoin(scene));
  if (person.waiting) {
    return {
      says: "You get the next seat that is free.",
      choices: [{ label: "Stop waiting", press: () => tell({ do: "stopwaiting" }) }],
    };
  }
  if (person.seat === null) {
    if (you.no_seat) return offer(`You are watching: ${you.no_seat}.`);
    return offer("You are watching.", "Take a seat", () => tell({ do: "sit" }));
  }
  if (person.leaving)
    return person.barred
      ? offer(`${capital(you.no_seat)}.`)
      : offer("You leave after this hand.", "Stay", back);
  if (!person.stack) {
    const says = person.place ? `You finished ${ordinal(person.place)}.` : "You are out of chips.";
    if (you.buying) return offer("Your new chips come with the next hand.");
    const friends = seated(scene).some((other) => !other.bot && other.stack);
    const { choices } = you.may_buy
      ? offer(says, `Buy in again for ${money(scene.table.buy_in)}`, () => tell({ do: "rebuy" }))
      : friends || !mayPlayAgain(scene)
        ? offer(says)
        : offer(says, "Start again", () => startAgain(scene));
    return { says, choices: person.place ? [REVIEW, ...choices] : choices };
  }
  if (person.away) return offer("You are sitting out.", "I'm back", back);
  if (you.resting) return offer("You sit out after this hand.", "Stay in", back);
  if (scene.table.ending) return offer("This is the last hand.");
  return offer(picture && picture.deal.you === null ? "You play from the next hand." : "");
}

/** @param {Scene} scene @param {Tell} tell @param {() => void} hurry @returns {Choice[]} */
function handChoices(scene, tell, hurry) {
  const { picture, you, table } = scene;
  if (!picture) return [];
  const hand = picture.deal.number;
  const choices = [];
  if (picture.over && picture.seats[picture.deal.you ?? -1]?.hidden) {
    choices.push({ label: "Show my cards", press: () => tell({ do: "show", hand }) });
  }
  if (you.may_skip) {
    const playing =
      !table.tournament || seated(scene).some((person) => !person.bot && person.stack);
    const label = !playing
      ? "Skip to the end"
      : picture.over
        ? "Next hand"
        : "Skip to my next hand";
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
  const alone = scene.table.people.filter((person) => !person.bot).length === 1;
  if (alone) playAgain();
  else
    confirmFirst("Start again?", "This table ends, and a new one opens.", "Start again", playAgain);
}

/** @param {Scene} scene @returns {Choice[]} */
function sequel(scene) {
  const next = scene.table.sequel;
  if (next)
    return [
      { label: "To the new table", style: "primary", press: () => location.assign(`/t/${next}`) },
    ];
  return mayPlayAgain(scene) ? [{ label: "Play again", style: "primary", press: playAgain }] : [];
}
