// Any game's file as text, beside its live picture.

import { h } from "../core/view.js";
import { askButton, button } from "../views/controls.js";
import { bestButton, hintButton } from "../views/questions.js";
import { reviewButton } from "../views/review.js";

const BURST_MILLISECONDS = 1000;
let burst = { endedAt: -Infinity };

/** Typing without a pause is undone as one. */
function type(desk, text) {
  if (performance.now() - burst.endedAt > BURST_MILLISECONDS) burst = {};
  burst.endedAt = performance.now();
  desk.edit({ text }, burst);
}

export function textStage(desk, studio) {
  const { fault, work } = desk;
  const lines = work.text.split("\n");
  const number = (_, index) =>
    h("span", { class: fault?.line === index + 1 && "blamed" }, index + 1);
  return [
    h(
      "div.row.spread",
      null,
      h("h2", null, "The position, as text"),
      desk.drawingEditor &&
        button("Draw", () => studio.editAsDrawing(), { icon: "brush", class: "quiet" }),
    ),
    h(
      "div.source",
      null,
      h("div.line-numbers", { "aria-hidden": true }, lines.map(number)),
      h("textarea", {
        "aria-label": "The position, as text",
        "aria-invalid": Boolean(fault),
        autocapitalize: "off",
        spellcheck: "false",
        wrap: "off",
        readonly: !desk.store.isIdle,
        rows: Math.max(lines.length + 1, 16),
        value: work.text,
        oninput: ({ target }) => type(desk, target.value),
      }),
    ),
    fault && h("pre.fault", null, fault.message),
  ];
}

function questions(desk) {
  // The text may name another game than the desk's.
  const game = desk.catalogue.games.find(({ name }) => name === desk.view?.game) ?? desk.game;
  const { goals } = game;
  return [
    goals.best && bestButton(desk, goals.best, { class: "primary" }),
    goals.solve && askButton(desk, "Solve", { verb: "solve" }),
    goals.count && askButton(desk, "Count", { verb: "count" }),
    goals.hint && hintButton(desk),
    game.has_review && reviewButton(desk),
  ];
}

export const textEditor = {
  stage: textStage,
  questions,
  prompt: (desk) => [
    desk.view?.scene.title || "The position",
    desk.said || "The picture follows the text as you type.",
  ],
  showsPosition: true,
  pause: 150,
};
