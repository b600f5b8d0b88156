// Painting the board.

import { h } from "../../dom.js";
import { optionalPartOf, placedShape, rectangle, shapeOf, sizeOf } from "../../shapes.js";
import { paintingBoard } from "../../views/board.js";
import { advice, faultNote } from "../../views/controls.js";
import { sidesOf } from "../../views/laying.js";
import { brushes, chosenBrush } from "../../views/workshop.js";

const BRUSHES = "#?◤◥◣◢";

export function boardPatches(desk) {
  const { board, placements = [] } = desk.tables;
  return [
    { parts: shapeOf(board), style: "ground" },
    { parts: optionalPartOf(board), style: "optional" },
    ...placements.map((laid) => ({
      parts: placedShape(laid),
      fill: sidesOf(desk, laid.piece)?.[0].fill,
      studs: laid.given,
    })),
  ];
}

/** A piece comes off when the board goes from under it. */
export function setBoard(tables, drawing) {
  const ground = new Map(shapeOf(drawing).map(([row, column, it]) => [`${row},${column}`, it]));
  const isBorne = ([row, column, quarters]) => !(quarters & ~ground.get(`${row},${column}`));
  tables.board = drawing;
  tables.placements &&= tables.placements.filter((laid) => placedShape(laid).every(isBorne));
}

export function boardStage(desk) {
  const size = sizeOf(desk.tables.board);
  return [
    paintingBoard(desk, {
      label: "The board",
      size,
      panel: { patches: [{ parts: rectangle(size), style: "blank" }, ...boardPatches(desk)] },
      brush: chosenBrush(desk, BRUSHES),
      read: (tables) => tables.board,
      write: setBoard,
    }),
    faultNote(desk.faultAt("board")),
    h("div.row.centred", null, brushes(desk, BRUSHES)),
    advice("Pick a brush, then tap or drag. Painting over the same mark rubs it out."),
  ];
}
