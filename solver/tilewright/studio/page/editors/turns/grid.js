// A board whose places are buttons, so that the mouse, a finger and the keyboard all point alike.

import { drawNow, h } from "../../core/view.js";

/** @import { Child, Props } from "../../core/view.js" */

/** @typedef {[number, number]} Place */

/**
 * @typedef {object} Cell
 * @property {Place} at
 * @property {string} label
 * @property {() => unknown} onPress
 * @property {Child} [content]
 * @property {number} [span] The rows and columns that it covers.
 * @property {Props} [props]
 */

/** @param {Place | number[]} place */
export const placeInWords = ([row, column]) => `Row ${row}, column ${column}`;

/**
 * What a tap leads to may lie off the screen, above all on a phone.
 * @param {string} selector
 */
export function bringIntoView(selector) {
  drawNow();
  document.querySelector(selector)?.scrollIntoView({ block: "nearest" });
}

/**
 * The whole numbers from `first` to `last`.
 * @param {number} first
 * @param {number} last
 */
export function range(first, last) {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/**
 * The free places that share an edge with one of these.
 * @param {Place[]} places
 * @returns {Place[]}
 */
export function placesAround(places) {
  /** @type {Place[]} */
  const near = places.flatMap(([row, column]) => [
    [row - 1, column],
    [row, column - 1],
    [row, column + 1],
    [row + 1, column],
  ]);
  const free = new Map(near.map((place) => [`${place}`, place]));
  for (const place of places) free.delete(`${place}`);
  return places.length ? [...free.values()] : [[0, 0]];
}

/**
 * @param {string} label
 * @param {Cell[]} cells
 * @param {object} looks
 * @param {string} looks.name Its class in the style sheet.
 * @param {(line: number) => string} looks.track The width of a column, by its number.
 * @param {boolean} [looks.hasRulers]
 */
export function grid(label, cells, { name, track, hasRulers }) {
  const [rows, columns] = [0, 1].map((axis) =>
    range(
      Math.min(...cells.map(({ at }) => at[axis])),
      Math.max(...cells.map(({ at, span = 1 }) => at[axis] + span - 1)),
    ),
  );
  /** @type {(row: number, column: number, span?: number) => string} */
  const area = (row, column, span = 1) =>
    `grid-area: ${row - rows[0] + 2} / ${column - columns[0] + 2} / span ${span} / span ${span}`;
  /** @type {(number: number, style: string) => Child} */
  const ruler = (number, style) => h("small", { style, "aria-hidden": true }, String(number));
  /** @param {Cell} cell */
  const place = ({ at, span, label: spoken, onPress, content, props }) =>
    h(
      "button",
      {
        ...props,
        key: `${at}`,
        style: `${area(...at, span)}; ${props?.style ?? ""}`,
        "aria-label": spoken,
        repeats: true,
        onclick: onPress,
      },
      content,
    );
  const inReadingOrder = cells.toSorted((a, b) => a.at[0] - b.at[0] || a.at[1] - b.at[1]);
  const style = `grid-template-columns: auto ${columns.map(track).join(" ")}`;
  return h(
    "div.table-frame",
    null,
    h(
      "div.table-board",
      { class: name, style, role: "group", "aria-label": label },
      hasRulers && rows.map((row) => ruler(row, area(row, columns[0] - 1))),
      hasRulers && columns.map((column) => ruler(column, area(rows[0] - 1, column))),
      inReadingOrder.map(place),
    ),
  );
}
