// The deck: the card on show, the cards in this game, and those not painted yet.

import { marksOf, shapeOf } from "../../shapes.js";
import { chosenKey } from "../../tables.js";

/** A deck larger than this is a collection to pick from, not one game. */
const MOST_CARDS_DEALT = 6;

/** The card of a first visit. */
export const SAMPLE = "........\n...##...\n..####..\n.######.\n.######.\n.##..##.\n.##..##.\n";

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

const lacksKind = (tables, card) => tables.level === "2B" && !card.kind;

/** Those that the library can answer for. One that it cannot must not hide the others' verdicts. */
export function readyCards(tables) {
  return paintedCards(tables).filter((name) => !lacksKind(tables, tables.cards[name]));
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
  const ready = readyCards(desk.tables);
  const isIn = (name) => name === shown || (ready.includes(name) && isInGame(desk, name));
  return paintedCards(desk.tables).filter(isIn);
}

export function showCard(desk, card) {
  desk.choose({ card });
  desk.refresh();
}

/**
 * The library reads no card without a cut-out, so an unpainted one stands in as the whole lot.
 * One that lacks its kind is lent one, unless it is the card `asked` about.
 */
export function readable(tables, asked) {
  function standIn([name, card]) {
    if (!isPainted(card)) return [name, { kind: "residence", cutout: tables.lot ?? "8x8" }];
    return [name, lacksKind(tables, card) && name !== asked ? { ...card, kind: "residence" } : card];
  }

  return { ...tables, cards: Object.fromEntries(Object.entries(tables.cards).map(standIn)) };
}

/** A question about all the cards that are ready, whichever one is on show. */
export function aboutTheDeck({ tables }, options, purpose) {
  const card = readyCards(tables);
  const deck = readable({ ...tables, pile: undefined });
  return { verb: "best", tables: deck, options: { card, ...options }, purpose };
}

/** How many blocks of each size the library says are left. */
export function blocksLeft(desk) {
  return (desk.view?.pieces ?? []).map(({ title, copies, patches }) => ({
    name: title,
    left: copies,
    patch: patches[0],
  }));
}

/** Put blocks back in the reserve, and `then` alter the tables, as one step to undo. */
export function takeOff(desk, blocks, then) {
  if (blocks.length) desk.play({ move: { remove: blocks }, then });
  else if (then) desk.change(then);
}
