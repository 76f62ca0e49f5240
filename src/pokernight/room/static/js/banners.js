/** What can't wait for a glance at the log: a lost line, a full disk, a seat asked for. */

import { guardedButton } from "./buttons.js";
import { fill, find, make } from "./dom.js";

/** @import {Scene} from "./types.js" */
/** @import {Tell} from "./waiting.js" */

/** @param {Scene | null} scene @param {string} lineDown @param {Tell} tell */
export function drawBanners(scene, lineDown, tell) {
  const troubles = [lineDown, scene?.table.trouble ?? ""].filter(Boolean);
  const claims = scene?.you.claims.slice(0, 2) ?? [];
  fill(find("#banners"), [troubles, claims, scene?.you.host], () => [
    ...troubles.map((text) => make("p", { class: "banner bad" }, text)),
    ...claims.map(([code, person]) => {
      const name = scene?.table.people[person].name;
      if (!scene?.you.host) {
        return make(
          "p",
          { class: "banner" },
          `You have asked for ${name}'s seat. Tell the host your code: ${code}`,
        );
      }
      /** @type {(label: string, allow: boolean) => HTMLElement} */
      const answer = (label, allow) =>
        guardedButton({ label, press: () => tell({ do: "handback", code, allow }) });
      const asks = `Someone says they are ${name}, and wants the seat back. Check that their code is ${code}.`;
      return make(
        "div",
        { class: "banner" },
        make("span", {}, asks),
        answer("Hand it back", true),
        answer("Refuse", false),
      );
    }),
  ]);
}
