// Pointers and keys.

import { FINE_TURN, TURN, bringOut, choose, chosenPiece, drop, flip } from "./hand.js";
import { handOf, nudge, putBack, turn } from "./hand.js";
import { isDesign, matOf, piecesOf } from "./pieces.js";
import { bearing, centreOf, centredOn, distance, minus, shifted, times, turned } from "./plane.js";

const LEAST_DRAG_PIXELS = 5;
const STEP = 0.25;
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

const matElement = () => document.getElementById("board");
const pixelOf = (event) => [event.clientX, event.clientY];

function pointOf(event) {
  const toMat = matElement().getScreenCTM().inverse();
  const { x, y } = new DOMPoint(...pixelOf(event)).matrixTransform(toMat);
  return [x, y];
}

/** `follow(point)` gives the piece's corners with the pointer there. */
function grasp(desk, event, piece, follow, onRelease) {
  const hand = handOf(desk);
  // A swipe over a laid piece scrolls, until a tap has chosen it.
  const letsScroll = piece.placement && !isDesign(desk) && hand.chosen !== piece.index;
  if (!event.isPrimary || event.button !== 0 || !choose(desk, piece)) return;
  event.currentTarget.setPointerCapture(event.pointerId);
  hand.grip = { index: piece.index, from: pixelOf(event), follow, onRelease, letsScroll };
}

function carry(desk, event, piece, follow) {
  grasp(desk, event, piece, follow, (corners, point) => {
    const { middle, span } = matOf(desk);
    const isOffTheMat = minus(point, middle).some((way) => Math.abs(way) > span / 2);
    if (isOffTheMat && !isDesign(desk)) putBack(desk, piece.index);
    else drop(desk, piece.index, corners);
  });
}

/** The knob turns a piece by whole fine steps. */
function twist(desk, event, piece) {
  const [centre, from] = [centreOf(piece.corners), pointOf(event)];
  const angleAt = (point) =>
    FINE_TURN * Math.round((bearing(centre, point) - bearing(centre, from)) / FINE_TURN);
  const follow = (point) => turned(piece.corners, angleAt(point));
  grasp(desk, event, piece, follow, (_, point) => turn(desk, piece.index, angleAt(point)));
}

function dragging(desk, onTap) {
  const hand = handOf(desk);
  return {
    onpointermove(event) {
      const { grip } = hand;
      if (!grip || !event.isPrimary) return;
      if (grip.corners || distance(grip.from, pixelOf(event)) >= LEAST_DRAG_PIXELS) {
        grip.corners = grip.follow(pointOf(event));
      }
    },
    onpointerup(event) {
      if (!event.isPrimary || event.button !== 0) return;
      const { grip } = hand;
      hand.grip = null;
      if (grip?.corners) grip.onRelease(grip.follow(pointOf(event)), pointOf(event));
      else onTap(event, grip);
    },
    // `touch-action` is not heeded on the parts of an SVG.
    ontouchmove: (event) =>
      hand.grip && !hand.grip.letsScroll && event.cancelable && event.preventDefault(),
    oncontextmenu: (event) => hand.grip && event.preventDefault(),
    // The browser has taken the finger over, to scroll.
    onpointercancel: () => (hand.grip = null),
  };
}

export function matGestures(desk) {
  function onpointerdown(event) {
    const { piece: index, knob } = event.target.closest("[data-piece]")?.dataset ?? {};
    const piece = piecesOf(desk)[index];
    if (!piece?.corners) return;
    if (knob) return twist(desk, event, piece);
    const from = pointOf(event);
    carry(desk, event, piece, (point) => shifted(piece.corners, minus(point, from)));
  }

  /** A tap beside the pieces sends a loose one there. */
  function onTap(event, grip) {
    const piece = chosenPiece(desk);
    if (grip || !piece) return;
    if (piece.placement) handOf(desk).chosen = null;
    else drop(desk, piece.index, centredOn(piece.corners, pointOf(event)));
  }

  function onkeydown(event) {
    const action = !(event.ctrlKey || event.metaKey || event.altKey) && keyAction(desk, event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  return { onpointerdown, onkeydown, ...dragging(desk, onTap) };
}

export function trayGestures(desk, piece) {
  function takeUp() {
    if (choose(desk, piece)) bringOut(desk, piece.index);
    matElement().focus({ preventScroll: true });
  }

  return {
    onpointerdown: (event) =>
      carry(desk, event, piece, (point) => centredOn(piece.corners ?? piece.shape, point)),
    onclick: (event) => event.detail === 0 && takeUp(),
    ...dragging(desk, (_, grip) => grip && takeUp()),
  };
}

function keyAction(desk, { key: typed, shiftKey }) {
  const key = typed.toLowerCase();
  if (key === "n") return () => chooseNext(desk);
  const index = chosenPiece(desk)?.index;
  if (index === undefined) return null;
  if (key in ARROWS) return () => nudge(desk, index, times(ARROWS[key], shiftKey ? 1 : STEP));
  const sense = shiftKey ? -1 : 1;
  return {
    r: () => turn(desk, index, sense * TURN),
    t: () => turn(desk, index, sense * FINE_TURN),
    f: () => flip(desk, index),
    enter: () => drop(desk, index),
    " ": () => drop(desk, index),
    escape: () => putBack(desk, index),
  }[key];
}

/** The next piece that is still to lay, or once all are laid, the next of all. */
function chooseNext(desk) {
  const pieces = piecesOf(desk).filter(({ placement }) => !placement?.given);
  const unlaid = pieces.filter(({ placement }) => !placement);
  const choices = unlaid.length ? unlaid : pieces;
  const next = choices.find(({ index }) => index > (handOf(desk).chosen ?? -1)) ?? choices[0];
  if (next && choose(desk, next)) bringOut(desk, next.index);
}
