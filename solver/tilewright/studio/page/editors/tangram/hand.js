// What can be done with a piece, by any means: mouse, finger, key or button.

import { byObject } from "../../memo.js";
import { isDesign, matOf, piecesOf, placementsWithout, setDown, spotsOf } from "./pieces.js";
import { centreOf, centredOn, flipped, plus, radians, shifted, turned } from "./plane.js";
import { snapped } from "./snapping.js";

export const TURN = radians(45);
export const FINE_TURN = radians(15);

/** Just over half a turn's step, so that steps and snapping reach a figure at any angle. */
const SNAP_TURN = 0.52 * TURN;
const DESIGN_SNAP_TURN = 0.4 * FINE_TURN;

const hands = byObject(() => ({
  /** The index of the piece that the keys and buttons act on. */
  chosen: null,
  /** The pointer's hold on a piece. */
  grip: null,
  /** The corners of pieces that were let go, by index, until the library has answered. */
  falling: new Map(),
  /** The solution or closest fit that was asked for. It stays on the mat while the pieces are laid. */
  solution: null,
  /** The document has just been made from a design. */
  isJustSaved: false,
}));

export const handOf = (desk) => hands(desk.document);

export function chosenPiece(desk) {
  return piecesOf(desk).find(({ index, corners }) => corners && index === handOf(desk).chosen);
}

/** Whether it can be moved. */
export function choose(desk, piece) {
  const isGiven = piece.placement?.given;
  handOf(desk).chosen = isGiven ? null : piece.index;
  if (isGiven) desk.refusal = { text: `the ${piece.name} piece is given, so it stays where it is` };
  return !isGiven;
}

export function keepSolution(desk) {
  const { question, answer } = desk.result;
  const isSolution = question.verb !== "hint" && answer.placements && !answer.remove?.length;
  handOf(desk).solution = isSolution ? { answer, outline: String(desk.tables.outline) } : null;
}

/** What an answer shows on the mat: a whole `layout`, a `move`, or pieces to `remove`. */
export function adviceOf(desk) {
  const { solution } = handOf(desk);
  const { answer } = desk.result ?? (solution?.outline === String(desk.tables.outline) && solution);
  const { move, remove = [], placements = [] } = answer ?? {};
  const cornersOf = ({ vertices }) => matOf(desk).inUnits(vertices);
  if (move === undefined && !remove.length) return { layout: placements.map(cornersOf) };
  return { move: move && cornersOf(move), remove: remove.map(cornersOf) };
}

/** Where the piece would snap to from `corners`, if anywhere. */
export function landing(desk, index, corners) {
  const { move, layout = [] } = adviceOf(desk);
  const laid = piecesOf(desk).filter((piece) => piece.placement && piece.index !== index);
  return snapped(corners, {
    figure: matOf(desk).figure,
    others: laid.map((piece) => piece.corners),
    guides: move ? [move] : layout,
    mostTurn: isDesign(desk) ? DESIGN_SNAP_TURN : SNAP_TURN,
  });
}

/** Out of the tray, into whichever corner of the mat is the emptiest. */
export function bringOut(desk, index) {
  act(desk, index, (piece) => {
    if (piece.corners) return;
    const { span, figure } = matOf(desk);
    const taken = [...figure.flat(), ...piecesOf(desk).flatMap(({ corners }) => corners ?? [])];
    const room = ([x, y]) => Math.min(...taken.map(([u, v]) => Math.hypot(x - u, y - v)));
    const inset = Math.max(...piece.shape.flat().map(Math.abs));
    const ends = [span / 2 - inset, inset - span / 2];
    const nooks = ends.flatMap((y) => ends.map((x) => [x, y]));
    const [nook] = nooks.sort((one, other) => room(other) - room(one));
    setDown(desk, piece, centredOn(piece.shape, nook));
  });
}

export function putBack(desk, index) {
  if (isDesign(desk)) return;
  handOf(desk).chosen = null;
  act(desk, index, (piece) => piece.corners && setDown(desk, piece, null));
}

export function nudge(desk, index, shift) {
  act(desk, index, (piece) => {
    setDown(desk, piece, onMat(desk, shifted(piece.corners, shift)), `nudge ${index}`);
  });
}

export function turn(desk, index, angle) {
  act(desk, index, (piece) => tryOut(desk, piece, turned(piece.corners, angle)));
}

export function flip(desk, index) {
  act(desk, index, (piece) => tryOut(desk, piece, flipped(piece.corners)));
}

/** Lay it at `corners`, or else where it is. If it is refused, it stays there, loose. */
export function drop(desk, index, corners) {
  const { falling } = handOf(desk);
  if (corners) falling.set(index, corners);
  act(desk, index, (piece) => {
    const here = onMat(desk, corners ?? piece.corners);
    const place = landing(desk, index, here) ?? here;
    if (isDesign(desk)) setDown(desk, piece, place);
    else lay(desk, piece, place, here);
  });
  desk.inTurn(() => falling.get(index) === corners && falling.delete(index));
}

/** A piece that is being turned is laid as soon as it fits, and is not scolded until then. */
function tryOut(desk, piece, corners) {
  const place = !isDesign(desk) && landing(desk, piece.index, corners);
  if (!place) return setDown(desk, piece, corners);
  lay(desk, piece, place, corners);
  desk.inTurn(() => (desk.refusal = null));
}

/** If the library refuses, the piece is loose at `here`. */
function lay(desk, piece, place, here) {
  desk.play({
    move: { piece: piece.name, vertices: matOf(desk).inFile(place) },
    laying: piece,
    otherwise: () => setDown(desk, piece, here),
  });
}

/** A laid piece that is moved is lifted and laid again in one step. */
export function forPlay(desk, { laying = {} } = {}) {
  return { tables: { ...desk.tables, placements: placementsWithout(desk, laying) } };
}

export function afterPlay(desk, played, { move, laying }, { aside }) {
  const spots = spotsOf(piecesOf(desk));
  if (laying) spots[laying.index] = { laid: move.vertices };
  aside.spots = spotsOf(piecesOf(desk, played, { spots }));
  return played;
}

/** Each act starts from what the one before it left. */
function act(desk, index, work) {
  const { document } = desk;
  const isStillOpen = () => desk.document === document && desk.tables && matOf(desk);
  desk.inTurn(() => isStillOpen() && work(piecesOf(desk)[index]));
}

/** With its centre on the mat, so that it cannot be lost beyond the edge. */
function onMat(desk, corners) {
  const { middle, span } = matOf(desk);
  const reach = span / 2 - 0.3;
  const within = (at, axis) => Math.max(-reach, Math.min(at - middle[axis], reach));
  return centredOn(corners, plus(middle, centreOf(corners).map(within)));
}
