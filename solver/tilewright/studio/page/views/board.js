// A grid of squares that answers to the mouse, a finger and the keyboard alike.

import { h, redraw } from "../dom.js";
import { BLANK, WHOLE, marksOf, redrawn } from "../shapes.js";
import { MARGIN, frame, panelContent, patchSvg, rulersOf } from "./panel.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const KEYS = "Arrow keys move, and Space or Enter acts.";
const HOLD_MILLISECONDS = 400;
const SLOP_PIXELS = 10;

let cursor = { square: [0, 0], isShown: false };
let press = null;

/**
 * `onStart`, `onDrag` and `onEnd` are given a part: the square, and the quarter pointed at. A key
 * press is a start and an end. `ghost` gives the patch that follows the cursor, and `marked` are
 * shapes to outline as faults.
 *
 * A finger that moves up or down scrolls the page. It starts only by a tap, by moving sideways,
 * or by resting first.
 */
export function board({ label, size, panel, describe, ghost, marked = [], ...actions }) {
  const { onStart, onDrag, onEnd } = actions;
  const clamped = (square) => square.map((at, axis) => Math.max(0, Math.min(size[axis] - 1, at)));
  const square = clamped(cursor.square);

  function pointAt(event) {
    const inverse = event.currentTarget.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(inverse);
    const [row, column] = clamped([Math.round(y), Math.round(x)]);
    const [down, across] = [y - row, x - column];
    const quarter = Math.abs(down) > Math.abs(across) ? (down < 0 ? 1 : 4) : across > 0 ? 2 : 8;
    const isInside = Math.max(Math.abs(down), Math.abs(across)) <= 0.5 + MARGIN;
    cursor = { square: [row, column], isShown: isInside };
    return isInside ? [row, column, quarter] : null;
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
      const own = (press = { size, part, x: event.clientX, y: event.clientY, isTap: true });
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
      squaresBetween(press.part, part).forEach((each) => onDrag?.(each));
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
      const step = STEPS[event.key];
      if (!step && event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      cursor = {
        square: step ? clamped(square.map((at, axis) => at + step[axis])) : square,
        isShown: true,
      };
      if (step) return;
      onStart?.([...square, WHOLE]);
      onEnd?.([...square, WHOLE], true);
    },
  };

  const rulers = rulersOf(size);
  const bounds = [rulers.outerEdge, rulers.outerEdge, size[0] - 0.5, size[1] - 0.5];
  const shadow = cursor.isShown && ghost?.(square);
  const where = `Row ${square[0]}, column ${square[1]}`;
  return h(
    "div.board-frame",
    null,
    h(
      "svg.drawing.board",
      {
        ...frame(bounds),
        ...handlers,
        id: "board",
        tabindex: 0,
        role: "application",
        "aria-label": `${label}. ${KEYS}`,
      },
      h("g", null, panelContent(panel)),
      rulers.svg,
      h(
        "g.blame",
        null,
        marked.map((parts) => parts.length > 0 && patchSvg({ parts, style: "outline" })),
      ),
      shadow && h("g.ghost", null, patchSvg(shadow)),
      cursor.isShown &&
        h("rect.cursor", {
          x: square[1] - 0.45,
          y: square[0] - 0.45,
          width: 0.9,
          height: 0.9,
          rx: 0.1,
        }),
    ),
    h(
      "p.whereabouts",
      { "aria-live": "polite" },
      cursor.isShown && [where, describe(square)].filter(Boolean).join(": "),
    ),
  );
}

/** A quick drag reports only some of the squares that it crosses. */
function squaresBetween([row, column], [lastRow, lastColumn]) {
  const steps = Math.max(Math.abs(lastRow - row), Math.abs(lastColumn - column));
  const along = (from, to, step) => Math.round(from + ((to - from) * (step + 1)) / steps);
  return Array.from({ length: steps }, (_, step) => [
    along(row, lastRow, step),
    along(column, lastColumn, step),
  ]);
}

let stroke = null;

/** The size of the board being pressed. One that grew now would move under the pointer. */
export const strokeSize = () => press?.size;

/** Painting with `brush`; a stroke that starts on that very mark rubs out instead. */
export function paintingBoard(desk, { read, write, brush = "#", size, ...rest }) {
  const markAt = ([row, column]) => marksOf(read(desk.tables))[row]?.[column] ?? BLANK;

  function paint(square) {
    if (markAt(square) === stroke.mark) return;
    const painted = (mark, row, column) =>
      row === square[0] && column === square[1] ? stroke.mark : (mark ?? BLANK);
    desk.change((tables) => write(tables, redrawn(read(tables), size, painted)), stroke);
  }

  return board({
    ...rest,
    size,
    describe: (square) => (markAt(square) === BLANK ? "empty" : "painted"),
    onStart(square) {
      stroke = { mark: markAt(square) === brush ? BLANK : brush };
      paint(square);
    },
    onDrag: paint,
  });
}
