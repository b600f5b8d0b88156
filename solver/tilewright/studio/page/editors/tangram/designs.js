// A figure of one's own: telling one in a file, and making it fit to be a puzzle.

/** @import { Tables } from "../../core/editor.js" */
/** @typedef {number[][]} Ring */

const SET_AREA = 8;
const MAT = [-2, 10];
/** In sides of the square piece. An overlap that is deeper was not a slip of the hand. */
const DEEPEST_SLIP = 0.12;
const TOUCH = 1e-5;
const MOST_ROUNDS = 500;

/** @param {Ring} ring */
const sidesOf = (ring) => ring.map((start, at) => [start, ring[(at + 1) % ring.length]]);

/** @param {Ring} ring */
const areaOf = (ring) =>
  Math.abs(sidesOf(ring).reduce((sum, [[x, y], [u, v]]) => sum + x * v - u * y, 0)) / 2;

/**
 * The tables of a file that has no outline, if its pieces lie on the design's mat at their size.
 * @param {{ written?: Tables }} file
 */
export function designIn({ written }) {
  if (written?.game !== "tangram" || written.outline || !Array.isArray(written.placements)) {
    return null;
  }
  /** @param {unknown} at */
  const isOnMat = (at) => typeof at === "number" && MAT[0] <= at && at <= MAT[1];
  /** @param {unknown} point */
  const isCorner = (point) => Array.isArray(point) && point.length === 2 && point.every(isOnMat);
  const rings = written.placements.map((each) => typeof each?.piece === "string" && each.vertices);
  if (!rings.every((ring) => Array.isArray(ring) && ring.length > 2 && ring.every(isCorner))) {
    return null;
  }
  const area = rings.reduce((sum, ring) => sum + areaOf(ring), 0);
  return Math.abs(area - SET_AREA) < 0.05 ? written : null;
}

/**
 * The shortest push that takes `other` off `one`, by the separating axis theorem.
 * @param {Ring} one
 * @param {Ring} other
 */
function pushApart(one, other) {
  let least = { depth: Infinity, way: [0, 0] };
  for (const [[x, y], [u, v]] of [...sidesOf(one), ...sidesOf(other)]) {
    const length = Math.hypot(u - x, v - y);
    for (const sign of [1, -1]) {
      const way = [(sign * (v - y)) / length, (sign * (x - u)) / length];
      /** @param {Ring} ring */
      const along = (ring) => ring.map(([across, down]) => across * way[0] + down * way[1]);
      const depth = Math.max(...along(one)) - Math.min(...along(other));
      if (depth < least.depth) least = { depth, way };
    }
  }
  return least;
}

/**
 * The placements with slight overlaps eased apart. A figure that kept one could not be made.
 * @param {Tables[]} placements
 */
export function eased(placements) {
  /** @type {Ring[]} */
  const rings = placements.map(({ vertices }) => vertices);
  /** @type {(at: number, way: number[], far: number) => void} */
  const shift = (at, [across, down], far) => {
    rings[at] = rings[at].map(([x, y]) => [x + far * across, y + far * down]);
  };
  for (let round = 0, hasMoved = true; hasMoved && round < MOST_ROUNDS; round++) {
    hasMoved = false;
    for (let one = 0; one < rings.length; one++) {
      for (let other = 0; other < one; other++) {
        const { depth, way } = pushApart(rings[one], rings[other]);
        if (depth > DEEPEST_SLIP) return placements;
        if (depth <= TOUCH) continue;
        shift(one, way, -depth / 2);
        shift(other, way, depth / 2);
        hasMoved = true;
      }
    }
  }
  return placements.map((placement, at) => ({ ...placement, vertices: rings[at] }));
}
