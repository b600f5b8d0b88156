// A phone shows one column, so an answer is drawn below the screen unless it is brought into view.

import { PHONE } from "../screen.js";
import { drawNow } from "./view.js";

/** @import { Desk } from "./desk.js" */

/**
 * @param {Desk} desk
 * @param {import("./editor.js").Question} question
 */
export async function askAndReveal(desk, question) {
  await desk.ask(question);
  if (!PHONE.matches || desk.job || desk.fault) return;
  drawNow();
  const { verb } = question;
  const isOnStage = verb === "hint" || (desk.editor.answersOnStage && verb !== "review");
  const board = ".stage :is(.board-frame, .mat)";
  const drawing = isOnStage ? board : ".outcome";
  const shown = document.querySelector(verb === "difficulty" ? ".ratings" : drawing);
  const dock = document.querySelector(".dock");
  if (!shown || !dock) return;
  const { top, bottom } = shown.getBoundingClientRect();
  const isInView = top > -1 && bottom <= dock.getBoundingClientRect().top + 1;
  if (!isInView) shown.scrollIntoView({ block: "start" });
}
