// Laying the pieces turn by turn.

import { h } from "../../core/view.js";
import { isSame } from "../../documents.js";
import { placedShape } from "../../shapes.js";
import { put } from "../../tables.js";
import { advice, button } from "../../views/controls.js";
import { handControls, hold, holdable, layingBoard, tray, turnHeld } from "../../views/laying.js";
import { boardChart, boardPatches } from "./board.js";
import { today } from "./calendar.js";
import { landing } from "./landing.js";
import { piecesInView } from "./looks.js";
import { copiesInWords } from "./pieces.js";
import { valueMarks } from "./values.js";

export function playStage(desk) {
  const { labels, colours, wrap, placements: laid = [] } = desk.tables;
  const chart = boardChart(desk.tables);
  const pieces = piecesInView(desk);
  const named = (wanted) => pieces.find(({ name }) => name === wanted);
  const given = laid.filter((each) => each.given);

  function onLift(lifted) {
    if (lifted.given) {
      desk.refusal = { text: `${lifted.piece} is given, so it stays where it is`, move: lifted };
      return;
    }
    const { patch } = named(lifted.piece) ?? {};
    desk.change((tables) => {
      tables.placements = tables.placements?.filter((each) => !isSame(each, lifted));
    });
    // Its cells alone do not show where its spots are, nor how it hangs together over a join.
    const asLaid = placedShape(lifted).map((part) => chart.pointed(part));
    if (patch) hold(desk, lifted.piece, [patch, patch], patch.spots || wrap ? patch.parts : asLaid);
  }

  // Only the library knows which cells a date leaves open, and which colours laid pieces show.
  const isTheLibrarys = (labels || colours) && !chart.grid.isSolid && pieces.length > 0;
  const panel = isTheLibrarys
    ? desk.view.scene.panels[0]
    : { patches: boardPatches(desk), marks: valueMarks(desk.tables) };
  const mayMirror = chart.grid.isSolid && named(desk.held?.name)?.entry.turn === "mirror";
  const mirror = mayMirror && button("Mirror", () => turnHeld(desk, "mirror"), { repeats: true });
  const takeBack = button("Take back", () => desk.play({ undo: true }), {
    icon: "undo",
    disabled: laid.length === given.length,
  });
  return [
    layingBoard(desk, {
      label: "The board",
      chart,
      panel,
      laid,
      landing: (parts, place) => landing(desk.tables, parts, place),
      onLay: (move) => desk.play({ move }),
      onLift,
    }),
    handControls(desk, [mirror, takeBack], chart.grid),
    tray(
      "Pieces",
      pieces.map((piece) => inTray(desk, piece, laid)),
    ),
    advice("Pick a piece, then tap the board. Tap a laid piece to lift it."),
    laid.length > 0 && wholeLayout(desk, laid, given),
  ];
}

function inTray(desk, { name, entry, patch }, laid) {
  const used = laid.filter(({ piece }) => piece === name).length;
  // A mosaic's stock is for each colour, so no one number is left.
  const left = desk.tables.mosaic ? NaN : Number([entry.count ?? 1].flat().at(-1)) - used;
  const note = used && left >= 0 ? `(${left} left)` : copiesInWords(entry);
  return { ...holdable(desk, name, [patch, patch]), note, isSpent: left === 0 };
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
