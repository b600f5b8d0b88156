// A scene's panel as SVG. The library sends each patch's outline; an editor's own patches have
// only `parts`.

import { h } from "../dom.js";
import { byObject } from "../memo.js";
import { WHOLE, boundsOf, polygonOf } from "../shapes.js";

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
  const bounds = boundsOf(patch.parts).map((edge) => edge - 0.5);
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

export function patchSvg(patch) {
  const { parts, style = "piece", fill } = patch;
  const { area, grid, studs } = patch.rings ? outlined(patch) : sketched(parts);
  const border = h("path.border", { d: area });
  const inside = [
    h(style === "outline" && patch.rings ? "path.halo" : "path.area", { d: area }),
    grid && h("path.grid", { d: grid }),
    patch.studs && h("path.studs", { d: studs }),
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

const sketched = byObject((parts) => {
  const area = parts.map(polygonOf).map(ring).join("");
  return { area, grid: area, studs: studPath(parts.filter((part) => part[2] === WHOLE)) };
});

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

/** Numbers for an editor's rows and columns, as the library's sentences count them. */
export function rulersOf([rows, columns]) {
  const longest = Math.max(rows, columns);
  const stride = longest > 24 ? 5 * Math.ceil(longest / 100) : 1;
  const size = Math.max(0.24, longest / 34);
  const edge = -0.5 - size;
  const numbers = (length, place) =>
    Array.from({ length: Math.ceil(length / stride) }, (_, index) => index * stride).map((number) =>
      markSvg({ at: place(number), text: String(number), size }),
    );
  const marks = [numbers(rows, (row) => [row, edge]), numbers(columns, (column) => [edge, column])];
  return { svg: h("g.rulers", { "aria-hidden": true }, marks), outerEdge: edge - size / 2 };
}

function markSvg({ at, text, size, ink, disc, radius }) {
  return h(
    "g.mark",
    { transform: `translate(${point(at)})` },
    disc && h("circle", { r: radius, fill: disc }),
    // Browsers set text badly at a size below one, so it is set large and scaled down.
    h("text", { transform: `scale(${size / 16})`, fill: ink }, text),
  );
}
