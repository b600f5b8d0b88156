// Picking a piece from the tray, turning it, and laying it. The library says if it may lie there.

import { h } from "../core/view.js";
import { SQUARES } from "../grids.js";
import { WHOLE, covers, middleOf, moved, placeOf, placedShape, placement } from "../shapes.js";
import { board } from "./board.js";
import { button } from "./controls.js";
import { blamedShape, refusalNote } from "./moves.js";
import { shapeSvg } from "./panel.js";
import { solidSvg } from "./solid.js";

/** A piece's `sides` are patches: the one that is up, and the other if it can be flipped. */
export function hold(desk, name, sides, parts = sides[0].parts) {
  const back = placeOf(middleOf(parts)).map((at) => -at);
  desk.held = { name, sides, parts: moved(parts, ...back) };
  desk.refusal = null;
}

/** By one of its grid's moves. */
export function turnHeld({ held }, move = "turn") {
  held.parts = (held.sides[0].grid ?? SQUARES).after(move, held.parts);
}

export function flipHeld(desk) {
  turnHeld(desk, "flip");
  desk.held.sides = desk.held.sides.toReversed();
}

/** Buttons that each show a shape. */
export function tray(label, items) {
  return h(
    "div.tray",
    { role: "group", "aria-label": label },
    items.map(({ name, patch, note, isChosen, isSpent, onPick }) =>
      h(
        "button.tile",
        {
          key: name,
          class: isSpent && "spent",
          "aria-label": name,
          "aria-pressed": Boolean(isChosen),
          onclick: onPick,
        },
        h("span.tile-picture", null, (patch.grid?.isSolid ? solidSvg : shapeSvg)(patch)),
        h("span.tile-name", null, name, note && h("small", null, ` ${note}`)),
      ),
    ),
  );
}

/** An item of a tray that goes into the hand, or back. */
export function holdable(desk, name, sides) {
  const isChosen = desk.held?.name === name;
  function onPick(event) {
    if (isChosen) desk.held = null;
    else hold(desk, name, sides);
    const isByKeyboard = event.detail === 0;
    if (isByKeyboard && !isChosen) document.getElementById("board").focus();
  }
  const patch = isChosen ? { ...desk.held.sides[0], parts: desk.held.parts } : sides[0];
  return { name, patch, isChosen, onPick };
}

/** On a phone no pointer carries the piece, and the tray may be off the screen. */
export function inHand({ held }) {
  const patch = held && { ...held.sides[0], parts: held.parts };
  return h("span.in-hand", null, patch && (patch.grid?.isSolid ? solidSvg : shapeSvg)(patch));
}

export function handControls(desk, more, { isSolid } = SQUARES) {
  const { held } = desk;
  const flip = isSolid ? "Tip" : "Flip";
  return [
    h(
      "div.row.centred",
      null,
      inHand(desk),
      button("Turn", () => turnHeld(desk), {
        icon: "turn",
        disabled: !held,
        title: "Turn (R)",
        repeats: true,
      }),
      button(flip, () => flipHeld(desk), {
        icon: "flip",
        disabled: !(held?.sides.length > 1),
        title: `${flip} (F)`,
        repeats: true,
      }),
      more,
    ),
    refusalNote(desk),
  ];
}

/**
 * With a piece in hand a press lays it; with none, it lifts the one of `laid` that is there.
 * `liftsUnder(part)` gives one to lift even so, unless the piece has room there.
 * `shows(place)` says whether an advised move, a piece
 * to take off or a broken rule is on this board. `landing(parts, place)` is where the piece goes.
 */
export function layingBoard(desk, { laid, onLay, onLift, liftsUnder, panel, ...rest }) {
  const { marked = [], shows = () => true } = rest;
  const { landing = (parts, place) => moved(parts, ...place) } = rest;
  const { held } = desk;
  const laidAt = (part) => laid.findLast((each) => covers(placedShape(each), part));
  const { move, remove, reason } = (!desk.result?.isStale && desk.result?.answer) || {};
  const shown = (places) => places.filter((place) => place && shows(place));
  const hinted = shown([move]).map((it) => ({ parts: placedShape(it), style: "outline" }));
  const foul = (desk.isViewCurrent && desk.view.score.reason) || reason;
  const blamed = desk.refusal
    ? shown([desk.refusal]).map(blamedShape)
    : [...shown(remove ?? []).map(placedShape), ...shown([foul]).map(blamedShape)];
  return board({
    ...rest,
    panel: { ...panel, patches: [...panel.patches, ...hinted] },
    marked: [...marked, ...blamed],
    describe: (place) => laidAt([...place, WHOLE])?.piece,
    ghost: held && ((place) => ({ ...held.sides[0], parts: landing(held.parts, place) })),
    onEnd(part, isTap) {
      const landed = held && landing(held.parts, placeOf(part));
      const hasRoom = landed && !landed.some(laidAt);
      if (isTap && !hasRoom && liftsUnder?.(part)) onLift(liftsUnder(part));
      else if (held) onLay(placement(held.name, landed), held.sides[0]);
      else if (isTap && laidAt(part)) onLift?.(laidAt(part));
    },
  });
}

/** The patches that the library draws for a piece, without their outlines, so that they can move. */
export function sidesOf(desk, name) {
  const panel = desk.view?.pieces.find(({ title }) => title === name);
  return panel?.patches.map((patch) => ({ ...patch, rings: null }));
}
