// Cubes or spheres as they look from any side. A point in space is `[up, front, right]`.

import { h } from "../core/view.js";
import { dot, meanOf } from "../grids.js";
import { boxRound, keyOf, moved } from "../shapes.js";
import { frame } from "./panel.js";

export const FIRST_POSE = { bearing: 0.55, elevation: 0.5, spread: 0 };
/** Spheres hide one another less from high up. */
const STEEP_POSE = { bearing: 0.15, elevation: 1.05 };
/** Towards the lamp, which stays over the viewer's left shoulder. */
const LAMP = [-0.8, -0.35, 0.49];
const AXES = [0, 1, 2];

const along = (axis, length) => AXES.map((each) => (each === axis ? length : 0));
const sum = (...points) => AXES.map((axis) => points.reduce((all, at) => all + at[axis], 0));
const times = (point, factor) => point.map((each) => each * factor);
const pathOf = (points) =>
  `M${points.map(([y, x]) => `${x.toFixed(3)} ${y.toFixed(3)}`).join("L")}`;

/** Each face of a cube: the step through it, and its edges, each with the step over it. */
const FACES = AXES.flatMap((axis) =>
  [1, -1].map((sign) => {
    const normal = along(axis, sign);
    const [one, other] = AXES.filter((each) => each !== axis);
    const steps = [along(one, 1), along(other, 1), along(one, -1), along(other, -1)];
    const corners = steps.map((step, at) => times(sum(normal, step, steps.at(at - 1)), 0.5));
    return { normal, steps, corners };
  }),
);

/** From space to `[down, across, towards the eye]`. */
function projection({ bearing, elevation }) {
  const [sine, cosine] = [Math.sin(bearing), Math.cos(bearing)];
  const [tilt, level] = [Math.sin(elevation), Math.cos(elevation)];
  const rows = [
    [-level, tilt * cosine, tilt * sine],
    [0, -sine, cosine],
    [tilt, level * cosine, level * sine],
  ];
  return (point) => rows.map((row) => dot(row, point));
}

/**
 * Every cell of the `patches` that has an open side, with its `centre` in space. The middle of
 * them all is the origin, and each patch stands `spread` times farther from it.
 */
export function cellsOf(grid, patches, spread = 0) {
  const inSpace = (part) => [part[0] * grid.rise, ...grid.pointOf(part)];
  const middle = meanOf(patches.flatMap(({ parts }) => parts).map(inSpace));
  return patches.flatMap((patch) => {
    const own = new Set(patch.parts.map(keyOf));
    const offset = sum(times(meanOf(patch.parts.map(inSpace)), spread), times(middle, -1 - spread));
    return patch.parts.flatMap((part, index) => {
      const has = (step) => own.has(keyOf(moved([part], ...step)[0]));
      if (!grid.isRound && FACES.every(({ normal }) => has(normal))) return [];
      return { patch, has, spot: patch.spots?.[index], centre: sum(inSpace(part), offset) };
    });
  });
}

/** The farthest first, so that nearer ones cover them. */
export function cellsSvg(grid, cells, pose) {
  const project = projection(pose);
  const body = grid.isRound ? sphere : cube;
  return cells
    .map((cell) => ({ ...cell, at: project(cell.centre) }))
    .sort((one, other) => one.at[2] - other.at[2])
    .map((cell) =>
      h(
        "g.cell",
        { class: cell.patch.style, color: cell.patch.fill },
        body(cell, project),
        cell.spot && h("circle.spot", { cx: cell.at[1], cy: cell.at[0], r: 0.2, fill: cell.spot }),
      ),
    );
}

function sphere({ at: [cy, cx] }) {
  return [
    h("circle.ball", { cx, cy, r: 0.5 }),
    h("circle.gleam", { cx: cx - 0.06, cy: cy - 0.07, r: 0.38 }),
    h("circle.gleam", { cx: cx - 0.16, cy: cy - 0.19, r: 0.13 }),
  ];
}

function cube({ centre, has }, project) {
  const shows = ({ normal }) => project(normal)[2] > 1e-6 && !has(normal);
  return FACES.filter(shows).flatMap(({ normal, steps, corners }) => {
    const points = corners.map((corner) => project(sum(centre, corner)));
    const isRim = (step) => !has(step) || has(sum(step, normal));
    const rim = steps.map((step, at) =>
      isRim(step) ? pathOf([points[at], points[(at + 1) % 4]]) : "",
    );
    const shade = Math.round(20 * (1 - dot(project(normal), LAMP)));
    return [
      h("path.face", { d: `${pathOf(points)}Z`, style: `--shade: ${shade}%` }),
      h("path.rim", { d: rim.join("") }),
    ];
  });
}

const thumbnails = new WeakMap();

/** A solid piece by itself, for a button. */
export function solidSvg(patch) {
  const { grid, parts, fill, spots } = patch;
  const [looks, kept] = [`${fill} ${spots}`, thumbnails.get(parts)];
  if (kept?.looks === looks) return kept.svg;
  const cells = parts.length ? cellsOf(grid, [patch]) : [];
  const [pose, reach] = grid.isRound ? [STEEP_POSE, 0.5] : [FIRST_POSE, 0.75];
  const centres = cells.map(({ centre }) => centre).map(projection(pose));
  const bounds = boxRound(centres).map((edge, side) => edge + (side < 2 ? -reach : reach));
  const props = { ...frame(bounds), "aria-hidden": true };
  const svg = h("svg.drawing.solid", props, cellsSvg(grid, cells, pose));
  thumbnails.set(parts, { looks, svg });
  return svg;
}
