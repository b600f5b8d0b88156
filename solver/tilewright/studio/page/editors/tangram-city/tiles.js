// The tiles, and what is printed on the board.

import { h } from "../../core/view.js";
import { drawingOf, shapeOf } from "../../shapes.js";
import { put } from "../../tables.js";
import { paintingBoard } from "../../views/board.js";
import { advice, button, faultNote, segments } from "../../views/controls.js";
import { tray } from "../../views/laying.js";
import {
  SOLID_BRUSHES,
  brushes,
  chosenBrush,
  renameInPlacements,
  workshop,
} from "../../views/workshop.js";
import { playWith } from "./box.js";
import { HIDDEN } from "./cards.js";
import { cityPatches, citySize } from "./city.js";

export function tilesStage(desk) {
  if (typeof desk.tables.tiles === "string") {
    const item = ({ title, patches }) => ({
      name: title,
      patch: patches[0],
      onPick: () => changeSample(desk, title),
    });
    return [
      advice("These are Tilewright’s own tiles, not the publisher’s. Pick one to change it."),
      tray("Tiles", (desk.view?.pieces ?? []).map(item)),
      h(
        "div.row.centred",
        null,
        button("Enter my own instead", () => enterOwn(desk), { icon: "brush" }),
      ),
    ];
  }
  return [
    advice("Draw each tile red side up. They are kept in their box, for every later game."),
    ...workshop(desk, {
      key: "tiles",
      noun: "tile",
      drawingIn: (it) => it,
      entryWith: (it) => it,
      onRename,
    }),
  ];
}

/** Without a tile that was played, the game goes back to the step before it. */
function onRename(tables, from, to) {
  const step = tables.placements?.findIndex(({ piece }) => piece === from) ?? -1;
  if (to === null && step >= 0) tables.placements.length = step;
  renameInPlacements(tables, "piece", from, to);
  tables.order &&= tables.order.map((card) => (card === from ? (to ?? HIDDEN) : card));
}

function changeSample(desk, piece) {
  const drawings = desk.view.pieces.map(({ title, patches }) => [
    title,
    drawingOf(patches[0].parts),
  ]);
  desk.choose({ piece });
  desk.change((tables) => (tables.tiles = Object.fromEntries(drawings)));
}

export const enterOwn = (desk) => playWith(desk, { tile: "#\n" }, "tiles");

export function startStage(desk) {
  const colour = desk.choices.colour ?? "red";
  const colours = segments(
    "Colour",
    [
      ["red", "Red"],
      ["green", "Green"],
    ],
    colour,
    (to) => desk.choose({ colour: to }),
  );
  return [
    paintingBoard(desk, {
      label: "The printed start",
      size: citySize(desk),
      panel: { patches: cityPatches(desk) },
      brush: chosenBrush(desk, SOLID_BRUSHES),
      read: (tables) => tables.start?.[colour],
      write: (tables, drawing) =>
        put((tables.start ??= {}), colour, shapeOf(drawing).length ? drawing : null),
    }),
    faultNote(desk.faultAt("start")),
    h("div.row.centred", null, colours, brushes(desk, SOLID_BRUSHES)),
    advice("Paint what is already printed on your board."),
  ];
}
