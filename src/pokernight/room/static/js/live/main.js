/** The live table: updates arrive on the socket, are played one event at a time, and are drawn. */

import { playEvents, setYourTurn } from "../shared/sounds.js";
import { drawBanners } from "./banners.js";
import { drawBriefing } from "./dealers-choice.js";
import { drawClocks } from "./clock.js";
import { Coach } from "./coach.js";
import "../shared/copy-link.js";
import { ActionBar } from "./action-bar.js";
import { find, write } from "../shared/dom.js";
import { TableView } from "../table/table-view.js";
import { drawField } from "./field.js";
import { drawJoin } from "./join.js";
import { connectedAs } from "./join-code.js";
import "./shortcuts.js";
import { connect } from "./socket.js";
import { drawMenu } from "./menu.js";
import { drawResult } from "./final-results.js";
import { addAside, addLine, addNote, complain, restart, say, startChat } from "./log-and-chat.js";
import { Animator } from "../table/animator.js";
import { keepAwake } from "./wake-lock.js";
import { WhyILost } from "./why-i-lost.js";
import { tr } from "../shared/language.js";

/** @import {HandEvent, Scene} from "../shared/types.js" */

let connectionTrouble = "";
let notice = "";
let asked = "";

const why = new WhyILost();
const animator = new Animator({
  draw,
  restart,
  log: addLine,
  note: addNote,
  aside: addAside,
  lost: (hand, loss) => why.take(hand, loss),
});
const send = connect(
  find("#room").dataset.path ?? "",
  (message) => {
    if (message.type === "update" && message.earlier && message.you) connectedAs(message.you);
    if (message.type === "update") return animator.take(message);
    if (message.type === "percentages") return animator.count(message);
    if (message.type !== "night") coach.take(message);
    redraw();
  },
  (trouble) => {
    connectionTrouble = trouble;
    if (trouble) redraw();
  },
  "",
  (latest) => {
    if (latest === notice) return;
    notice = latest;
    redraw();
  },
);
const felt = new TableView(redraw);
const actionBar = new ActionBar({ send, complain, redraw, hurry: () => animator.hurry() });
const coach = new Coach(send, complain);
startChat(send);
setInterval(() => animator.scene && drawClocks(animator.scene, felt.seats), 250);

function redraw() {
  if (animator.scene) draw(animator.scene, []);
  else drawBanners(null, connectionTrouble, () => {});
}

/** @param {Scene} scene @param {HandEvent[]} events */
function draw(scene, events) {
  const { table } = scene;
  const next =
    table.ending && table.status !== "over"
      ? tr("last hand")
      : table.field?.hand_for_hand
        ? tr("hand for hand")
        : table.rise;
  find("#open-rules").dataset.article = `rules?table=${table.number}`;
  write(find("#title"), scene.picture?.deal.title ?? table.title);
  write(
    find("#level"),
    [
      table.tables.length > 1 ? tr("Table {number}", { number: table.number }) : table.limit,
      table.level && tr("level {level}", { level: table.level }),
    ]
      .filter(Boolean)
      .join(" · "),
  );
  write(find("#stakes"), [table.stakes, next].filter(Boolean).join(" · "));
  const question = actionBar.draw(scene, !connectionTrouble);
  felt.draw(scene, events, actionBar.picker);
  coach.draw(scene, !!question);
  why.draw(scene);
  drawClocks(scene, felt.seats);
  drawBanners(scene, connectionTrouble || notice, (command) => send(command).catch(complain));
  drawBriefing(scene);
  drawJoin(scene, send);
  drawMenu(scene, send);
  drawField(scene, send);
  drawResult(scene);
  keepAwake(table.status !== "over");
  playEvents(events, scene.picture?.deal.you ?? null);

  const asking = question && `${scene.turn}`;
  if (asking !== asked) {
    asked = asking;
    setYourTurn(!!question);
    if (question) say(question);
  }
}
