// A grid that answers to the mouse, a finger and the keyboard alike.

import { chartOf } from "../charts.js";
import { h, redraw } from "../core/view.js";
import { SQUARES } from "../grids.js";
import { byObject } from "../memo.js";
import { BLANK, WHOLE, placeOf } from "../shapes.js";
import { sentenceCase } from "./controls.js";
import { MARGIN, frame, panelContent, patchSvg, rulersOf } from "./panel.js";

/** An axis, counted from the last, and the way along it. */
const STEPS = { ArrowUp: [-2, -1], ArrowDown: [-2, 1], ArrowLeft: [-1, -1], ArrowRight: [-1, 1] };
const SOLID_STEPS = { ...STEPS, PageUp: [-3, 1], PageDown: [-3, -1] };
const KEYS = "Arrow keys move, and Space or Enter acts.";
const SOLID_KEYS = `${KEYS} Page Up and Page Down change the layer.`;
const AXES = ["layer", "row", "column"];
const HOLD_MILLISECONDS = 400;
const SLOP_PIXELS = 10;

let cursor = { place: [0, 0], isShown: false };
let press = null;

/**
 * It shows a `chart`, or squares of some `size`. `onStart` and `onEnd` are given a part: the place,
 * and on squares the quarter pointed at. `onDrag` is given each place that is crossed. A key
 * press is a start and an end. `ghost` gives the patch that follows the cursor, and `marked` are
 * shapes to outline as faults.
 *
 * A finger that moves up or down scrolls the page. It starts only by a tap, by moving sideways,
 * or by resting first.
 */
