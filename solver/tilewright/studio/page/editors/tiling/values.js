// What each cell earns when it is covered. The file has a word for every cell, row by row.

import { chartOf } from "../../charts.js";
import { textInput } from "../../core/fields.js";
import { gridOf } from "../../grids.js";
import { keyOf, placeOf } from "../../shapes.js";
import { put } from "../../tables.js";
import { board, paper } from "../../views/board.js";
import { advice, faultNote, inlineField } from "../../views/controls.js";
import { amountIn } from "./amounts.js";

/** @import { Desk } from "../../core/desk.js" */
/** @import { Tables } from "../../core/editor.js" */
/** @typedef {Map<string, string>} Values The word for each cell that has a value, by its place. */

const NOTHING = ".";

/** @type {(tables: Tables) => number[][]} */
const cellsOf = (tables) => gridOf(tables)?.shapeOf(tables.board);

/**
 * The place of each word, by layer and row. Hexagons stand in every other column.
 * @param {Tables} tables
 */
function placesOf(tables) {
  /** @type {number[]} */
  const size = gridOf(tables)?.sizeOf(tables.board) ?? [];
  const [layers, rows, columns] = [1, ...size].slice(-3);
  const [top, left] = cellsOf(tables)[0] ?? [0, 0];
  /** @param {number} length */
  const upTo = (length) => [...Array(length).keys()];
  /** @type {(row: number, column: number) => boolean} */
  const hasWord = (row, column) => tables.grid !== "hexagons" || !((top + left + row + column) % 2);
  return upTo(layers).map((layer) =>
    upTo(rows).map((row) =>
      upTo(columns)
        .filter((column) => hasWord(row, column))
        .map((column) => String([layer, row, column].slice(-size.length))),
    ),
  );
}

/** @param {Tables} tables */
export function valuesOf(tables) {
  /** @type {Values} */
  const values = new Map();
  if (!tables.values) return values;
  const places = placesOf(tables);
  for (const [layer, lines] of tables.values.trim().split(/\n\s*\n/).entries()) {
    for (const [row, line] of lines.split("\n").entries()) {
      for (const [index, word] of line.trim().split(/\s+/).entries()) {
        const place = places[layer]?.[row]?.[index];
        if (place && word !== NOTHING) values.set(place, word);
      }
    }
  }
  return values;
}

/**
 * Write the values of the cells that the board has.
 * @param {Tables} tables
 * @param {Values} values
 */
export function setValues(tables, values) {
  const cells = new Set(cellsOf(tables).map(keyOf));
  const kept = new Map([...values].filter(([place]) => cells.has(place)));
  /** @param {string[]} places */
  const line = (places) => `${places.map((at) => kept.get(at) ?? NOTHING).join(" ") || NOTHING}\n`;
  const layers = placesOf(tables).map((rows) => rows.map(line).join(""));
  put(tables, "values", kept.size ? layers.join("\n") : null);
}

/**
 * The values, to be written on the board.
 * @param {Tables} tables
 */
export function valueMarks(tables) {
  const chart = chartOf(gridOf(tables), tables.board);
  return [...valuesOf(tables)].map(([place, text]) => ({
    at: chart.centreOf(place.split(",").map(Number)),
    text,
    size: Math.min(0.4, 1.3 / text.length),
    ink: "#22262e",
  }));
}

/** The word that the present stroke writes. */
let stroke = { word: NOTHING };

/**
 * @param {Desk} desk
 * @param {Tables[]} patches The board as it stands.
 */
export function valuesStage(desk, patches) {
  const chart = chartOf(gridOf(desk.tables), desk.tables.board);
  const brush = () => String(desk.choices.cellValue ?? 1);
  /** @param {number[]} place */
  const wordAt = (place) => valuesOf(desk.tables).get(String(place)) ?? NOTHING;

  /** @param {string} text */
  function setBrush(text) {
    const cellValue = amountIn(text);
    if (/^-?\d{1,9}(\.\d{1,6})?$/.test(String(cellValue))) desk.choose({ cellValue });
    else desk.refuse("Give a number such as 3, -1 or 0.25.");
  }

  /** @param {number[]} place */
  function paint(place) {
    const own = stroke;
    /** @param {Tables} tables */
    function write(tables) {
      const values = valuesOf(tables);
      if (own.word === NOTHING) values.delete(String(place));
      else values.set(String(place), own.word);
      setValues(tables, values);
    }
    desk.inTurn(() => wordAt(place) !== own.word && desk.change(write, own));
  }

  /** @param {number[]} part */
  function onStart(part) {
    const [own, place] = [(stroke = { word: NOTHING }), placeOf(part)];
    // A press on the board does not take the focus from the field until after this.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    desk.inTurn(() => (own.word = [wordAt(place), "0"].includes(brush()) ? NOTHING : brush()));
    paint(place);
  }

  /** @type {any} */
  const settings = {
    label: "The cells’ values",
    chart,
    panel: {
      patches: [...paper(chart, desk.tables.board), ...patches],
      marks: valueMarks(desk.tables),
    },
    describe: (/** @type {number[]} */ at) => `worth ${wordAt(at) === NOTHING ? 0 : wordAt(at)}`,
    onStart,
    onDrag: paint,
  };
  return [
    board(settings),
    faultNote(desk.faultAt("values")),
    inlineField("Value to paint", textInput("Value to paint", brush(), setBrush, { class: "amount" })),
    advice("Tap or drag over the cells that earn this when covered. Tap again to rub it out."),
  ];
}
