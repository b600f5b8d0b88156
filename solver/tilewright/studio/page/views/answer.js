// The questions, the verdict, and the picture that goes with it.

import { menu } from "../core/fields.js";
import { h } from "../core/view.js";
import { PHONE } from "../screen.js";
import { advice, askButton, button, iconButton } from "./controls.js";
import { moveButton } from "./moves.js";
import { partsButton } from "./parts.js";
import { mendButton, ratingsView } from "./ratings.js";
import { sceneView } from "./scene.js";
import { turntable } from "./turntable.js";
import { verdictPlace } from "./verdict.js";

const TIME_LIMITS = [
  [10, "10 seconds"],
  [60, "1 minute"],
  [600, "10 minutes"],
];

export function answerPane(studio) {
  const { desk } = studio;
  const { editor, result, view } = desk;
  const turn = !PHONE.matches && editor.turn?.(desk);
  const scene = result?.scene ?? (desk.canAsk && view?.scene);
  const isShown = scene && (result || editor.showsPosition);
  const isStale = result ? result.isStale : !desk.isViewCurrent;
  return h(
    "section.card.answer",
    {
      "aria-label": "Answer",
      "aria-busy": desk.isBusy || (desk.documents.hasUnsent && !desk.documents.fault),
    },
    h(
      "div.dock",
      null,
      verdictPlace(desk),
      h(
        "div.row.questions",
        null,
        editor.questions(desk),
        askButton(desk, "How hard?", { verb: "difficulty" }, { icon: "gauge" }),
      ),
      turn && h("div.stack", null, turn),
      h("div.row.centred.sequel", null, moveButton(desk)),
    ),
    result && !result.isStale && h("div.row.centred.sequel", null, pager(desk)),
    desk.ratings && ratingsView(desk.ratings, mendButton(desk)),
    editor.standings?.(desk),
    isShown && h("div.outcome", { class: isStale && "stale" }, sceneView(scene), laterNotes(desk)),
    partsButton(desk),
    !isShown && !editor.standings && vacancy(scene),
    footer(studio, !isStale && scene),
  );
}

/** A solid is hard to imagine from its layers, so it is on show from the start. */
function vacancy(scene) {
  if (scene?.solid) return h("div.outcome", null, turntable(scene.solid));
  return h("p.vacancy", null, "The answer will be drawn here.");
}

function pager(desk) {
  const { question, answer, isLast } = desk.result;
  if (!["solve", "solution"].includes(question.verb) || answer.status !== "solved") return null;
  if (!desk.editor.listsSolutions) return null;
  if (question.verb === "solve") {
    return askButton(
      desk,
      "Step through all solutions",
      { verb: "solution", number: 1 },
      { icon: "forward" },
    );
  }
  const { number } = question;
  const turn = (by) => () => desk.ask({ verb: "solution", number: number + by });
  return [
    iconButton("Previous solution", "back", turn(-1), { disabled: number === 1, repeats: true }),
    h(
      "span.page-number",
      { "aria-live": "polite" },
      `Solution ${number}`,
      isLast && ` of ${number}`,
    ),
    iconButton("Next solution", "forward", turn(1), { disabled: isLast, repeats: true }),
  ];
}

function laterNotes(desk) {
  return desk.result?.scene.notes.slice(1).map((note) => h("p.note", null, note));
}

function footer(studio, scene) {
  const { desk } = studio;
  const exportAs = (format) =>
    button(format.toUpperCase(), () => studio.exportPicture(format), {
      class: "quiet",
      disabled: !scene,
    });
  const limit = menu("Time limit", TIME_LIMITS, desk.choices.seconds ?? 60, (seconds) =>
    desk.choose({ seconds }),
  );
  return h(
    "footer.row.spread",
    null,
    h(
      "div.row.tight",
      { role: "group", "aria-label": "Export the picture" },
      advice("Export picture"),
      ["png", "svg", "pdf"].map(exportAs),
    ),
    h("div.row.tight", null, advice("Think for up to"), limit),
  );
}
