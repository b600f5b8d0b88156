// The deck, and the card on show.

import { marksOf, shapeOf } from "../../shapes.js";
import { chosenKey } from "../../tables.js";

export const cardOnShow = (desk) => chosenKey(desk.tables.cards, desk.choices.card);

export const isPainted = (card) => shapeOf(card.cutout).length > 0;

export function lotSize({ lot = "8x8" }) {
  const marks = marksOf(lot);
  return [marks.length, marks[0].length];
}

export function builtOn({ placements = [] }, name) {
  return placements.filter((block) => block.card === name);
}

/** A block goes from the reserve onto the lot. The library counts the sizes that are not set. */
export function build(tables, block) {
  tables.placements = [...(tables.placements ?? []), block];
  if (tables.reserve?.[block.piece] > 0) tables.reserve[block.piece] -= 1;
}

export function takeOff(tables, index) {
  const [{ piece }] = tables.placements.splice(index, 1);
  if (Number.isInteger(tables.reserve?.[piece])) tables.reserve[piece] += 1;
}

/** Cards with nothing painted yet are no part of the file. */
export function withoutBlankCards(tables) {
  const cards = Object.fromEntries(
    Object.entries(tables.cards).filter(([, card]) => isPainted(card)),
  );
  const placements = tables.placements?.filter((block) => Object.hasOwn(cards, block.card));
  return { ...tables, cards, placements };
}
