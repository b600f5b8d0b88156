// A scene's panel as SVG. The library sends each patch's outline; an editor's own patches have
// only `parts`, on a `grid` or a `chart` if not on squares.

import { h } from "../core/view.js";
import { SQUARES, meanOf } from "../grids.js";
import { byObject } from "../memo.js";
import { WHOLE, boxRound } from "../shapes.js";

export const MARGIN = 0.15;
const MOST_STUDS = 4000;

const point = ([down, across]) => `${across} ${down}`;
const line = (points) => `M${points.map(point).join("L")}`;
const ring = (points) => `${line(points)}Z`;

export const panelSvg = byObject((panel) => {
  const props = { ...frame(panel.bounds), role: "img", "aria-label": panel.title || "Drawing" };
  const rulers = h("g.rulers", null, panel.rulers.map(markSvg));
  return h("svg.drawing", props, panelContent(panel), rulers);
});

/** Too small for rulers. */
export const thumbnailSvg = byObject((panel) =>
  h("svg.drawing", frame(panel.extent), panelContent(panel)),
);

/** A piece by itself, for a button. */
export function shapeSvg(patch) {
  const bounds = boxRound(cornersOf(patch));
  return h("svg.drawing", { ...frame(bounds), "aria-hidden": true }, patchSvg(patch));
}

/** The style sheet sizes a drawing from its rows and columns. */
export function frame([top, left, bottom, right]) {
  const [rows, columns] = [bottom - top + 2 * MARGIN, right - left + 2 * MARGIN];
  return {
    viewBox: `${left - MARGIN} ${top - MARGIN} ${columns} ${rows}`,
    style: `--rows: ${rows}; --columns: ${columns}`,
  };
}

export function panelContent({ patches, arrows = [], marks = [] }) {
  const isOutline = (patch) => patch.style === "outline";
  const ordered = [...patches.filter((patch) => !isOutline(patch)), ...patches.filter(isOutline)];
  return [ordered.map(patchSvg), arrows.map(arrowSvg), marks.map(markSvg)];
}

const layoutOf = ({ chart, grid }) => chart ?? grid ?? SQUARES;

function cornersOf(patch) {
  return patch.parts.flatMap((part) => layoutOf(patch).polygon(part));
}

export function patchSvg(patch) {
  const { parts, style = "piece", fill } = patch;
  const { area, grid, studs } = patch.rings ? outlined(patch) : sketched(layoutOf(patch))(parts);
  const border = h("path.border", { d: area });
  const inside = [
    h(style === "outline" && patch.rings ? "path.halo" : "path.area", { d: area }),
    grid && h("path.grid", { d: grid }),
    patch.studs && h("path.studs", { d: studs }),
    ...(patch.spots ?? []).map((spot, index) => spot && spotSvg(patch, parts[index], spot)),
  ];
  // A sketch's border goes round every part. Its area, laid on top, leaves only the outer edge.
  const layers = patch.rings ? [inside, border] : [border, inside];
  return h("g", { class: patch.rings ? style : `${style} sketch`, color: fill }, layers);
}

const outlined = byObject(({ rings, grid_lines, stud_centres }) => ({
  area: rings.map(ring).join(""),
  grid: grid_lines.map(line).join(""),
  studs: studPath(stud_centres),
}));

const sketched = byObject((layout) =>
  byObject((parts) => {
    const polygons = parts.map((part) => layout.polygon(part));
    const area = polygons.map(ring).join("");
    const wholes = polygons.filter((_, index) => parts[index].at(-1) >= WHOLE);
    return { area, grid: area, studs: studPath(wholes.map(meanOf)) };
  }),
);

function spotSvg(patch, part, fill) {
  const [cy, cx] = meanOf(layoutOf(patch).polygon(part));
  return h("circle.spot", { cx, cy, r: 0.2, fill });
}

function studPath(centres) {
  const stud = ([down, across]) =>
    `M${across - 0.27} ${down}a.27 .27 0 0 0 .54 0a.27 .27 0 0 0-.54 0`;
  return centres.length <= MOST_STUDS ? centres.map(stud).join("") : "";
}

function arrowSvg({ points, fill }) {
  const [from, tip] = points.slice(-2);
  const angle = Math.atan2(tip[0] - from[0], tip[1] - from[1]);
  const barb = (turn) => [
    tip[0] - 0.3 * Math.sin(angle + turn),
    tip[1] - 0.3 * Math.cos(angle + turn),
  ];
  const d = line(points) + line([barb(0.5), tip, barb(-0.5)]);
  return h("g.arrow", { color: fill }, h("path.halo", { d }), h("path.border", { d }));
}

/** Numbers for a chart's layers, rows and columns, as the library's sentences count them. */
export const rulersOf = byObject((chart) => {
  const { grid, box, textSize: size } = chart;
  const [rows, columns] = chart.size.slice(-2);
  const [[down], [, across]] = grid.steps.slice(-2);
  const longest = Math.max(rows, columns);
  const isCrowded = longest > 24 || 1.4 * size > across;
  const stride = isCrowded ? 5 * Math.ceil(size / across / 3) : 1;
  const [top, left] = [box[0] - size, box[1] - size];
  const numbers = (length, place) =>
    Array.from({ length: Math.ceil(length / stride) }, (_, index) => index * stride).map((number) =>
      markSvg({ at: place(number), text: String(number), size }),
    );
  const titleAt = [top - 1.5 * size, (box[1] + box[3]) / 2];
  const layer = (_, number) =>
    h(
      "g",
      { transform: `translate(${point(chart.originOf(number))})` },
      numbers(rows, (row) => [row * down, left]),
      numbers(columns, (column) => [top, column * across]),
      grid.isSolid && markSvg({ at: titleAt, text: `Layer ${number}`, size: 1.15 * size }),
    );
  return {
    svg: h("g.rulers", { "aria-hidden": true }, Array.from({ length: chart.layers }, layer)),
    bounds: [(grid.isSolid ? titleAt[0] : top) - size / 2, left - size / 2, ...chart.ends],
  };
});

function markSvg({ at, text, size, ink, disc, radius }) {
  return h(
    "g.mark",
    { transform: `translate(${point(at)})` },
    disc && h("circle", { r: radius, fill: disc }),
    // Browsers set text badly at a size below one, so it is set large and scaled down.
    h("text", { transform: `scale(${size / 16})`, fill: ink }, text),
  );
}
