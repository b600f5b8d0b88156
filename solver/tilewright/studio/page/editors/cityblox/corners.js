// A photograph under the lot's grid, with a handle on each corner of the card.

import { h, redraw } from "../../core/view.js";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const STEPS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const KEY_STEP = 0.004;
const KEY_STRIDE = 0.03;
const KEY_PAUSE_MILLISECONDS = 350;

/** The corners of a photograph while they are being moved. */
let moving = null;
let pause = null;

/** The perspective that takes the unit square to these corners. */
function perspective([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [sumX, sumY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2) || 1;
  const g = (sumX * (y3 - y2) - sumY * (x3 - x2)) / area;
  const k = (sumY * (x1 - x2) - sumX * (y1 - y2)) / area;
  return (u, v) => {
    const depth = g * u + k * v + 1 || 1;
    const along = (a0, a1, a3) => ((a1 * (1 + g) - a0) * u + (a3 * (1 + k) - a0) * v + a0) / depth;
    return [along(x0, x1, x3), along(y0, y1, y3)];
  };
}

/**
 * `corners` are shares of the picture's sides. `onMoved` is given new ones, and resolves once they
 * are in the document. `classOf` and `onTap` are given a stud.
 */
export function photographSvg({ photograph, size, corners, rim }, lot, actions) {
  const { classOf, onTap, onMoved } = actions;
  const [[width, height], [rows, columns]] = [size, lot];
  const shown = moving?.photograph === photograph ? moving.corners : corners;
  const points = shown.map(([across, down]) => [across * width, down * height]);
  const toPicture = perspective(points);
  const at = (row, column) =>
    toPicture((column + rim) / (columns + 2 * rim), (row + rim) / (rows + 2 * rim));

  function move(index, point) {
    const inside = point.map((share) => Math.max(0, Math.min(1, share)));
    const from = moving?.photograph === photograph ? moving.corners : corners;
    moving = { photograph, corners: from.with(index, inside) };
  }

  async function letGo() {
    const own = moving;
    if (own?.photograph !== photograph) return;
    await onMoved(own.corners);
    if (moving === own) moving = null;
    redraw();
  }

  function stud(_, index) {
    const [row, column] = [Math.floor(index / columns), index % columns];
    const [below, right] = [row + 1, column + 1];
    const around = [at(row, column), at(row, right), at(below, right), at(below, column)];
    return h("polygon.stud", {
      points: around.join(" "),
      class: classOf([row, column]),
      onclick: () => onTap([row, column]),
    });
  }

  function handle([x, y], index) {
    const props = {
      d: `M${x} ${y}h0`,
      tabindex: 0,
      role: "button",
      "aria-label": `${NAMES[index]} corner`,
      "aria-description": "Drag it, or use the arrow keys; further with Shift.",
      onpointerdown: (event) => event.currentTarget.setPointerCapture(event.pointerId),
      onpointermove(event) {
        if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
        const inverse = event.currentTarget.getScreenCTM().inverse();
        const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(inverse);
        move(index, [point.x / width, point.y / height]);
      },
      // Browsers do not all honour `touch-action` inside an SVG.
      ontouchmove: (event) => event.cancelable && event.preventDefault(),
      onlostpointercapture: letGo,
      onkeydown(event) {
        if (!STEPS[event.key]) return;
        event.preventDefault();
        const length = event.shiftKey ? KEY_STRIDE : KEY_STEP;
        move(index, shown[index].map((share, axis) => share + length * STEPS[event.key][axis]));
        clearTimeout(pause);
        pause = setTimeout(letGo, KEY_PAUSE_MILLISECONDS);
      },
    };
    return h("g", null, h("path.handle", props), h("path.pin", { d: props.d }));
  }

  return h(
    "svg.photograph",
    {
      viewBox: `0 0 ${width} ${height}`,
      style: `--aspect: ${width / height}`,
      role: "group",
      "aria-label": "The photograph",
      "aria-busy": Boolean(moving),
    },
    h("image", { href: `api/photographs/${photograph}`, width, height }),
    h("polygon.edge", { points: points.join(" ") }),
    h("g", null, Array.from({ length: rows * columns }, stud)),
    points.map(handle),
  );
}
