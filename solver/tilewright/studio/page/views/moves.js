// Making the move that an answer advises, and saying why a move was refused.

import { h } from "../dom.js";
import { placedShape } from "../shapes.js";
import { button, sentenceCase } from "./controls.js";

/** Once used it stays in its place, so that it keeps the focus. */
export function moveButton(desk) {
  const { editor } = desk;
  const result = desk.result?.isStale ? null : desk.result;
  const label = result && (editor.moveLabel ?? moveLabel)(result, desk);
  if (!label && !desk.isPlaying) return null;

  async function onclick() {
    if (!label || result.isFollowed) return;
    desk.isPlaying = result.isFollowed = true;
    const { answer } = result;
    await desk.play({ answer, options: editor.turnOptions?.(desk) });
    result.isFollowed = false;
  }

  return button(label || "Make this move", onclick, { class: "primary", "aria-disabled": !label });
}

function moveLabel({ answer }) {
  if (answer.remove?.length) return "Take them off";
  return answer.move && "Make this move";
}

export function refusalNote({ refusal }) {
  const note = refusal && h("p.fault", null, `${sentenceCase(refusal.text)}.`);
  return h("div", { role: "alert" }, note);
}

/** The places that a reason blames, or else the move that it refuses. */
export function blamedShape(reason) {
  const { cell, cells = cell && [cell], move } = reason ?? {};
  return placedShape(cells ? { cells } : (move ?? {}));
}
