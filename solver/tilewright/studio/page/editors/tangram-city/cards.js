// The order of the cards: a place for each, which is hidden until somebody names it.

export const HIDDEN = "?";
export const FOUNTAIN = "fountain";

export const tileNames = (desk) => desk.view?.pieces.map((panel) => panel.title) ?? [];

export const roundsOf = (desk) => desk.view?.tables.rounds ?? [];

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export function playedCards({ placements = [] }) {
  return placements.map((step) => step.piece).filter((piece) => piece !== FOUNTAIN);
}

/** Every place of the game. A file may leave out of its order the cards that were played. */
export function wholeOrder(desk) {
  const { order = [] } = desk.tables;
  const unlisted = playedCards(desk.tables).filter((card) => !order.includes(card));
  return Array.from({ length: sum(roundsOf(desk)) }, (_, place) =>
    (order[place] ?? HIDDEN) === HIDDEN ? (unlisted.shift() ?? HIDDEN) : order[place],
  );
}

/** Where the cards of a round, counted from 1, stand in the order. */
export function placesIn(desk, round) {
  const rounds = roundsOf(desk);
  const first = sum(rounds.slice(0, round - 1));
  return Array.from({ length: rounds[round - 1] }, (_, index) => first + index);
}

/** A card that stands elsewhere changes places with the one that is here. */
export function putCard(desk, place, card) {
  desk.change((tables, aside) => {
    const order = wholeOrder(desk);
    if (card !== HIDDEN && order.includes(card)) order[order.indexOf(card)] = order[place];
    order[place] = card;
    while (order.at(-1) === HIDDEN) order.pop();
    tables.order = order;
    aside.shuffled &&= aside.shuffled.filter((other) => other !== card);
  });
}

/** The last round's cards may be laid in any order, so a hint needs to know them all. */
export function hidesLastCards(desk) {
  const round = desk.view?.score.next?.round;
  const order = wholeOrder(desk);
  return round === roundsOf(desk).length && placesIn(desk, round).some((at) => order[at] === HIDDEN);
}

/** The pieces that may be laid now. A card that has not come up yet is not among them. */
export function piecesDue(desk) {
  const next = desk.view?.score.next;
  if (!next) return [];
  const { order } = desk.view.tables;
  return next.hidden ? next.cards.filter((card) => order.includes(card)) : next.cards;
}
