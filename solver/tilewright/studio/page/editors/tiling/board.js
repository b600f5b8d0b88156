// Painting the board.

import { chartOf } from "../../charts.js";
import { h } from "../../core/view.js";
import { SQUARES, gridOf } from "../../grids.js";
import { byText } from "../../memo.js";
import { BLANK, keyOf, placedShape } from "../../shapes.js";
import { paintingBoard, paper } from "../../views/board.js";
import { advice, faultNote } from "../../views/controls.js";
import { brushes, chosenBrush } from "../../views/workshop.js";
import { keepingPieces } from "./lifting.js";
import { fillOf, tintOf } from "./looks.js";
import {
  boardUnderColours,
  chosenColour,
  colourBrushes,
  lettersOf,
  paletteFields,
} from "./mosaic.js";
import { setValues, valueMarks, valuesOf } from "./values.js";

export const boardChart = (tables) => chartOf(gridOf(tables), tables.board);

export function boardPatches(desk) {
  const { board, colours, placements = [] } = desk.tables;
  const grid = gridOf(desk.tables);
  const tinted = colours ? partsByColour(JSON.stringify({ grid: grid.name, board, colours })) : [];
  return [
    { parts: grid.shapeOf(board), style: "ground" },
    ...tinted.map(([letter, parts]) => ({ parts, style: "ground", fill: tintOf(desk, letter) })),
    { parts: grid.optionalPartOf(board), style: "optional", fill: colours && "#fff8" },
    ...placements.map((laid) => ({
      parts: placedShape(laid),
      fill: fillOf(desk, laid.piece),
      studs: laid.given,
    })),
  ];
}

const partsByColour = byText((text) => {
  const tables = JSON.parse(text);
  const grid = gridOf(tables);
  const colourOf = (part) => grid.markAt(tables.colours, part);
  return [...Map.groupBy(grid.shapeOf(tables.board), colourOf)].filter(([it]) => it !== BLANK);
});

/** `colours` for a shape that has been redrawn. A new cell takes `fresh`, or any colour. */
export function recoloured(grid, colours, drawing, fresh = BLANK) {
  const cells = new Set(grid.shapeOf(drawing).map(keyOf));
  const kept = (mark, place) =>
    cells.has(String(place)) ? mark?.trim().replace(BLANK, "") || fresh : BLANK;
  return grid.redrawn(colours, grid.sizeOf(drawing), kept);
}

export function setBoard(tables, drawing) {
  const values = valuesOf(tables);
  const fresh = tables.mosaic ? lettersOf(tables)[0] : BLANK;
  tables.board = drawing;
  if (tables.colours) tables.colours = recoloured(gridOf(tables), tables.colours, drawing, fresh);
  if (tables.values) setValues(tables, values);
}

/** In a mosaic, the brush is a colour. */
function inColour(desk, chart) {
  function write(tables, colours) {
    tables.colours = colours;
    setBoard(tables, boardUnderColours(tables, chart));
  }
  return { brush: chosenColour(desk), read: (tables) => tables.colours, write };
}

export function boardStage(desk) {
  const chart = boardChart(desk.tables);
  const { grid } = chart;
  const { mosaic } = desk.tables;
  const marks = grid === SQUARES ? "#?◤◥◣◢" : "#?";
  return [
    paintingBoard(desk, {
      label: "The board",
      chart,
      panel: {
        patches: [...paper(chart, desk.tables.board), ...boardPatches(desk)],
        marks: valueMarks(desk.tables),
      },
      brush: chosenBrush(desk, marks),
      read: (tables) => tables.board,
      write: setBoard,
      around: keepingPieces,
      ...(mosaic && inColour(desk, chart)),
    }),
    faultNote(desk.faultAt("board")),
    h("div.row.centred", null, mosaic ? colourBrushes(desk) : brushes(desk, marks, grid)),
    mosaic && paletteFields(desk),
    advice("Pick a brush, then tap or drag. Painting over the same mark rubs it out."),
    grid.isSolid && advice("Each layer is seen from above, and layer 0 is at the bottom."),
  ];
}
