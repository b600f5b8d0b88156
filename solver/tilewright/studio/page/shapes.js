// Shapes and drawings as files have them. A shape is a list of parts, `[row, column, quarters]`,
// where a square's north, east, south and west quarters are the bits 1, 2, 4 and 8. `grids.js` has
// what differs on other grids.

import { byText } from "./memo.js";

export const WHOLE = 15;
export const BLANK = ".";
const HALVES = { NW: 9, NE: 3, SW: 12, SE: 6 };
const QUARTERS_OF_MARK = { "#": WHOLE, "?": WHOLE, "◤": 9, "◥": 3, "◣": 12, "◢": 6 };
for (const triangle of "^v") QUARTERS_OF_MARK[triangle] = WHOLE;

export const placeOf = (part) => part.slice(0, -1);
export const keyOf = (part) => String(placeOf(part));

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
    ...cells.map((place) => [...place, WHOLE]),
    ...halves.map(([row, column, corner]) => [row, column, HALVES[corner]]),
  ];
}

export function placement(piece, shape) {
  const cornerOf = (quarters) => Object.keys(HALVES).find((corner) => HALVES[corner] === quarters);
  const cells = shape.filter((part) => part.at(-1) === WHOLE).map(placeOf);
  const halves = shape
    .filter((part) => part.at(-1) !== WHOLE)
    .map(([row, column, quarters]) => [row, column, cornerOf(quarters)]);
  return halves.length ? { piece, cells, halves } : { piece, cells };
}

/** The least of each coordinate, and then the greatest. */
export function boxRound(points, axes = 2) {
  const extremes = (pick) =>
    Array.from({ length: axes }, (_, axis) =>
      points.reduce((most, point) => pick(most, point[axis]), points[0]?.[axis] ?? 0),
    );
  return [...extremes(Math.min), ...extremes(Math.max)];
}

/** Its first place, and the one just past its last: top, left, bottom and right if it is flat. */
export function boundsOf(shape, axes = 2) {
  return boxRound(shape, axes).map((edge, side) => (side < axes ? edge : edge + 1));
}

export function covers(shape, part) {
  return shape.some((own) => own.at(-1) & part.at(-1) && keyOf(own) === keyOf(part));
}

/** The part nearest the middle, a whole cell if there is one. */
export function middleOf(shape) {
  const axes = shape[0].length - 1;
  const box = boxRound(shape, axes);
  const distance = (part) =>
    Math.hypot(...placeOf(part).map((at, axis) => 2 * at - box[axis] - box[axes + axis])) +
    (part.at(-1) < WHOLE ? 1e6 : 0);
  return shape.reduce((best, part) => (distance(part) < distance(best) ? part : best));
}

export function moved(shape, ...offset) {
  return shape.map((part) => part.map((at, axis) => at + (offset[axis] ?? 0)));
}
