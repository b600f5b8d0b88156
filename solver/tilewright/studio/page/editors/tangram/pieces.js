// The figure and the pieces of a document, in units: sides of the square piece.
//
// A piece is laid (it is in `placements`), loose on the mat, or in the tray. `aside.spots` says
// where each copy is, so that loose pieces are kept, and twins do not swap colours.

import { byObject } from "../../memo.js";
import { put } from "../../tables.js";
import { boxOf, centredOn, minus, plus, times } from "./plane.js";

const SCENE_CELLS_TO_A_UNIT = 3;
const LEAST_MAT = 5.6;
const MAT_MARGIN = 0.6;

/** The square that the set is cut from, on a grid of quarters of its side. */
const SQUARE = [
  ["large", [0, 0], [4, 0], [2, 2]],
  ["large", [0, 0], [2, 2], [0, 4]],
  ["medium", [4, 4], [2, 4], [4, 2]],
  ["small", [4, 0], [4, 2], [3, 1]],
  ["small", [2, 2], [3, 3], [1, 3]],
  ["square", [2, 2], [3, 1], [4, 2], [3, 3]],
  ["slant", [0, 4], [1, 3], [3, 3], [2, 4]],
];

/** A design is a figure of one's own. It has no outline: the library unites its placements. */
export const isDesign = (desk) => !desk.tables.outline;

const DESIGN_MAT = { ...scaleOf([0, 0], 1), figure: null, middle: [4, 4], span: 8 };

export function newDesign() {
  const placements = SQUARE.map(([piece, ...points]) => {
    const corners = points.map((point) => plus(times(minus(point, [2, 2]), Math.SQRT1_2), [4, 4]));
    return { piece, vertices: DESIGN_MAT.inFile(corners) };
  });
  return { tables: { placements } };
}

/** The square that is played on, and the figure there. Null until the library has read it. */
export function matOf(desk) {
  return isDesign(desk) ? DESIGN_MAT : desk.view && figureMat(desk.view);
}

const figureMat = byObject(({ tables: { outline }, scene }) => {
  const isFigure = ({ style, colour }) => style === "ground" || colour === "black";
  const drawn = scene.panels[0].patches.filter(isFigure).flatMap(({ rings }) => rings.flat());
  const span = boxOf(drawn).span / SCENE_CELLS_TO_A_UNIT;
  const box = boxOf(outline.flat());
  const scale = scaleOf(box.middle, box.span / span);
  const figure = outline.map(scale.inUnits);
  return { ...scale, figure, middle: [0, 0], span: Math.max(span + 2 * MAT_MARGIN, LEAST_MAT) };
});

function scaleOf(origin, unit) {
  const digits = Math.max(0, 6 - Math.floor(Math.log10(unit)));
  const rounded = (point) => point.map((number) => Number(number.toFixed(digits)));
  return {
    inUnits: (ring) => ring.map((point) => times(minus(point, origin), 1 / unit)),
    inFile: (ring) => ring.map((point) => rounded(plus(times(point, unit), origin))),
  };
}

/** Each has a `placement` if it is laid, and `vertices` and `corners` unless it is in the tray. */
export function piecesOf(desk, tables = desk.tables, { spots = [] } = desk.aside) {
  const mat = matOf(desk);
  const pieces = isDesign(desk)
    ? tables.placements.map((placement) => ({ name: placement.piece, placement }))
    : located(setOf(desk.view), tables.placements ?? [], spots);
  const colours = desk.catalogue.numbered;
  return pieces.map((piece, index) => {
    const vertices = piece.placement?.vertices ?? piece.vertices;
    const corners = vertices && mat.inUnits(vertices);
    return { ...piece, index, vertices, corners, fill: colours[index % colours.length] };
  });
}

const setOf = byObject(({ pieces }) =>
  pieces.flatMap(({ title, copies, patches }) => {
    const ring = patches[0].rings[0].map(([y, x]) => times([x, y], 1 / SCENE_CELLS_TO_A_UNIT));
    return Array(copies).fill({ name: title, shape: centredOn(ring, [0, 0]) });
  }),
);

/** A placement that no spot tells of, such as a hint's, takes a loose copy before one in the tray. */
function located(set, placements, spots) {
  const pieces = set.map((piece, index) => ({ ...piece, vertices: spots[index]?.loose }));
  const claim = (placement, suits) => {
    const piece = pieces.find(
      (each, index) => each.name === placement.piece && !each.placement && suits(spots[index]),
    );
    return piece && Object.assign(piece, { placement });
  };
  placements
    .filter((each) => !claim(each, (spot) => String(spot?.laid) === String(each.vertices)))
    .filter((each) => !claim(each, (spot) => spot?.loose))
    .forEach((each) => claim(each, () => true));
  return pieces;
}

export function spotsOf(pieces) {
  return pieces.map(({ placement, vertices }) => ({ [placement ? "laid" : "loose"]: vertices }));
}

/** The placements but for that piece's. */
export function placementsWithout(desk, { placement }) {
  return (desk.tables.placements ?? []).filter((each) => each !== placement);
}

/** Put a piece at `corners` without laying it, or with none, in the tray. */
export function setDown(desk, piece, corners, gesture) {
  const vertices = corners && matOf(desk).inFile(corners);
  if (isDesign(desk)) {
    return desk.change((tables) => (tables.placements[piece.index].vertices = vertices), gesture);
  }
  const [others, { result }] = [placementsWithout(desk, piece), desk];
  desk.change((tables, aside) => {
    put(tables, "placements", others.length ? others : null);
    aside.spots = spotsOf(piecesOf(desk).with(piece.index, { vertices }));
  }, gesture);
  // A loose piece is no part of the position, so the answer still holds.
  if (!piece.placement) desk.result = result;
}
