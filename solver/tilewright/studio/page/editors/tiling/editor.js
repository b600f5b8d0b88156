// Tilings: paint a board, choose or draw the pieces, and lay them or have them laid.

import { askButton, toolbar } from "../../views/controls.js";
import { bestButton, hintButton } from "../../views/questions.js";
import { boardStage } from "./board.js";
import { dated, isOfToday, turnThePage } from "./calendar.js";
import { firstPieces, piecesStage } from "./pieces.js";
import { afterPlay, playStage } from "./play.js";
import { setup } from "./setup.js";

const TOOLS = [
  ["board", "Board"],
  ["pieces", "Pieces"],
  ["lay", "Play"],
];
/** A file with any of these is edited as text. */
const UNDRAWN_KEYS = ["grid", "colours", "faces", "wrap", "paint"];

function stage(desk, studio) {
  const tool = desk.choices.tool ?? "lay";
  const content = { board: boardStage, pieces: piecesStage, lay: playStage }[tool];
  return [toolbar(desk, studio, TOOLS, tool), ...content(desk)];
}

function questions(desk) {
  return [
    askButton(desk, "Solve", { verb: "solve" }, { class: "primary" }),
    hintButton(desk),
    askButton(desk, "Count", { verb: "count", distinct: Boolean(desk.choices.distinct) }),
    bestButton(desk, desk.game.goals.best),
  ];
}

function prompt(desk) {
  if (desk.view?.score.complete)
    return ["Complete!", "The board is covered, and every rule is kept.", "good"];
  return [
    "Can it be covered?",
    desk.said || "Lay the pieces yourself, or ask for a hint or a solution.",
  ];
}

function canDraw(tables) {
  const owners = [tables, ...Object.values(tables.pieces)];
  return !owners.some((table) => UNDRAWN_KEYS.some((key) => Object.hasOwn(table, key)));
}

export const tilingEditor = {
  noun: "puzzle",
  stage,
  setup,
  questions,
  prompt,
  canDraw,
  afterPlay,
  subject: dated,
  forPlay: dated,
  isDated: isOfToday,
  onOpen: turnThePage,
  headline: ({ answer }) => (answer.remove?.length ? "A wrong move has spoilt it" : null),
  words: [[/Add --date.*/, "Fill in “Date to leave open”, or press Today."]],
  listsSolutions: true,
  forBareDrawings: { pieces: "pentominoes" },
  example: () => ({ tables: { board: "6x10", pieces: "pentominoes" } }),
  blank: () => ({ tables: { board: "4x4", pieces: firstPieces() } }),
};
