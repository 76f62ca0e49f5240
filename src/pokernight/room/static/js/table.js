/** The live table: updates come down the line, are told one event at a time, and are drawn. */

import { playEvents, setYourTurn } from "./alerts.js";
import { drawBanners } from "./banners.js";
import { drawBriefing } from "./calling.js";
import { drawClocks } from "./clock.js";
import { Coach } from "./coach.js";
import "./copying.js";
import { Dock } from "./dock.js";
import { find, write } from "./dom.js";
import { Felt } from "./felt.js";
import { drawJoin } from "./join.js";
import "./keys.js";
import { connect } from "./line.js";
import { drawMenu } from "./menu.js";
import { drawResult } from "./result.js";
import { addAside, addLine, addNote, complain, restart, say, startChat } from "./side.js";
import { Teller } from "./teller.js";
import { Why } from "./why.js";

/** @import {HandEvent, Scene} from "./types.js" */

let lineDown = "";
let asked = "";

const why = new Why();
const teller = new Teller({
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
    if (message.type === "update") return teller.take(message);
    if (message.type === "percentages") return teller.count(message);
    coach.take(message);
    redraw();
  },
  (trouble) => {
    lineDown = trouble;
    if (trouble) redraw();
  },
);
const felt = new Felt(redraw);
const dock = new Dock({ send, complain, redraw, hurry: () => teller.hurry() });
const coach = new Coach(send, complain);
startChat(send);
setInterval(() => teller.scene && drawClocks(teller.scene, felt.seats), 250);

function redraw() {
  if (teller.scene) draw(teller.scene, []);
  else drawBanners(null, lineDown, () => {});
}

/** @param {Scene} scene @param {HandEvent[]} events */
function draw(scene, events) {
  const { table } = scene;
  const next = table.ending && table.status !== "over" ? "last hand" : table.rise;
  write(find("#title"), scene.picture?.deal.title ?? table.title);
  write(
    find("#level"),
    [table.limit, table.level && `level ${table.level}`].filter(Boolean).join(" · "),
  );
  write(find("#stakes"), [table.stakes, next].filter(Boolean).join(" · "));
  const question = dock.draw(scene, !lineDown);
  felt.draw(scene, events, dock.picker);
  coach.draw(scene, !!question);
  why.draw(scene);
  drawClocks(scene, felt.seats);
  drawBanners(scene, lineDown, (command) => send(command).catch(complain));
  drawBriefing(scene);
  drawJoin(scene, send);
  drawMenu(scene, send);
  drawResult(scene);
  playEvents(events, scene.picture?.deal.you ?? null);

  const asking = question && `${scene.turn}`;
  if (asking !== asked) {
    asked = asking;
    setYourTurn(!!question);
    if (question) say(question);
  }
}
