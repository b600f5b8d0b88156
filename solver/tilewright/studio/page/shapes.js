// Shapes and drawings as files have them. A shape is a list of parts, `[row, column, quarters]`,
// where a square's north, east, south and west quarters are the bits 1, 2, 4 and 8.

import { byText } from "./memo.js";

export const WHOLE = 15;
export const BLANK = ".";
const HALVES = { NW: 9, NE: 3, SW: 12, SE: 6 };
const QUARTERS_OF_MARK = { "#": WHOLE, "?": WHOLE, "◤": 9, "◥": 3, "◣": 12, "◢": 6 };

/** The rows of marks of a drawing, or of a size such as "6x10". */
export const marksOf = byText((drawing) => {
  const size = /^(\d+)x(\d+)$/.exec(drawing);
  if (size) return Array.from({ length: size[1] }, () => Array(Number(size[2])).fill("#"));
  return drawing
    .split("\n")
    .filter(Boolean)
    .map((row) => [...row]);
});

export function sizeOf(drawing) {
  const marks = marksOf(drawing);
  return [marks.length, Math.max(0, ...marks.map((row) => row.length))];
}

/** The drawing cut or padded to a size, with `markAt` deciding each square. */
export function redrawn(drawing, [rows, columns], markAt = (mark) => mark ?? BLANK) {
  const marks = marksOf(drawing);
  const line = (row) =>
    Array.from({ length: columns }, (_, column) => markAt(marks[row]?.[column], row, column));
  return Array.from({ length: rows }, (_, row) => `${line(row).join("")}\n`).join("");
}

export const shapeOf = byText((drawing) =>
  partsMarked(drawing, (mark) => mark in QUARTERS_OF_MARK),
);

export const optionalPartOf = byText((drawing) => partsMarked(drawing, (mark) => mark === "?"));

function partsMarked(drawing, only) {
  return marksOf(drawing).flatMap((marks, row) =>
    marks.flatMap((mark, column) => (only(mark) ? [[row, column, QUARTERS_OF_MARK[mark]]] : [])),
  );
}

export function drawingOf(shape) {
  const markOf = (part) =>
    Object.keys(QUARTERS_OF_MARK).find((m) => QUARTERS_OF_MARK[m] === part[2]);
  const marks = new Map(shape.map((part) => [`${part[0]},${part[1]}`, markOf(part)]));
  const [, , rows, columns] = boundsOf(shape);
  return redrawn("", [rows, columns], (_, row, column) => marks.get(`${row},${column}`) ?? BLANK);
}

export function rectangle([rows, columns]) {
  return shapeOf(`${rows}x${columns}`);
}

export function placedShape({ cells = [], halves = [] }) {
  return [
    ...cells.map(([row, column]) => [row, column, WHOLE]),
    ...halves.map(([row, column, corner]) => [row, column, HALVES[corner]]),
  ];
}

export function placement(piece, shape) {
  const cornerOf = (quarters) => Object.keys(HALVES).find((corner) => HALVES[corner] === quarters);
  const cells = shape.filter((part) => part[2] === WHOLE).map(([row, column]) => [row, column]);
  const halves = shape
    .filter((part) => part[2] !== WHOLE)
    .map(([row, column, quarters]) => [row, column, cornerOf(quarters)]);
  return halves.length ? { piece, cells, halves } : { piece, cells };
}

/** Top, left, bottom and right; the last two lie just outside the shape. */
export function boundsOf(shape) {
  if (!shape.length) return [0, 0, 1, 1];
  const extreme = (pick, axis) => shape.map((part) => part[axis]).reduce((a, b) => pick(a, b));
  return [
    extreme(Math.min, 0),
    extreme(Math.min, 1),
    extreme(Math.max, 0) + 1,
    extreme(Math.max, 1) + 1,
  ];
}

/** A part's corners, clockwise. */
export function polygonOf([row, column, quarters]) {
  return ["NW", "NE", "SE", "SW"]
    .filter((corner) => quarters & HALVES[corner])
    .map(([y, x]) => [row + (y === "N" ? -0.5 : 0.5), column + (x === "W" ? -0.5 : 0.5)]);
}

export function covers(shape, [row, column, quarters]) {
  return shape.some((part) => part[0] === row && part[1] === column && part[2] & quarters);
}

/** The part nearest the middle, a whole square if there is one. */
export function middleOf(shape) {
  const [top, left, bottom, right] = boundsOf(shape);
  const distance = ([row, column, quarters]) =>
    Math.hypot(2 * row + 1 - top - bottom, 2 * column + 1 - left - right) +
    (quarters === WHOLE ? 0 : 1e6);
  return shape.reduce((best, part) => (distance(part) < distance(best) ? part : best));
}

export function moved(shape, down, across) {
  return shape.map(([row, column, quarters]) => [row + down, column + across, quarters]);
}

export function turned(shape) {
  return shape.map(([row, column, q]) => [column, 0 - row, ((q << 1) | (q >> 3)) & WHOLE]);
}

export function mirrored(shape) {
  return shape.map(([row, column, q]) => [
    row,
    0 - column,
    (q & 5) | ((q & 2) << 2) | ((q & 8) >> 2),
  ]);
}
