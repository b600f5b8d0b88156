// Making the move that an answer advises, and saying why a move was refused.

import { reasonInWords } from "../core/messages.js";
import { h } from "../core/view.js";
import { placedShape } from "../shapes.js";
import { button } from "./controls.js";

/** Once used it stays in its place, so that it keeps the focus. */
export function moveButton(desk) {
  const { editor } = desk;
  const result = desk.result?.isStale || !desk.store.isIdle ? null : desk.result;
  const label = result && (editor.moveLabel ?? moveLabel)(result, desk);
  if (!label && !desk.isPlaying) return null;

  function onclick() {
    if (!label) return;
    desk.isPlaying = true;
    desk.play({ answer: result.answer, options: editor.turnOptions?.(desk) });
  }

  return button(label || "Make this move", onclick, { class: "primary", "aria-disabled": !label });
}

function moveLabel({ answer }) {
  if (answer.remove?.length) return "Take them off";
  return answer.move && "Make this move";
}

export function refusalNote({ refusal, editor }) {
  const note = refusal && h("p.fault", null, reasonInWords(refusal, editor.explanations));
  return h("div", { role: "alert" }, note);
}

/** The places that a reason blames, or else the move that it refuses. */
export function blamedShape(reason) {
  const { cell, cells = cell && [cell], move } = reason ?? {};
  return placedShape(cells ? { cells } : (move ?? {}));
}
