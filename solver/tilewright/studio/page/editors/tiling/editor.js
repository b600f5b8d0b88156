// Tilings: paint a board, choose or draw the pieces, and lay them or have them laid.

import { h } from "../../dom.js";
import { optionalPartOf, placedShape, rectangle, shapeOf, sizeOf } from "../../shapes.js";
import { paintingBoard } from "../../views/board.js";
import { advice, askButton, button, faultNote, setting, toolbar } from "../../views/controls.js";
import {
  addPlacement,
  handControls,
  hold,
  holdable,
  layingBoard,
  sidesOf,
  tray,
} from "../../views/laying.js";
import { bestButton, hintButton } from "../../views/questions.js";
import { brushes, chosenBrush } from "../../views/workshop.js";
import { piecesStage } from "./pieces.js";
import { setup } from "./setup.js";

const TOOLS = [
  ["board", "Board"],
  ["pieces", "Pieces"],
  ["lay", "Play"],
];
const BRUSHES = "#?◤◥◣◢";

function stage(desk, studio) {
  const tool = desk.choices.tool ?? "lay";
  const content = { board: painting, pieces: piecesStage, lay: laying }[tool];
  return [toolbar(desk, studio, TOOLS, tool), ...content(desk)];
}

function boardPatches(desk) {
  const { board, placements = [] } = desk.tables;
  return [
    { parts: shapeOf(board), style: "ground" },
    { parts: optionalPartOf(board), style: "optional" },
    ...placements.map((laid) => ({
      parts: placedShape(laid),
      fill: sidesOf(desk, laid.piece)?.[0].fill,
    })),
  ];
}

function painting(desk) {
  const size = sizeOf(desk.tables.board);
  return [
    paintingBoard(desk, {
      label: "The board",
      size,
      panel: { patches: [{ parts: rectangle(size), style: "blank" }, ...boardPatches(desk)] },
      brush: chosenBrush(desk, BRUSHES),
      read: (tables) => tables.board,
      write: (tables, drawing) => (tables.board = drawing),
    }),
    faultNote(desk.faultAt("board")),
    h("div.row.centred", null, brushes(desk, BRUSHES)),
    advice("Pick a brush, then tap or drag. Painting over the same mark rubs it out."),
  ];
}

function laying(desk) {
  const { board, labels, placements: laid = [] } = desk.tables;
  const bothSides = (name) => sidesOf(desk, name)?.flatMap((patch) => [patch, patch]);

  function item({ title, caption }) {
    const used = laid.filter(({ piece }) => piece === title).length;
    const note = caption === "× 1" ? "" : caption;
    return {
      ...holdable(desk, title, bothSides(title)),
      note,
      isSpent: used === Number(/\d+$/.exec(caption)?.[0]),
    };
  }

  function onLift(lifted) {
    const sides = bothSides(lifted.piece);
    desk.change((tables) => tables.placements.splice(laid.indexOf(lifted), 1));
    if (sides) hold(desk, lifted.piece, sides, placedShape(lifted));
  }

  const clear = () => setting(desk, "placements")(null);
  return [
    layingBoard(desk, {
      label: "The board",
      size: sizeOf(board),
      // Only the library knows which squares of a calendar the date leaves open.
      panel: (labels && desk.view?.scene.panels[0]) || { patches: boardPatches(desk) },
      laid,
      onLay: (piece) => desk.changeIfLegal((tables) => addPlacement(tables, piece)),
      onLift,
    }),
    handControls(desk, button("Take all off", clear, { icon: "bin", disabled: !laid.length })),
    tray("Pieces", (desk.view?.pieces ?? []).map(item)),
    advice("Pick a piece, then tap the board. Tap a laid piece to lift it."),
  ];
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
  return ["Can it be covered?", "Lay the pieces yourself, or ask for a hint or a solution."];
}

function play(desk, move) {
  desk.choose({ tool: "lay" });
  desk.change((tables) => addPlacement(tables, move));
}

export const tilingEditor = {
  stage,
  setup,
  questions,
  prompt,
  play,
  listsSolutions: true,
  forBareDrawings: { pieces: "pentominoes" },
  example: () => ({ tables: { board: "6x10", pieces: "pentominoes" } }),
  blank: () => ({ tables: { board: "4x4", pieces: { piece: { shape: "##\n", count: "any" } } } }),
};
