// Drawing one's own pieces, and the brushes that boards and pieces share.

import { h } from "../dom.js";
import { boundsOf, rectangle, shapeOf, sizeOf } from "../shapes.js";
import { chosenKey, freeName, renamed } from "../tables.js";
import { paintingBoard, strokeSize } from "./board.js";
import { button, faultNote, iconButton, segments, textInput } from "./controls.js";
import { sidesOf, tray } from "./laying.js";
import { shapeSvg } from "./panel.js";

const LEAST_SIZE = 6;
const MOST_SIZE = 100;
const BRUSHES = {
  "#": "Square",
  "?": "Square that may stay empty",
  "◤": "Top left half",
  "◥": "Top right half",
  "◣": "Bottom left half",
  "◢": "Bottom right half",
};
export const SOLID_BRUSHES = "#◤◥◣◢";

export function chosenBrush(desk, marks) {
  return [...marks].includes(desk.choices.brush) ? desk.choices.brush : "#";
}

export function brushes(desk, marks) {
  const sample = (mark) =>
    shapeSvg({ parts: shapeOf(mark), style: mark === "?" ? "optional" : "sample" });
  const options = [...marks].map((mark) => [mark, sample(mark), BRUSHES[mark]]);
  return segments("Brush", options, chosenBrush(desk, marks), (brush) => desk.choose({ brush }));
}

/**
 * Edits the table of pieces at `key`. An entry's drawing is `drawingIn(entry)`, and
 * `entryWith(drawing, entry)` puts one there. `onRename` gets no new name when a piece is deleted.
 * `noteOn(entry)` goes under a piece in the tray.
 */
export function workshop(desk, { key, noun, drawingIn, entryWith, ...hooks }) {
  const { onRename, onRedraw, noteOn, details } = hooks;
  const pieces = desk.tables[key];
  const name = chosenKey(pieces, desk.choices.piece);
  const patchOf = (each) => ({
    parts: shapeOf(drawingIn(pieces[each])),
    fill: sidesOf(desk, each)?.[0].fill,
  });
  const size = strokeSize() ?? roomFor(drawingIn(pieces[name]));

  function add() {
    const piece = freeName(pieces, noun);
    desk.choose({ piece });
    desk.change((tables) => (tables[key][piece] = entryWith("#\n")));
  }

  function rename(wanted) {
    const piece = wanted === name ? name : freeName(pieces, wanted || noun);
    desk.choose({ piece });
    desk.change((tables) => {
      tables[key] = renamed(tables[key], name, piece);
      onRename(tables, name, piece);
    });
  }

  function remove(tables) {
    delete tables[key][name];
    onRename(tables, name, null);
  }

  const item = (piece) => ({
    name: piece,
    patch: patchOf(piece),
    note: noteOn?.(pieces[piece]),
    isChosen: piece === name,
    onPick: () => desk.choose({ piece }),
  });
  return [
    tray(`The ${noun}s`, Object.keys(pieces).map(item)),
    h(
      "div.workshop",
      null,
      paintingBoard(desk, {
        label: `The shape of ${name}`,
        size,
        panel: { patches: [{ parts: rectangle(size), style: "blank" }, patchOf(name)] },
        brush: chosenBrush(desk, SOLID_BRUSHES),
        read: (tables) => drawingIn(tables[key][name]),
        write: (tables, drawing) => {
          tables[key][name] = entryWith(drawing, tables[key][name]);
          onRedraw?.(tables, name);
        },
      }),
      h(
        "div.stack",
        null,
        brushes(desk, SOLID_BRUSHES),
        h(
          "div.row.unbroken",
          null,
          textInput(`Name of the ${noun}`, name, rename),
          iconButton(`Delete this ${noun}`, "bin", () => desk.change(remove), {
            disabled: Object.keys(pieces).length < 2,
          }),
        ),
        details?.(name),
        button(`Add a ${noun}`, add, { icon: "plus" }),
      ),
    ),
    faultNote(desk.faultAt(key)),
  ];
}

/** There is always a free row and column to draw on. */
function roomFor(drawing) {
  const ends = boundsOf(shapeOf(drawing)).slice(2);
  return sizeOf(drawing).map((length, axis) =>
    Math.max(length, LEAST_SIZE, Math.min(ends[axis] + 1, MOST_SIZE)),
  );
}

/** Follow a renamed card or piece in the placements; with no new name, take its placements off. */
export function renameInPlacements(tables, key, from, to) {
  if (!tables.placements) return;
  tables.placements = tables.placements
    .map((laid) => (laid[key] === from ? { ...laid, [key]: to } : laid))
    .filter((laid) => laid[key] !== null);
}
