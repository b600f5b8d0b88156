// A scene's panel as SVG. One unit is a square, and a square's centre lies on whole numbers.

import { h } from "../dom.js";
import { byObject } from "../memo.js";
import { WHOLE, boundsOf } from "../shapes.js";

export const MARGIN = 0.15;
const CORNERS = [
  [-0.5, -0.5],
  [-0.5, 0.5],
  [0.5, 0.5],
  [0.5, -0.5],
];
const SIDES = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];
const MOST_STUDS = 4000;

const point = ([row, column]) => `${column} ${row}`;

export const panelSvg = byObject((panel) => {
  const props = { ...frame(panel.bounds), role: "img", "aria-label": panel.title || "Drawing" };
  return h("svg.drawing", props, panelContent(panel));
});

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

export function patchSvg({ parts, style = "piece", fill, studs }) {
  const { area, border } = paths(parts);
  return h(
    "g",
    { class: style, color: fill },
    h(style === "outline" ? "path.halo" : "path.area", { d: style === "outline" ? border : area }),
    studs && parts.length <= MOST_STUDS && h("path.studs", { d: studPath(parts) }),
    h("path.border", { d: border }),
  );
}

const studPath = byObject((parts) => parts.map(stud).join(""));

function stud([row, column, quarters]) {
  return quarters === WHOLE
    ? `M${column - 0.27} ${row}a.27 .27 0 0 0 .54 0a.27 .27 0 0 0-.54 0`
    : "";
}

const paths = byObject((parts) => {
  const masks = new Map(parts.map(([row, column, quarters]) => [`${row},${column}`, quarters]));
  let [area, border] = ["", ""];
  for (const [row, column, quarters] of parts) {
    const corner = (turn) => point([row + CORNERS[turn % 4][0], column + CORNERS[turn % 4][1]]);
    const has = (turn) => quarters & (1 << (turn % 4));
    area += `M${[0, 1, 2, 3]
      .filter((turn) => has(turn) || has(turn + 3))
      .map(corner)
      .join("L")}Z`;
    SIDES.forEach(([down, across], turn) => {
      if (!has(turn)) return;
      const facing = masks.get(`${row + down},${column + across}`) & (1 << ((turn + 2) % 4));
      if (!facing) border += `M${corner(turn)}L${corner(turn + 1)}`;
      if (!has(turn + 1)) border += `M${corner(turn + 1)}L${corner(turn + 3)}`;
    });
  }
  return { area, border };
});

function arrowSvg({ points, fill }) {
  const [from, tip] = points.slice(-2);
  const angle = Math.atan2(tip[0] - from[0], tip[1] - from[1]);
  const barb = (turn) => [
    tip[0] - 0.3 * Math.sin(angle + turn),
    tip[1] - 0.3 * Math.cos(angle + turn),
  ];
  const d = `M${points.map(point).join("L")}M${[barb(0.5), tip, barb(-0.5)].map(point).join("L")}`;
  return h("g.arrow", { color: fill }, h("path.halo", { d }), h("path.border", { d }));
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
