// Laying the pieces turn by turn.

import { h } from "../../dom.js";
import { placedShape, sizeOf } from "../../shapes.js";
import { put } from "../../tables.js";
import { advice, button } from "../../views/controls.js";
import { handControls, hold, holdable, layingBoard, sidesOf, tray } from "../../views/laying.js";
import { boardPatches } from "./board.js";
import { today } from "./calendar.js";

const bothSides = (desk, name) => sidesOf(desk, name)?.flatMap((patch) => [patch, patch]);

export function playStage(desk) {
  const { board, labels, placements: laid = [] } = desk.tables;
  const given = laid.filter((each) => each.given);

  function onLift(lifted) {
    if (lifted.given) {
      desk.refusal = { text: `${lifted.piece} is given, so it stays where it is`, move: lifted };
      return;
    }
    const sides = bothSides(desk, lifted.piece);
    desk.change((tables) => tables.placements.splice(laid.indexOf(lifted), 1));
    if (sides) hold(desk, lifted.piece, sides, placedShape(lifted));
  }

  // Only the library knows which squares of a calendar the date leaves open.
  const panel = (labels && desk.view?.scene.panels[0]) || { patches: boardPatches(desk) };
  const takeBack = button("Take back", () => desk.play({ undo: true }), {
    icon: "undo",
    disabled: laid.length === given.length,
  });
  return [
    layingBoard(desk, {
      label: "The board",
      size: sizeOf(board),
      panel,
      laid,
      onLay: (move) => desk.play({ move }),
      onLift,
    }),
    handControls(desk, takeBack),
    tray(
      "Pieces",
      (desk.view?.pieces ?? []).map((piece) => inTray(desk, piece, laid)),
    ),
    advice("Pick a piece, then tap the board. Tap a laid piece to lift it."),
    laid.length > 0 && wholeLayout(desk, laid, given),
  ];
}

function inTray(desk, { title, caption }, laid) {
  const used = laid.filter(({ piece }) => piece === title).length;
  const left = Number(/\d+$/.exec(caption)?.[0]) - used;
  const note = used && left >= 0 ? `(${left} left)` : caption;
  return { ...holdable(desk, title, bothSides(desk, title)), note, isSpent: left === 0 };
}

function wholeLayout(desk, laid, given) {
  const lay = (placements) => () => desk.change((tables) => put(tables, "placements", placements));
  const quiet = (label, onclick) => button(label, onclick, { class: "quiet" });
  const hasOwn = laid.length > given.length;
  return [
    given.length > 0 && advice("A piece with studs is given: it is part of the challenge."),
    h(
      "div.row.centred",
      null,
      hasOwn && quiet("Take all off", lay(given.length ? given : null)),
      hasOwn && quiet("Make these given", lay(laid.map((each) => ({ ...each, given: true })))),
      given.length > 0 && quiet("Free the given", lay(laid.map(({ given, ...each }) => each))),
    ),
  ];
}

/** Only the placements are taken, so that a set stays a set and today stays today. */
export function afterPlay(desk, { placements }, _, { aside }) {
  desk.choose({ tool: "lay" });
  aside.day = today();
  return { ...desk.tables, placements };
}
