/** The television. The room treats its socket as a stranger's, whoever's browser it is in. */

import { connect } from "../live/socket.js";
import { keepAwake } from "../live/wake-lock.js";
import { amountOf, drawNight, grouped, numberOf } from "../night/clock.js";
import { fill, find, make, setVariables, write } from "../shared/dom.js";
import { remember } from "../shared/preferences.js";
import { canPlay, play } from "../shared/sounds.js";
import { Animator } from "../table/animator.js";
import { TableView } from "../table/table-view.js";
import { tr } from "../shared/language.js";

/** @import {Night} from "../night/types.js" */
/** @import {HandEvent, Note, Scene} from "../shared/types.js" */

const NEWS_SHOWN = 4;
const [screen, news, sound] = [find("#tv"), find("#news"), find("#sound")];
const wanted = new URLSearchParams(location.search).get("table") ?? "";

/** @type {{night: Night, at: number} | null} */
let latest = null;
let lineTrouble = "";

const animator = new Animator({
  draw,
  restart: () => news.replaceChildren(),
  note: announce,
  log: () => {},
  aside: () => {},
});
const felt = new TableView(() => animator.scene && draw(animator.scene, []));

connect(
  screen.dataset.path ?? "",
  (message) => {
    if (message.type === "update") animator.take(message);
    if (message.type === "percentages") animator.count(message);
    if (message.type !== "night") return;
    if (message.night.sequel) return location.replace(`/t/${message.night.sequel}/tv`);
    if (message.afresh) news.replaceChildren();
    message.notes.forEach(announce);
    latest = { night: message.night, at: Date.now() };
    drawRest();
  },
  (trouble, dropped) => {
    lineTrouble = dropped ? tr("Reconnecting…") : trouble;
    write(find("#trouble"), lineTrouble);
  },
  `?${new URLSearchParams({ tv: wanted })}`,
);

sound.addEventListener("click", () => {
  remember({ sound: true });
  play("level");
});
setInterval(() => (sound.hidden = !latest?.night.clock || canPlay()), 250);
keepAwake(true);
if (!navigator.wakeLock) playBlankVideo();

/** Over plain HTTP there is no wake lock, but browsers also stay awake for a large video. */
function playBlankVideo() {
  const [video, canvas] = [find("#awake", document, HTMLVideoElement), make("canvas")];
  video.srcObject = canvas.captureStream();
  setInterval(() => {
    canvas.getContext("2d")?.clearRect(0, 0, canvas.width, canvas.height);
    video.play().catch(() => {});
  }, 1_000);
}

/** @param {Scene} scene @param {HandEvent[]} events */
function draw(scene, events) {
  felt.draw(scene, events, null);
  drawRest();
}

/** It waits for the cards, since the number of players left would give the ending away. */
function drawRest() {
  if (!latest || animator.scene?.telling) return;
  const { night, at } = latest;
  drawNight(night, at);
  // In a mix, the game that is being dealt may have an ante in place of the level's blinds.
  const game = animator.scene?.picture?.deal.title ?? night.title;
  write(find("#title"), game === night.title ? game : `${game} · ${animator.scene?.table.stakes}`);
  write(find("#trouble"), lineTrouble || night.trouble);
  drawTables(night.tables.length > 1 ? night.tables : [], animator.scene?.table.number);
  drawRoll(night);
}

/** @param {number[]} tables @param {number | undefined} shown */
function drawTables(tables, shown) {
  fill(find("#tables"), [tables, shown], () =>
    tables.map((number) =>
      make(
        "a",
        { href: `?table=${number}`, "aria-current": number === shown && "true" },
        number === shown ? tr("Table {number}", { number }) : `${number}`,
      ),
    ),
  );
}

/** The seats before the start, a cash game's buy-ins, or the results. @param {Night} night */
function drawRoll(night) {
  const [roll, over] = [find("#roll"), night.status === "over"];
  roll.hidden = !over && !(night.real && (night.status === "gathering" || !night.clock));
  find("#stage").hidden = over || !!night.real;
  const groups = roll.hidden ? [] : grouped(night);
  const lines = groups.reduce((sum, [, players]) => sum + players.length + 1, 0);
  const columns = Math.ceil(Math.sqrt(lines / 6));
  setVariables(roll, { columns, rows: Math.max(10, Math.ceil(lines / columns) + 1) });
  fill(roll, groups, () =>
    groups.flatMap(([heading, players]) => [
      make("h2", {}, heading),
      ...players.map((player) =>
        make(
          "p",
          {},
          make("small", {}, numberOf(player)),
          make("bdi", {}, player.name),
          amountOf(night, player),
        ),
      ),
    ]),
  );
}

/** Chat stays on the phones. @param {Note} note */
function announce({ name, text }) {
  if (name) return;
  news.prepend(make("li", {}, text));
  news.children[NEWS_SHOWN]?.remove();
}
