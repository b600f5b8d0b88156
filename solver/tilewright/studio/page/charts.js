// Where the places of a drawing stand on the page. A solid's layers stand side by side.

import { GRIDS, meanOf } from "./grids.js";
import { byText } from "./memo.js";
import { BLANK, WHOLE, boxRound } from "./shapes.js";

/** Between layers: room for their rulers and titles, as a share of a ruler's height. */
const GAP = [5.5, 3.5];
const WIDTH_FOR_HEIGHT = 1.5;
const NEARBY = [0, -1, 1].flatMap((down) => [0, -1, 1].map((across) => [down, across]));

const parityOf = ([row, column]) => (row + column) & 1;

const charts = byText((key) => {
  const [name, size, phase] = JSON.parse(key);
  return new Chart(GRIDS.get(name), size, phase);
});

/** Hexagons and triangles keep in step with those that the `drawing` has. */
export function chartOf(grid, drawing, size = grid.sizeOf(drawing)) {
  return charts(JSON.stringify([grid.name, size, grid.isPlain ? 0 : phaseOf(grid, drawing)]));
}

/** A drawing's shape for use off its chart, where each triangle must say which way it points. */
export function pointedShape(grid, drawing) {
  const shape = grid.shapeOf(drawing);
  if (grid.isPlain) return shape;
  const chart = chartOf(grid, drawing);
  return shape.map((part) => chart.pointed(part));
}

function phaseOf(grid, drawing) {
  const markOf = (part) => grid.markAt(drawing, part);
  const telling = grid.shapeOf(drawing).find((part) => !grid.pattern[1] || markOf(part) !== "?");
  return telling ? parityOf(telling) ^ (markOf(telling) === "v") : 0;
}

class Chart {
  #phase;
  #parts;
  #span;
  #layersAcross;

  constructor(grid, size, phase) {
    Object.assign(this, { grid, size });
    this.#phase = phase;
    this.layers = grid.isSolid ? size[0] : 1;
    const first = size.map(() => 0);
    const last = size.map((length, axis) => (axis < size.length - 2 ? 0 : length - 1));
    /** Round the first layer. */
    this.box = boxRound([first, last].flatMap((place) => grid.polygon([...place, WHOLE])));
    const [top, left, bottom, right] = this.box;
    const [height, width] = [bottom - top, right - left];
    const across = Math.round(Math.sqrt((WIDTH_FOR_HEIGHT * this.layers * height) / width));
    const down = this.layers * width <= 10 ? 1 : Math.ceil(this.layers / Math.max(across, 1));
    this.#layersAcross = Math.ceil(this.layers / down);
    this.textSize = Math.max(
      grid.isSolid ? 0.32 : 0.24,
      Math.max(down * height, this.#layersAcross * width) / 34,
    );
    this.#span = [height, width].map((length, axis) => length + GAP[axis] * this.textSize);
    this.ends = [
      bottom + (down - 1) * this.#span[0],
      right + (this.#layersAcross - 1) * this.#span[1],
    ];
    /** Draws a part where it shows under the layer above it. */
    this.fromAbove = { polygon: (part) => this.polygon(part, part[0] + 1) };
  }

  /** Where a layer's first place stands. */
  originOf(layer) {
    const slot = [Math.floor(layer / this.#layersAcross), layer % this.#layersAcross];
    return slot.map((count, axis) => count * this.#span[axis]);
  }

  /** All of a place, with the mask that it has here; null if it is out of step. */
  whole(place) {
    const mask = this.grid.isPlain ? WHOLE : this.grid.pattern[parityOf(place) ^ this.#phase];
    return mask && [...place.slice(0, this.size.length), mask];
  }

  /** Drawings and placements do not say which way a triangle points. */
  pointed(part) {
    return (part.at(-1) === WHOLE && this.whole(part)) || part;
  }

  polygon(part, layer = part[0]) {
    if (!this.grid.isSolid) return this.grid.polygon(this.pointed(part));
    const origin = this.originOf(layer);
    const point = this.grid.pointOf(part.with(0, part[0] - layer));
    return this.grid.polygon(part, [origin[0] + point[0], origin[1] + point[1]]);
  }

  centreOf(place) {
    return meanOf(this.polygon([...place, WHOLE]));
  }

  has(place) {
    const isWithin = this.size.every((length, axis) => place[axis] >= 0 && place[axis] < length);
    return isWithin && Boolean(this.whole(place));
  }

  /** Every place, as a shape. */
  get parts() {
    return (this.#parts ??= this.grid.shapeOf(this.redrawn("", () => "#")));
  }

  clamped(place) {
    const within = this.size.map((length, axis) =>
      Math.max(0, Math.min(length - 1, place.at(axis - this.size.length) ?? 0)),
    );
    return this.#around(within)[0] ?? within;
  }

  /** The place whose centre is nearest to a point. */
  placeAt(point) {
    const [[down], [, across]] = this.grid.steps.slice(-2);
    const distance = (place) => Math.hypot(...this.centreOf(place).map((at, n) => at - point[n]));
    const nearby = Array.from({ length: this.layers }, (_, layer) => {
      const [top, left] = this.originOf(layer);
      const guess = [layer, (point[0] - top) / down, (point[1] - left) / across].map(Math.round);
      const place = this.clamped(guess);
      return [place, ...this.#around(place)];
    });
    return nearby.flat().reduce((best, place) => (distance(place) < distance(best) ? place : best));
  }

  /** One step along an axis, or as near to that as there is a place. */
  next(place, axis, step) {
    const ahead = place.with(axis, place.at(axis) + step);
    const column = ahead.at(-1);
    const columns = axis === -1 ? [column, column + step] : [column, column ^ 1, column - 1];
    return columns.map((each) => ahead.with(-1, each)).find((each) => this.has(each)) ?? place;
  }

  /** Those after `first`, up to `last`. A quick drag reports only some that it crosses. */
  placesBetween(first, last) {
    if (this.grid.isSolid && first[0] !== last[0]) return [last];
    const [from, to] = [first, last].map((place) => this.centreOf(place));
    const steps = Math.max(...first.map((at, axis) => Math.abs(last[axis] - at)));
    return Array.from({ length: steps }, (_, step) =>
      this.placeAt(from.map((at, axis) => at + ((to[axis] - at) * (step + 1)) / steps)),
    );
  }

  /** As a brush knows it: "#" is a triangle that points either way. */
  markAt(drawing, place) {
    return (this.grid.markAt(drawing, place) ?? BLANK).replace(/[v^]/, "#");
  }

  /** The drawing at this size, with `markAt(mark, place)` deciding each place that is in step. */
  redrawn(drawing, markAt) {
    return this.grid.redrawn(drawing, this.size, (old, place) => {
      const mask = this.whole(place)?.at(-1);
      const mark = mask ? markAt(old, place) : " ";
      if (mark !== "#" || this.grid.isPlain || !this.grid.pattern[1]) return mark;
      return mask === WHOLE ? "^" : "v";
    });
  }

  #around(place) {
    const beside = (step) => place.map((at, axis) => at + (step[axis + 2 - place.length] ?? 0));
    return NEARBY.map(beside).filter((each) => this.has(each));
  }
}
