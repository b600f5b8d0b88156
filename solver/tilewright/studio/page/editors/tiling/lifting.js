// A laid piece comes off when the board goes from under it, or its shape or set is changed.
// It is not lost: it waits in the aside, and goes back once all is as it was.

import { counted } from "../../core/messages.js";
import { h } from "../../core/view.js";
import { gridOf } from "../../grids.js";
import { keyOf, placedShape } from "../../shapes.js";
import { put } from "../../tables.js";
import { button } from "../../views/controls.js";

/** @import { Desk } from "../../core/desk.js" */
/** @import { Tables } from "../../core/editor.js" */
/** @typedef {(tables: Tables, aside: Tables) => unknown} Alter */
/** @typedef {{ placement: Tables, design: string | undefined }} Lifted */

/** @type {(tables: Tables, drawing: string) => number[][]} */
const cellsOf = (tables, drawing) => gridOf(tables)?.shapeOf(drawing);

/**
 * What a piece is, as far as its placements depend on it: its set, or else its cells.
 * @param {Tables} tables
 * @param {string} name
 */
function designOf(tables, name) {
  const { pieces } = tables;
  if (typeof pieces === "string") return pieces;
  return Object.hasOwn(pieces, name) ? String(cellsOf(tables, pieces[name].shape)) : "";
}

/**
 * The same change, after which every piece that can lie where it was laid does so.
 * @param {Alter} alter
 * @returns {Alter}
 */
export function keepingPieces(alter) {
  return (tables, aside) => {
    /** @type {Lifted[]} */
    const laid = (tables.placements ?? []).map((/** @type {Tables} */ placement) => ({
      placement,
      design: designOf(tables, placement.piece),
    }));
    alter(tables, aside);
    const board = cellsOf(tables, tables.board);
    const ground = new Map(board.map((part) => [keyOf(part), part[part.length - 1]]));
    const free = new Map(ground);

    /** @type {(lifted: Lifted, room: Map<string, number>) => boolean} */
    function lay({ placement, design }, room) {
      /** @type {[string, number][]} */
      const cells = placedShape(placement).map((/** @type {any} */ it) => [keyOf(it), it.at(-1)]);
      const fits = cells.every(([cell, mask]) => !(mask & ~(room.get(cell) ?? 0)));
      if (!fits || design !== designOf(tables, placement.piece)) return false;
      for (const [cell, mask] of cells) free.set(cell, (free.get(cell) ?? 0) & ~mask);
      return true;
    }

    /** @type {Lifted[]} */
    const waiting = aside.lifted ?? [];
    const staying = laid.filter((it) => lay(it, ground));
    const down = [...staying, ...waiting.filter((it) => lay(it, free))];
    const up = [...waiting, ...laid].filter((it) => !down.includes(it));
    put(tables, "placements", down.length ? down.map(({ placement }) => placement) : null);
    put(aside, "lifted", up.length ? up : null);
  };
}

/** @param {Desk} desk */
export function liftedNote(desk) {
  const { length } = desk.aside.lifted ?? [];
  const [verb, they] = length === 1 ? ["is", "It goes"] : ["are", "They go"];
  const forget = () => desk.change((_, aside) => delete aside.lifted);
  return (
    length > 0 &&
    h(
      "div.row.spread.notice",
      null,
      h(
        "p",
        null,
        `${counted(length, "laid piece")} ${verb} set aside. `,
        `${they} back when the board and the pieces are as they were.`,
      ),
      button(length === 1 ? "Forget it" : "Forget them", forget, { class: "quiet" }),
    )
  );
}
