// The grids, as the library describes them. A part is a place and then a mask, and a solid's place
// begins with its layer. Its drawing is flat ones, from the bottom up, with blank lines between.

import { json } from "./api.js";
import { byText } from "./memo.js";
import { BLANK, WHOLE, marksOf, optionalPartOf, redrawn, shapeOf, sizeOf } from "./shapes.js";

const layersOf = byText((drawing) => drawing.split(/\n\n+/));

export const dot = (one, other) => one.reduce((sum, each, axis) => sum + each * other[axis], 0);

export const meanOf = (points) =>
  points[0].map((_, axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

class Grid {
  /**
   * `corners` are those of each mask at the origin, and `steps` lead along each axis. `pattern` has
   * the masks of two places in a row, which repeat as on a chequerboard: null is out of step.
   */
  constructor(description) {
    Object.assign(this, description);
    this.isSolid = this.steps.length === 3;
    this.isPlain = this.pattern[1] === WHOLE;
    this.isRound = this.corners[WHOLE].length > 6;
    this.shapeOf = this.isSolid ? inLayers(shapeOf) : shapeOf;
    this.optionalPartOf = this.isSolid ? inLayers(optionalPartOf) : optionalPartOf;
  }

  pointOf(place) {
    return [0, 1].map((way) => this.steps.reduce((sum, by, at) => sum + by[way] * place[at], 0));
  }

  polygon(part, [down, across] = this.pointOf(part)) {
    return this.corners[part.at(-1)].map(([y, x]) => [down + y, across + x]);
  }

  /** The shape after one of the `moves`, somewhere near the origin. */
  after(move, shape) {
    const { matrix, masks, shifts } = this.moves[move];
    return shape.map((part) => [
      ...matrix.map((row, axis) => Math.floor(dot(row, part) + (shifts[part.at(-1)]?.[axis] ?? 0))),
      masks[part.at(-1)],
    ]);
  }

  sizeOf(drawing) {
    if (!this.isSolid) return sizeOf(drawing);
    const sizes = layersOf(drawing).map(sizeOf);
    return [sizes.length, ...[0, 1].map((axis) => Math.max(...sizes.map((size) => size[axis])))];
  }

  markAt(drawing, place) {
    const [row, column] = this.isSolid ? place.slice(1) : place;
    return marksOf(this.isSolid ? layersOf(drawing)[place[0]] : drawing)[row]?.[column];
  }

  /** The drawing cut or padded to a size, with `markAt(mark, place)` deciding each place. */
  redrawn(drawing, size, markAt) {
    const flat = (old, ...layer) =>
      redrawn(old, size.slice(-2), (mark, ...at) => markAt(mark, [...layer, ...at]) ?? BLANK);
    // A margin that all rows share would be taken off when they are read.
    if (!this.isSolid) return flat(drawing).replace(/^ (?=.*\n$)/, BLANK);
    return Array.from({ length: size[0] }, (_, at) => flat(layersOf(drawing)[at], at)).join("\n");
  }
}

function inLayers(read) {
  return byText((drawing) =>
    layersOf(drawing).flatMap((flat, layer) => read(flat).map((part) => [layer, ...part])),
  );
}

export const GRIDS = new Map(
  Object.entries(await json("grids")).map(([name, description]) => [name, new Grid(description)]),
);
export const SQUARES = GRIDS.get("squares");

export const gridOf = (tables) => GRIDS.get(tables.grid) ?? SQUARES;
