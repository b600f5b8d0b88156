// Drawing one's own pieces, and the brushes that boards and pieces share.

import { chartOf, pointedShape } from "../charts.js";
import { textInput } from "../core/fields.js";
import { h } from "../core/view.js";
import { SQUARES } from "../grids.js";
import { boundsOf } from "../shapes.js";
import { chosenKey, freeName, renamed } from "../tables.js";
import { paintingBoard, paper, strokeSize } from "./board.js";
import { button, faultNote, iconButton, segments, sentenceCase } from "./controls.js";
import { sidesOf, tray } from "./laying.js";
import { shapeSvg } from "./panel.js";

const LEAST_SIZE = 6;
const LEAST_SOLID_SIZE = 3;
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

export function brushes(desk, marks, grid = SQUARES) {
  const cell = sentenceCase(grid.name.slice(0, -1));
  const sample = (mark) => {
    const parts = grid.shapeOf(mark);
    return shapeSvg({ parts, grid, style: mark === "?" ? "optional" : "sample" });
  };
  const options = [...marks].map((mark) => [
    mark,
    sample(mark),
    BRUSHES[mark].replace("Square", cell),
  ]);
  return segments("Brush", options, chosenBrush(desk, marks), (brush) => desk.choose({ brush }));
}

/**
 * Edits the table of pieces at `key`. An entry's drawing is `drawingIn(entry)`, and
 * `entryWith(drawing, entry)` puts one there. `onRename` gets no new name when a piece is deleted.
 * `noteOn(entry)` goes under a piece in the tray, and `looks(name)` adds to its patch.
 */
export function workshop(desk, { key, noun, drawingIn, entryWith, ...hooks }) {
  const { onRename, around = (alter) => alter, noteOn, details, grid = SQUARES } = hooks;
  const { looks = (each) => ({ fill: sidesOf(desk, each)?.[0].fill }) } = hooks;
  const pieces = desk.tables[key];
  const name = chosenKey(pieces, desk.choices.piece);
  const patchOf = (each) => ({
    parts: pointedShape(grid, drawingIn(pieces[each])),
    ...looks(each),
  });
  const drawing = drawingIn(pieces[name]);
  const chart = chartOf(grid, drawing, strokeSize() ?? roomFor(grid, drawing));
  const marks = grid === SQUARES ? SOLID_BRUSHES : "#";

  function add() {
    const piece = freeName(pieces, noun);
    desk.choose({ piece });
    desk.change(
      (tables) => (tables[key][piece] = entryWith(chartOf(grid, "#").redrawn("", () => "#"))),
    );
  }

  function rename(wanted) {
    const piece = wanted === name ? name : freeName(pieces, wanted || noun);
    desk.choose({ piece });
    desk.change((tables, aside) => {
      tables[key] = renamed(tables[key], name, piece);
      onRename(tables, name, piece, aside);
    });
  }

  function remove(tables) {
    delete tables[key][name];
    onRename(tables, name, null);
  }

  const item = (piece) => ({
    name: piece,
    patch: { ...patchOf(piece), grid },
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
        chart,
        panel: { patches: [...paper(chart, drawing), patchOf(name)] },
        brush: chosenBrush(desk, marks),
        read: (tables) => drawingIn(tables[key][name]),
        write: (tables, drawing) => (tables[key][name] = entryWith(drawing, tables[key][name])),
        around,
      }),
      h(
        "div.stack",
        null,
        marks.length > 1 && brushes(desk, marks),
        h(
          "div.row.unbroken",
          null,
          textInput(`Name of the ${noun}`, name, rename),
          iconButton(`Delete this ${noun}`, "bin", () => desk.change(around(remove)), {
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

/** There is always a free layer, row and column to draw on. */
function roomFor(grid, drawing) {
  const axes = grid.steps.length;
  const ends = boundsOf(grid.shapeOf(drawing), axes).slice(axes);
  const least = (axis) =>
    grid.isSolid ? LEAST_SOLID_SIZE : Math.round(LEAST_SIZE / grid.steps[axis][axis]);
  const spare = (axis) => (grid.pattern[1] || axis === 0 ? 1 : 2);
  return grid
    .sizeOf(drawing)
    .map((length, axis) =>
      Math.max(length, least(axis), Math.min(ends[axis] + spare(axis), MOST_SIZE)),
    );
}

/** Follow a renamed card or piece in the placements; with no new name, take its placements off. */
export function renameInPlacements(tables, key, from, to) {
  if (!tables.placements) return;
  tables.placements = tables.placements
    .map((laid) => (laid[key] === from ? { ...laid, [key]: to } : laid))
    .filter((laid) => laid[key] !== null);
}