export function board({ label, size, panel, describe, ghost, marked = [], ...rest }) {
  const { chart = chartOf(SQUARES, "", size), onStart, onDrag, onEnd } = rest;
  const { grid } = chart;
  const place = chart.clamped(cursor.place);

  function pointAt(event) {
    const inverse = event.currentTarget.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(inverse);
    const nearest = chart.placeAt([y, x]);
    const [down, across] = chart.centreOf(nearest).map((at, axis) => [y, x][axis] - at);
    const quarter = Math.abs(down) > Math.abs(across) ? (down < 0 ? 1 : 4) : across > 0 ? 2 : 8;
    const isInside = Math.max(Math.abs(down), Math.abs(across)) <= 0.5 + MARGIN;
    cursor = { place: nearest, isShown: isInside };
    return isInside ? [...nearest, grid === SQUARES ? quarter : WHOLE] : null;
  }

  function begin() {
    if (!press.hasBegun) onStart?.(press.part);
    press.hasBegun = true;
  }

  const handlers = {
    onpointerdown(event) {
      const part = pointAt(event);
      if (event.button !== 0 || !event.isPrimary || !part) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      const own = (press = {
        size: chart.size,
        part,
        x: event.clientX,
        y: event.clientY,
        isTap: true,
      });
      if (event.pointerType !== "touch") return begin();
      setTimeout(() => press === own && (begin(), redraw()), HOLD_MILLISECONDS);
    },
    onmousedown: (event) => event.detail > 1 && press && (press.isSecondClick = true),
    onpointermove(event) {
      const part = pointAt(event);
      if (!press || !part || !event.isPrimary) return;
      const [across, down] = [event.clientX - press.x, event.clientY - press.y].map(Math.abs);
      if (Math.max(across, down) > SLOP_PIXELS) {
        press.isTap = false;
        if (across > down) begin();
      }
      if (!press.hasBegun) return;
      chart.placesBetween(placeOf(press.part), placeOf(part)).forEach((each) => onDrag?.(each));
      press.part = part;
    },
    ontouchmove: (event) => press?.hasBegun && event.cancelable && event.preventDefault(),
    oncontextmenu: (event) => press && event.preventDefault(),
    onpointerup(event) {
      const part = pointAt(event);
      if (press?.isTap) begin();
      if (press?.hasBegun && part && !press.isSecondClick) onEnd?.(part, press.isTap);
      press = null;
    },
    onlostpointercapture: () => (press = null),
    onpointercancel: () => (press = null),
    onpointerleave: () => (cursor.isShown = false),
    onfocus: (event) => (cursor.isShown ||= event.currentTarget.matches(":focus-visible")),
    onblur: () => (cursor.isShown = false),
    onkeydown(event) {
      const step = (grid.isSolid ? SOLID_STEPS : STEPS)[event.key];
      if (!step && event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      cursor = { place: step ? chart.next(place, ...step) : place, isShown: true };
      if (step) return;
      onStart?.([...place, WHOLE]);
      onEnd?.([...place, WHOLE], true);
    },
  };

  const rulers = rulersOf(chart);
  const onChart = (patch) => ({ chart, ...patch });
  const shadow = cursor.isShown && ghost?.(place);
  const where = place.map((at, axis) => `${AXES.at(axis - place.length)} ${at}`).join(", ");
  return h(
    "div.board-frame",
    null,
    h(
      "svg.drawing.board",
      {
        ...frame(rulers.bounds),
        ...handlers,
        id: "board",
        class: grid.isSolid && "layered",
        tabindex: 0,
        role: "application",
        "aria-label": `${label}. ${grid.isSolid ? SOLID_KEYS : KEYS}`,
      },
      h("g", null, panelContent({ ...panel, patches: panel.patches.map(onChart) })),
      rulers.svg,
      h(
        "g.blame",
        null,
        marked.map(
          (parts) => parts.length > 0 && patchSvg(cropped(chart, { parts, style: "outline" })),
        ),
      ),
      shadow && h("g.ghost", null, patchSvg(cropped(chart, shadow))),
      cursor.isShown && cursorSvg(chart, place),
    ),
    h(
      "p.whereabouts",
      { "aria-live": "polite" },
      cursor.isShown && [sentenceCase(where), describe(place)].filter(Boolean).join(": "),
    ),
  );
}

/** What sticks out of a layer would seem to lie in the one beside it. */
function cropped(chart, patch) {
  const shows = (_, index) => !chart.grid.isSolid || chart.has(patch.parts[index]);
  return { ...patch, chart, parts: patch.parts.filter(shows), spots: patch.spots?.filter(shows) };
}

function cursorSvg(chart, place) {
  const [down, across] = chart.centreOf(place);
  const inset = ([y, x]) => `${across + 0.9 * (x - across)},${down + 0.9 * (y - down)}`;
  return h("polygon.cursor", {
    points: chart
      .polygon([...place, WHOLE])
      .map(inset)
      .join(" "),
  });
}

const underLayers = byObject((chart) =>
  byObject((shape) => shape.filter(([layer]) => layer + 1 < chart.layers)),
);

/** The empty places to paint a drawing on. Each layer of a solid shows what it rests on. */
export function paper(chart, drawing) {
  const blank = { parts: chart.parts, style: "blank" };
  if (!chart.grid.isSolid) return [blank];
  const parts = underLayers(chart)(chart.grid.shapeOf(drawing));
  return [blank, { parts, style: "below", chart: chart.fromAbove }];
}

let stroke = null;

/** The size of the board being pressed. One that grew now would move under the pointer. */
export const strokeSize = () => press?.size;

/**
 * Painting with `brush`; a stroke that starts on that very mark rubs out instead. `around` is given
 * each change, and gives the one to make.
 */
export function paintingBoard(desk, { read, write, brush = "#", size, ...rest }) {
  const { around = (alter) => alter } = rest;
  const { chart = chartOf(SQUARES, "", size) } = rest;
  const markAt = (place) => chart.markAt(read(desk.tables), place);

  function paint(place) {
    const own = stroke;
    const painted = (mark, at) => (String(at) === String(place) ? own.mark : mark);
    const alter = around((tables) => write(tables, chart.redrawn(read(tables), painted)));
    desk.inTurn(() => markAt(place) !== own.mark && desk.change(alter, own));
  }

  return board({
    ...rest,
    chart,
    describe: (place) => (markAt(place) === BLANK ? "empty" : "painted"),
    onStart(part) {
      const own = (stroke = {});
      desk.inTurn(() => (own.mark = markAt(part) === brush ? BLANK : brush));
      paint(placeOf(part));
    },
    onDrag: paint,
  });
}
