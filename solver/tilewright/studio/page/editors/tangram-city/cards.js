// The order of the cards, as they come up at the table.

const HIDDEN = "?";

/** Put a card in the first open place of the order, after any that were played unseen. */
export function reveal(tables, card, tiles) {
  const order = (tables.order ??= []);
  const played = (tables.placements ?? []).map((step) => step.piece);
  for (const name of [...played, card]) {
    if (!tiles.includes(name) || order.includes(name)) continue;
    order[order.includes(HIDDEN) ? order.indexOf(HIDDEN) : order.length] = name;
  }
}

export function unseenCards({ order = [], placements = [] }, tiles) {
  return tiles.filter(
    (name) => !order.includes(name) && !placements.some((step) => step.piece === name),
  );
}

export function cardsInView({ order = [], placements = [] }) {
  return order.filter((name) => name !== HIDDEN && !placements.some((step) => step.piece === name));
}

export function tileNames(desk) {
  return desk.view?.pieces.map((panel) => panel.title) ?? [];
}
