// Tilings: paint a board, choose or draw the pieces, and lay them or have them laid.

import { isPhotograph } from "../../core/pictures.js";
import { SQUARES, gridOf } from "../../grids.js";
import { askButton, toolbar } from "../../views/controls.js";
import { bestButton, hintButton } from "../../views/questions.js";
import { reviewButton } from "../../views/review.js";
import { goalOf } from "./amounts.js";
import { boardPatches, boardStage } from "./board.js";
import { dated, forSaving, isOfToday, turnThePage } from "./calendar.js";
import { firstPieces } from "./grid.js";
import { liftedNote } from "./lifting.js";
import { openMosaic } from "./pictures.js";
import { piecesStage } from "./pieces.js";
import { afterPlay, playStage } from "./play.js";
import { setup } from "./setup.js";
import { valuesStage } from "./values.js";

const TOOLS = [
  ["board", "Board"],
  ["values", "Values"],
  ["pieces", "Pieces"],
  ["lay", "Play"],
];

function stage(desk, studio) {
  const tool = desk.choices.tool ?? "lay";
  const values = () => valuesStage(desk, boardPatches(desk));
  const content = { board: boardStage, values, pieces: piecesStage, lay: playStage }[tool];
  return [toolbar(desk, studio, TOOLS, tool), ...content(desk), liftedNote(desk)];
}

function questions(desk) {
  const hasRectangles = gridOf(desk.tables) === SQUARES && !desk.tables.wrap;
  const isOffered = (goal) => hasRectangles || goal !== "largest-rectangle";
  const own = goalOf(desk.tables);
  const goals = [...new Set([own, ...desk.game.goals.best.filter(isOffered)])].filter(Boolean);
  return [
    own && bestButton(desk, goals, { class: "primary" }),
    askButton(desk, "Solve", { verb: "solve" }, { class: !own && "primary" }),
    hintButton(desk),
    askButton(desk, "Count", { verb: "count", distinct: Boolean(desk.choices.distinct) }),
    !own && bestButton(desk, goals),
    reviewButton(desk),
  ];
}

function prompt(desk) {
  if (desk.view?.score.complete)
    return ["Complete!", "The board is covered, and every rule is kept.", "good"];
  if (goalOf(desk.tables) && !desk.said)
    return ["What is the best layout?", "Lay the pieces yourself, or press “Find the best”."];
  return [
    "Can it be covered?",
    desk.said || "Lay the pieces yourself, or ask for a hint or a solution.",
  ];
}

/** Pieces with several faces, and labels on a solid, are edited as text. */
function canDraw(tables) {
  const hasFaces = Object.values(tables.pieces).some(({ faces }) => faces);
  return !hasFaces && !(tables.labels && gridOf(tables).isSolid);
}

function takeFiles(desk, [file]) {
  if (isPhotograph(file)) openMosaic(desk, file);
  return isPhotograph(file);
}

export const tilingEditor = {
  noun: "puzzle",
  stage,
  setup,
  questions,
  prompt,
  canDraw,
  afterPlay,
  takeFiles,
  subject: dated,
  forPlay: dated,
  forSaving,
  forPrinting: (tables) => dated({ tables }).tables,
  isDated: isOfToday,
  onOpen: turnThePage,
  headline: ({ answer }) => (answer.remove?.length ? "A wrong move has spoilt it" : null),
  explanations: {
    "no-roll": () => "The dice have not been rolled. Press “Roll the dice”, or fill in what they show.",
    "no-date": () => "This calendar has no date. Fill in “Date to leave open”, or press Today.",
  },
  listsSolutions: true,
  forBareDrawings: { pieces: "pentominoes" },
  example: () => ({ tables: { board: "6x10", pieces: "pentominoes" } }),
  blank: () => ({ tables: { board: "4x4", pieces: firstPieces(SQUARES) } }),
};
