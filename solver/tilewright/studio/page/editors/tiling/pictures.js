// A mosaic from a picture. Pixel art is taken as it is; any other needs a size and colours.

import { checkbox, stepper } from "../../core/fields.js";
import { sendPicture, stemOf } from "../../core/pictures.js";
import { h } from "../../core/view.js";
import { advice, button, faultNote, inlineField } from "../../views/controls.js";
import { openSheet, sheet } from "../../views/sheet.js";

/** @import { Desk } from "../../core/desk.js" */
/** @import { Tables } from "../../core/editor.js" */

const USUAL_SIDE = 48;
const LONGEST_SIDE = 200;
const MOST_COLOURS = 52;

/** The picture that waits for its choices. Sizes are rows and columns. */
const waiting = { file: new File([], ""), shape: [1, 1], size: [1, 1], colours: 6, keepsShape: true };

/** @type {(axis: number, length: number) => number[]} */
function inProportion(axis, length) {
  const { shape } = waiting;
  const scale = Math.min(length / shape[axis], LONGEST_SIDE / Math.max(...shape));
  return shape.map((side) => Math.max(1, Math.round(side * scale)));
}

/**
 * @param {Desk} desk
 * @param {File} file
 * @param {Tables} [choices]
 * @param {() => void} [onMade]
 */
export function openMosaic(desk, file, choices = {}, onMade) {
  return desk.attempt(async (signal) => {
    const { mosaic, shape } = await sendPicture("mosaic", file, choices, signal);
    if (mosaic) {
      onMade?.();
      const work = { tables: mosaic.tables };
      desk.open(desk.documents.create({ game: mosaic.game, name: stemOf(file), work }));
      return desk.choose({ tool: "board" });
    }
    Object.assign(waiting, { file, shape, keepsShape: true });
    const longest = Math.max(...shape);
    waiting.size = inProportion(shape.indexOf(longest), Math.min(longest, USUAL_SIDE));
    openSheet("mosaic");
  });
}

/** @param {Desk} desk */
export function mosaicSheet(desk) {
  /** @type {(label: string, value: number, most: number, set: (to: number) => unknown) => any} */
  function number(label, value, most, set) {
    /** @param {any} to */
    const checked = (to) =>
      Number.isInteger(to) && to >= 1 && to <= most
        ? (desk.choose({}), set(to))
        : desk.refuse(`Give a whole number from 1 to ${most}.`);
    return inlineField(label, stepper(`${label} of the mosaic`, value, checked, { least: 1, most }));
  }

  /** @type {(label: string, axis: number) => any} */
  const side = (label, axis) =>
    number(label, waiting.size[axis], LONGEST_SIDE, (length) => {
      if (waiting.keepsShape) waiting.size = inProportion(axis, length);
      else waiting.size[axis] = length;
    });

  /** @param {boolean} keepsShape */
  function setKeepsShape(keepsShape) {
    waiting.keepsShape = keepsShape;
    if (keepsShape) waiting.size = inProportion(0, waiting.size[0]);
  }

  /** @param {() => void} close */
  const make = (close) =>
    openMosaic(desk, waiting.file, { size: waiting.size.join("x"), colours: waiting.colours }, close);
  return sheet("mosaic", "A mosaic from a picture", (/** @type {() => void} */ close) =>
    h(
      "div.stack.form",
      null,
      advice(`“${waiting.file.name}” is too detailed to build as it is.`),
      side("Rows", 0),
      side("Columns", 1),
      checkbox("Keep the picture’s shape", waiting.keepsShape, setKeepsShape),
      number("Colours", waiting.colours, MOST_COLOURS, (colours) => (waiting.colours = colours)),
      faultNote(desk.fault),
      button("Make the mosaic", () => make(close), { class: "primary" }),
    ),
  );
}
