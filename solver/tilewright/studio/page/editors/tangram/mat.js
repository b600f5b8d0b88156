// The mat with the figure and the pieces on it, the tray, and the buttons that turn a piece.

import { h } from "../../core/view.js";
import { button, iconButton } from "../../views/controls.js";
import { matGestures, trayGestures } from "./gestures.js";
import { TURN, adviceOf, chosenPiece, flip, handOf, landing, putBack, turn } from "./hand.js";
import { isDesign, matOf, piecesOf } from "./pieces.js";
import { boxOf, centreOf, distance, pathOf, sidesOf, towards } from "./plane.js";

const shape = (name, rings, props) => h(`path.${name}`, { d: pathOf(rings), ...props });
const girthOf = ({ corners }) => sidesOf(corners).reduce((sum, { length }) => sum + length, 0);

export function viewBoxOf({ middle: [x, y], span }) {
  return `${x - span / 2} ${y - span / 2} ${span} ${span}`;
}

export function matSvg(desk) {
  const mat = matOf(desk);
  const { chosen, grip, falling } = handOf(desk);
  const pieces = piecesOf(desk)
    .map((piece) => {
      const aloft = (grip?.index === piece.index && grip.corners) || falling.get(piece.index);
      return aloft ? { ...piece, corners: aloft, placement: null, isAloft: true } : piece;
    })
    .filter(({ corners }) => corners);
  const held = pieces.find(({ index }) => index === chosen);
  const ghost = held && !held.placement && landing(desk, held.index, held.corners);
  const { layout = [], move, remove = [] } = adviceOf(desk);
  const isComplete = desk.isViewCurrent && desk.view.score.complete;
  // The smallest lie on top, so that none is hidden.
  const others = pieces
    .filter((piece) => piece !== held)
    .sort((one, other) => girthOf(other) - girthOf(one));
  const props = {
    id: "board",
    class: !isDesign(desk) && isComplete && "complete",
    viewBox: viewBoxOf(mat),
    tabindex: 0,
    role: "application",
    "aria-label": "The mat. N takes a piece, arrows move it, R turns, F flips and Enter lays it.",
    ...matGestures(desk),
  };
  return h(
    "svg.mat",
    props,
    mat.figure && shape("silhouette", mat.figure),
    shape("layout", layout),
    h("g", null, others.filter(({ placement }) => placement).map(pieceSvg)),
    shape("advised", move ? [move] : []),
    h("g", null, others.filter(({ placement }) => !placement).map(pieceSvg)),
    shape("landing", ghost ? [ghost] : [], { fill: held?.fill }),
    h("g.held", null, held && [pieceSvg(held), knobSvg(held, mat)]),
    shape("in-the-way", remove),
  );
}

function pieceSvg({ index, corners, fill, placement, isAloft }) {
  const state = isAloft ? "aloft" : placement?.given ? "given" : placement ? "laid" : "loose";
  return shape("tan", [corners], { class: state, fill, "data-piece": index });
}

/** Beyond the first corner, and of one size on the screen whatever the mat's span. */
function knobSvg({ index, corners }, { span }) {
  const [centre, size] = [centreOf(corners), span / 34];
  const at = towards(centre, corners[0], distance(centre, corners[0]) + 1.3 * size);
  return h(
    "g.knob",
    { "data-piece": index, "data-knob": true, transform: `translate(${at}) scale(${size / 12})` },
    h("circle.grasp", { r: 24 }),
    h("circle", { r: 12 }),
    h("path", { d: "M5.5-2A6 6 0 1 0 6 1M6-6.5v4.5H1.5" }),
  );
}

/** Where the piece in hand is, for those who cannot see it. */
export function whereabouts(desk) {
  const piece = chosenPiece(desk);
  const place = piece && centreOf(piece.corners).map((way) => way.toFixed(1));
  const state = piece?.placement ? "laid" : "loose";
  const words = piece && `The ${piece.name} piece is ${state} at ${place.join(", ")}.`;
  return h("p.unseen", { "aria-live": "polite" }, words);
}

export function tray(desk) {
  const pieces = piecesOf(desk);
  const span = Math.max(...pieces.map((piece) => boxOf(piece.shape).span)) + 0.2;
  const slot = (piece) => {
    const twins = pieces.filter(({ name }) => name === piece.name);
    const label = twins.length > 1 ? `${piece.name} ${twins.indexOf(piece) + 1}` : piece.name;
    const viewBox = viewBoxOf({ ...boxOf(piece.shape), span });
    return h(
      "button.slot",
      {
        class: piece.corners && "empty",
        "aria-label": label,
        "aria-pressed": Boolean(piece.corners) && piece.index === handOf(desk).chosen,
        ...trayGestures(desk, piece),
      },
      h("svg", { viewBox, "aria-hidden": true }, shape("tan", [piece.shape], { fill: piece.fill })),
    );
  };
  return h("div.slots", { role: "group", "aria-label": "Pieces" }, pieces.map(slot));
}

export function pieceControls(desk) {
  const index = chosenPiece(desk)?.index;
  const disabled = index === undefined;
  const repeating = { disabled, repeats: true };
  return h(
    "div.row.centred.unbroken",
    null,
    iconButton("Turn left", "turn", () => turn(desk, index, -TURN), {
      ...repeating,
      class: "leftwards",
    }),
    iconButton("Turn right", "turn", () => turn(desk, index, TURN), repeating),
    desk.tables.turn !== "rotate" &&
      button("Flip", () => flip(desk, index), { ...repeating, icon: "flip" }),
    !isDesign(desk) && button("Put back", () => putBack(desk, index), { disabled }),
  );
}
