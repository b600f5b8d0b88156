// The deck: the card on show, the cards in this game, and those not painted yet.

import { marksOf, shapeOf } from "../../shapes.js";
import { chosenKey } from "../../tables.js";

/** A deck larger than this is a collection to pick from, not one game. */
const MOST_CARDS_DEALT = 6;

export const cardOnShow = (desk) => chosenKey(desk.tables.cards, desk.choices.card);

export const isPainted = (card) => shapeOf(card.cutout).length > 0;

export const isPlaying = (desk) => desk.choices.tool === "build";

export function lotSize({ lot = "8x8" }) {
  const marks = marksOf(lot);
  return [marks.length, marks[0].length];
}

export function builtOn({ placements = [] }, name) {
  return placements.filter((block) => block.card === name);
}

export function paintedCards({ cards }) {
  return Object.keys(cards).filter((name) => isPainted(cards[name]));
}

export function isInGame({ tables, aside }, name) {
  const isCollection = tables.deck && Object.keys(tables.cards).length > MOST_CARDS_DEALT;
  const chosen = new Map(aside.inGame).get(name);
  return chosen ?? (!isCollection || builtOn(tables, name).length > 0);
}

export function setInGame(aside, name, isIn) {
  const others = (aside.inGame ?? []).filter(([card]) => card !== name);
  aside.inGame = isIn === undefined ? others : [...others, [name, isIn]];
}

/** The cards that share the reserve. The one on show is always among them. */
export function cardsInGame(desk) {
  const shown = cardOnShow(desk);
  return paintedCards(desk.tables).filter((name) => name === shown || isInGame(desk, name));
}

export function showCard(desk, card) {
  desk.choose({ card });
  desk.refresh();
}

/** The library reads no card without a cut-out, so an unpainted one stands in as the whole lot. */
export function readable(tables) {
  const cutout = tables.lot ?? "8x8";
  const standIn = ([name, card]) => [name, isPainted(card) ? card : { kind: "residence", cutout }];
  return { ...tables, cards: Object.fromEntries(Object.entries(tables.cards).map(standIn)) };
}

/** How many blocks of each size the library says are left. */
export function blocksLeft(desk) {
  return (desk.view?.pieces ?? []).map(({ title, caption, patches }) => ({
    name: title,
    left: Number(/\d+/.exec(caption)),
    patch: patches[0],
  }));
}

/** Put blocks back in the reserve, and `then` alter the tables, as one step to undo. */
export function takeOff(desk, blocks, then) {
  if (blocks.length) desk.play({ move: { remove: blocks }, then });
  else if (then) desk.change(then);
}
