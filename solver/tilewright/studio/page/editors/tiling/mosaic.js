// A mosaic's palette, and painting its cells with it.

import { colourInput, textInput } from "../../core/fields.js";
import { h } from "../../core/view.js";
import { gridOf } from "../../grids.js";
import { BLANK } from "../../shapes.js";
import { put } from "../../tables.js";
import { button, inlineField, segments } from "../../views/controls.js";
import { tintOf } from "./looks.js";

/** @import { Desk } from "../../core/desk.js" */
/** @import { Tables } from "../../core/editor.js" */

const LETTERS = [..."abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const FIRST_PAINT = "#808080";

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

/** @type {(desk: Desk, letter: string) => string | undefined} */
const paintOf = (desk, letter) => desk.tables.palette?.[letter]?.paint ?? tintOf(desk, letter);

/** @param {Desk} desk */
export function colourBrushes(desk) {
  const options = onOffer(desk.tables).map((letter) => {
    const fill = paintOf(desk, letter) ?? "none";
    const name = colourName(desk.tables, letter);
    return [letter, h("i.colour", { style: `background: ${fill}` }), name];
  });
  /** @param {string} colour */
  const choose = (colour) => desk.choose({ colour });
  return h("div.colours", null, segments("Colour", options, chosenColour(desk), choose));
}

/**
 * The name and paint of the chosen colour, and the ways to add or remove one.
 * @param {Desk} desk
 */
export function paletteFields(desk) {
  const { tables } = desk;
  const letter = chosenColour(desk);
  const free = LETTERS.find((it) => !onOffer(tables).includes(it));
  const isUsed = lettersOf(tables).includes(letter);

  /** @type {(key: string, of?: string) => (text: string) => void} */
  const set = (key, of = letter) => (text) =>
    desk.change((it) => put(((it.palette ??= {})[of] ??= {}), key, text));

  function add() {
    desk.choose({ colour: free });
    set("paint", free)(FIRST_PAINT);
  }

  const remove = () => desk.change((it) => delete it.palette?.[letter]);
  const name = tables.palette?.[letter]?.name ?? "";
  const paint = paintOf(desk, letter) ?? FIRST_PAINT;
  return h(
    "div.row.centred.palette",
    null,
    inlineField("Name", textInput("Name of the colour", name, set("name"), { maxlength: 60 })),
    inlineField("Paint", colourInput("Paint of the colour", paint, set("paint"))),
    button("Add a colour", add, { icon: "plus", disabled: !free }),
    !isUsed && button("Remove this colour", remove, { icon: "bin" }),
  );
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
