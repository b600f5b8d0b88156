// The cards of this round, place by place, and saying which card lies in a place.

import { h } from "../../core/view.js";
import { button } from "../../views/controls.js";
import { tray } from "../../views/laying.js";
import { shapeSvg } from "../../views/panel.js";
import {
  FOUNTAIN,
  HIDDEN,
  piecesDue,
  placesIn,
  playedCards,
  putCard,
  tileNames,
  wholeOrder,
} from "./cards.js";
import { sides } from "./city.js";

/** The place whose card is being asked for: the one picked, or else the one that is waited for. */
export function placeAsked(desk) {
  const [order, played] = [wholeOrder(desk), playedCards(desk.tables)];
  const open = placesIn(desk, desk.view.score.next.round).filter(
    (place) => !played.includes(order[place]),
  );
  if (open.includes(desk.choices.place)) return desk.choices.place;
  return piecesDue(desk).length ? undefined : open.find((place) => order[place] === HIDDEN);
}

export function places(desk, asked) {
  const { round } = desk.view.score.next;
  const [order, played, due] = [wholeOrder(desk), playedCards(desk.tables), piecesDue(desk)];
  const face = (card, text) => {
    const { held } = desk;
    const patch =
      held?.name === card ? { ...held.sides[0], parts: held.parts } : sides(desk, card)?.[0];
    return [
      h("span.tile-picture", null, patch ? shapeSvg(patch) : h("b", null, "?")),
      h("span.tile-name", null, text),
    ];
  };

  function place(at, index) {
    const card = order[at];
    const name = card === HIDDEN ? "hidden" : card;
    return h(
      "button.tile",
      {
        class: due.includes(card) && "due",
        "aria-label": `Card ${index + 1}: ${name}`,
        "aria-pressed": at === asked,
        title: "Say which card this is",
        disabled: played.includes(card),
        onclick: () => desk.choose({ place: at === desk.choices.place ? null : at }),
      },
      face(card, name),
    );
  }

  return h(
    "div.places",
    { role: "group", "aria-label": "This round’s cards" },
    placesIn(desk, round).map(place),
    h("div.tile", { class: due.includes(FOUNTAIN) && "due" }, face(FOUNTAIN, FOUNTAIN)),
  );
}

export function cardPicker(desk, place) {
  const [order, played] = [wholeOrder(desk), playedCards(desk.tables)];
  const round = placesIn(desk, desk.view.score.next.round);
  const unseen = tileNames(desk).filter((name) => !order.includes(name));
  const elsewhere = tileNames(desk).filter(
    (name) => order.includes(name) && !played.includes(name),
  );
  const isHidden = order[place] === HIDDEN;

  function pick(card) {
    desk.choose({ place: null });
    putCard(desk, place, card);
  }

  const drawOne = () => pick(unseen[Math.floor(Math.random() * unseen.length)]);
  const item = (name) => ({
    name,
    patch: sides(desk, name)[0],
    isChosen: name === order[place],
    onPick: () => pick(name),
  });
  return h(
    "div.stack.picker",
    null,
    h(
      "div.row.spread",
      null,
      h("h2", null, `Which is card ${round.indexOf(place) + 1}?`),
      isHidden
        ? button("Draw one for me", drawOne, { class: "primary", disabled: !unseen.length })
        : button("It is hidden", () => pick(HIDDEN)),
    ),
    tray("Cards still to come", [...unseen, ...elsewhere].map(item)),
  );
}
