// Playing a game card by card. The library says whose turn it is, and keeps the score.

import { h } from "../../dom.js";
import { placedShape, shapeOf, sizeOf } from "../../shapes.js";
import { advice, button, faultNote } from "../../views/controls.js";
import {
  addPlacement,
  handControls,
  hold,
  holdable,
  layingBoard,
  sidesOf,
  tray,
} from "../../views/laying.js";
import { cardsInView, reveal, tileNames, unseenCards } from "./cards.js";

const FOUNTAIN = "fountain";

export function cityPatches({ tables, catalogue: { hues } }) {
  const { board = "7x7", start = {}, placements = [] } = tables;
  return [
    { parts: shapeOf(board), style: "ground" },
    ...Object.entries(start).map(([colour, drawing]) => ({
      parts: shapeOf(drawing),
      fill: hues[colour],
    })),
    ...placements.map((step) => ({ parts: placedShape(step), fill: hues[step.colour ?? "sky"] })),
  ];
}

export const citySize = ({ tables }) => sizeOf(tables.board ?? "7x7");

function sides(desk, name) {
  return name === FOUNTAIN
    ? [{ parts: shapeOf("◣"), fill: desk.catalogue.hues.sky }]
    : sidesOf(desk, name);
}

/** The pieces that may be laid now. A card that has not come up yet is not among them. */
export function piecesDue(desk) {
  const next = desk.view?.score.next;
  if (!next) return [];
  return next.hidden ? next.cards.filter((card) => desk.tables.order?.includes(card)) : next.cards;
}

export function takeStep(desk, step) {
  desk.changeIfLegal((tables) => {
    reveal(tables, step.piece, tileNames(desk));
    addPlacement(tables, step);
  });
}

export function playing(desk) {
  const due = piecesDue(desk);
  // A lone piece is always in hand: there is nothing else to pick.
  if (desk.isViewCurrent && due.length === 1 && !desk.held) hold(desk, due[0], sides(desk, due[0]));
  const giveUp = () => takeStep(desk, { piece: desk.held.name, skip: true });
  return [
    layingBoard(desk, {
      label: "The city",
      size: citySize(desk),
      panel: { patches: cityPatches(desk) },
      laid: desk.tables.placements ?? [],
      onLay: (step, { colour }) => takeStep(desk, { ...step, colour }),
    }),
    h(
      "div.hand",
      null,
      due.length > 0 &&
        tray(
          "To lay now",
          due.map((name) => holdable(desk, name, sides(desk, name))),
        ),
      h(
        "div.stack",
        null,
        handControls(desk, button("Give it up", giveUp, { disabled: !desk.held })),
      ),
    ),
    faultNote(desk.faultAt("order") ?? desk.faultAt("placements")),
    desk.view?.score.next && comingCards(desk, due),
  ];
}

function comingCards(desk, due) {
  const tiles = tileNames(desk);
  const unseen = unseenCards(desk.tables, tiles);
  const waiting = cardsInView(desk.tables).filter((name) => !due.includes(name));
  const turnUp = (card) => desk.change((tables) => reveal(tables, card, tiles));
  const drawOne = () => turnUp(unseen[Math.floor(Math.random() * unseen.length)]);
  const item = (name) => ({ name, patch: sides(desk, name)[0], onPick: () => turnUp(name) });
  return [
    waiting.length > 0 && advice(`Then: ${waiting.join(", ")}.`),
    unseen.length > 0 && [
      h(
        "div.row.spread",
        null,
        h("h2", null, due.length ? "Which other cards are in view?" : "Which card came up?"),
        button("Draw one for me", drawOne, { class: !due.length && "primary" }),
      ),
      tray("Cards still to come", unseen.map(item)),
    ],
  ];
}
