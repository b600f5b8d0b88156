// Changing the grid. Each keeps its own drawing, to come back to.

import { gridOf, SQUARES } from "../../grids.js";
import { put } from "../../tables.js";

/** `aside.grids` has the tables and the aside that were left on each other grid. */
export function useGrid(desk, grid) {
  const { grids = {}, ...aside } = desk.aside;
  const { [grid.name]: waiting, ...others } = grids;
  const next = waiting ?? { tables: firstOn(grid, desk.tables) };
  const tables = { ...next.tables };
  put(tables, "name", desk.tables.name);
  const from = gridOf(desk.tables).name;
  if (others[from]) keepApart(desk, others[from], from);
  const left = { [from]: { tables: desk.tables, aside } };
  desk.choose({ tool: "board" });
  desk.edit({ tables, aside: { ...next.aside, grids: { ...others, ...left } } });
}

/** The text was edited onto a grid where a drawing was waiting. That one becomes a document. */
function keepApart({ documents, document, game }, work, grid) {
  const name = `${document.name}, on ${grid}`;
  documents.change(documents.draft({ game: game.name, name, work }), {});
}

/** What can be read on the new grid is carried over, as squares are to one layer of cubes. */
function firstOn(grid, tables) {
  const { board, colours, mosaic, palette, values, budget, pieces, count, turn } = tables;
  const from = gridOf(tables);
  const suits = (drawing) =>
    from.isPlain &&
    grid.isPlain &&
    !/[◤◥◣◢]/.test(drawing) &&
    (grid.isSolid || !drawing.includes("\n\n"));
  const piecesSuit =
    typeof pieces === "string"
      ? grid.sets.includes(pieces)
      : Object.values(pieces).every(({ shape }) => suits(shape));
  const carried = {
    grid: grid === SQUARES ? null : grid.name,
    budget,
    ...(suits(board) ? { board, colours, mosaic, palette, values } : { board: grid.firstBoard }),
    ...(piecesSuit ? { pieces, count, turn } : { pieces: firstPieces(grid) }),
  };
  return Object.fromEntries(Object.entries(carried).filter(([, value]) => value != null));
}

export const firstPieces = (grid) => ({ piece: { shape: grid.firstPiece } });
