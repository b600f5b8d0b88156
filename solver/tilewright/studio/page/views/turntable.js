// A scene's solid, to be turned round, pulled apart, and built up piece by piece.

import { h } from "../core/view.js";
import { GRIDS, meanOf } from "../grids.js";
import { byObject } from "../memo.js";
import { keyOf } from "../shapes.js";
import { advice } from "./controls.js";
import { frame } from "./panel.js";
import { FIRST_POSE, cellsOf, cellsSvg } from "./solid.js";

const TURNS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_ANGLE = Math.PI / 12;
const PIXELS_FOR_A_RADIAN = 90;
const MOST_SPREAD = 2;

/** The eye stays where it is from one solid to the next. */
const eye = { bearing: FIRST_POSE.bearing, elevation: FIRST_POSE.elevation };
let grip = null;

function turn(sideways, upwards) {
  eye.bearing += sideways;
  eye.elevation = Math.max(-Math.PI / 2, Math.min(Math.PI / 2, eye.elevation + upwards));
}

const handlers = {
  onpointerdown(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    grip = event;
  },
  onpointermove(event) {
    if (grip?.pointerId !== event.pointerId) return;
    const [across, down] = [event.clientX - grip.clientX, event.clientY - grip.clientY];
    turn(-across / PIXELS_FOR_A_RADIAN, down / PIXELS_FOR_A_RADIAN);
    grip = event;
  },
  onlostpointercapture: () => (grip = null),
  onkeydown(event) {
    if (event.key === "Home") Object.assign(eye, FIRST_POSE);
    else if (TURNS[event.key]) turn(...TURNS[event.key].map((way) => way * KEY_ANGLE));
    else return;
    event.preventDefault();
  },
};

/** The pieces from the bottom up, what is left of the board, and how they are being shown. */
const modelOf = byObject(({ grid, patches }) => {
  const styled = (...styles) => patches.filter(({ style }) => styles.includes(style));
  const height = ({ parts }) => parts[0][0] + meanOf(parts)[0] / 1000;
  const pieces = styled("piece").sort((one, other) => height(one) - height(other));
  const covered = new Set(pieces.flatMap(({ parts }) => parts.map(keyOf)));
  const room = styled("ground", "optional")
    .map((patch) => ({ ...patch, parts: patch.parts.filter((part) => !covered.has(keyOf(part))) }))
    .filter(({ parts }) => parts.length);
  const outlines = styled("outline");
  return { grid: GRIDS.get(grid), pieces, room, outlines, spread: 0, built: pieces.length };
});

function picture(model) {
  const { grid, pieces, room, outlines, spread, built } = model;
  const pose = String([eye.bearing, eye.elevation, spread, built]);
  if (model.pose === pose) return model.picture;
  const cells = cellsOf(grid, [...room, ...pieces, ...outlines], spread);
  const reach = cells.reduce((most, { centre }) => Math.max(most, Math.hypot(...centre)), 0) + 0.8;
  const hidden = new Set([...pieces.slice(built), ...(spread ? room : [])]);
  const shown = cells.filter(({ patch }) => !hidden.has(patch));
  const props = {
    ...frame([-reach, -reach, reach, reach]),
    ...handlers,
    class: pieces.length + outlines.length > 0 && "see-through",
    tabindex: 0,
    role: "application",
    "aria-label": "The solid. Arrow keys turn it, and Home turns it back.",
  };
  model.pose = pose;
  return (model.picture = h("svg.drawing.solid", props, cellsSvg(grid, shown, eye)));
}

export function turntable(solid) {
  const model = modelOf(solid);
  const { pieces, built } = model;

  function slider(label, key, range, note) {
    const oninput = ({ target }) => (model[key] = target.valueAsNumber);
    const props = { type: "range", ...range, value: String(model[key]), oninput };
    return h(
      "div.slider",
      null,
      h("span", null, label),
      h("input", { ...props, "aria-label": label, "aria-valuetext": note }),
      h("small", null, note),
    );
  }

  const step = [`${built} of ${pieces.length}`, pieces[built - 1]?.label].filter(Boolean);
  return h(
    "div.turntable",
    null,
    picture(model),
    advice("Drag to turn it round."),
    pieces.length > 1 && [
      slider("Build up", "built", { min: 1, max: pieces.length }, step.join(": ")),
      slider("Pull apart", "spread", { min: 0, max: MOST_SPREAD, step: 0.1 }),
    ],
  );
}
