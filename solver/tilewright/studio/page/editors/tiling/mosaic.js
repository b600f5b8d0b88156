// A mosaic's colours, and painting its cells with them.

import { h } from "../../core/view.js";
import { gridOf } from "../../grids.js";
import { BLANK } from "../../shapes.js";
import { segments } from "../../views/controls.js";
import { tintOf } from "./looks.js";

/** @import { Desk } from "../../core/desk.js" */
/** @import { Tables } from "../../core/editor.js" */

/**
 * The colours that the board has.
 * @param {Tables} tables
 * @returns {string[]}
 */
export const lettersOf = ({ colours = "" }) => [...new Set(colours.match(/[^.\s]/gu) ?? [])].sort();

/** @type {(tables: Tables, letter: string) => string} */
export const colourName = ({ palette }, letter) => palette?.[letter]?.name ?? letter;

/** @param {Tables} tables */
const onOffer = (tables) => [...new Set([...Object.keys(tables.palette ?? {}), ...lettersOf(tables)])];

/** @param {Desk} desk */
export function chosenColour({ tables, choices }) {
  const letters = onOffer(tables);
  return letters.includes(choices.colour) ? choices.colour : (letters[0] ?? "a");
}

/** @param {Desk} desk */
export function colourBrushes(desk) {
  const options = onOffer(desk.tables).map((letter) => {
    const fill = desk.tables.palette?.[letter]?.paint ?? tintOf(desk, letter) ?? "none";
    const name = colourName(desk.tables, letter);
    return [letter, h("i.colour", { style: `background: ${fill}` }), name];
  });
  /** @param {string} colour */
  const choose = (colour) => desk.choose({ colour });
  return h("div.colours", null, segments("Colour", options, chosenColour(desk), choose));
}

/**
 * The board that has a cell wherever `colours` has a letter.
 * @param {Tables} tables
 * @param {any} chart
 */
export function boardUnderColours(tables, chart) {
  /** @type {(mark: string | undefined, place: number[]) => string} */
  function markAt(mark, place) {
    if (!/[^.\s]/.test(gridOf(tables)?.markAt(tables.colours, place) ?? BLANK)) return BLANK;
    return mark?.trim() && mark !== BLANK ? mark : "#";
  }
  return chart.redrawn(tables.board, markAt);
}
