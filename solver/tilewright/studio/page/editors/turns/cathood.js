// Cathood's fields for the rows of cards, a tile, and your resources.

import { menu } from "../../core/fields.js";
import { h } from "../../core/view.js";
import { put } from "../../tables.js";
import { button, inlineField, sentenceCase } from "../../views/controls.js";
import {
  amountsInWords,
  append,
  counter,
  dot,
  draftOf,
  fields,
  part,
  removable,
  withoutZeros,
} from "./form.js";
import { placeInWords } from "./grid.js";

const RESOURCES = ["purple", "orange", "green"];
const COMPASS = ["Top", "Right", "Bottom", "Left"];
const SIDES = [
  ["-", "Blank"],
  ...RESOURCES.map((colour) => [colour, `${sentenceCase(colour)} shop`]),
  ...["coffee", "dog", "bee", "building"].map((side) => [side, sentenceCase(side)]),
  ["petshop", "Pet shop"],
  ["petshop:closed", "Closed pet shop"],
  ...RESOURCES.map((colour) => [`park:${colour}`, `Park, ${colour}`]),
  ["park:closed", "Closed park"],
];

export const cardInWords = (card) =>
  `${card.points} point${card.points === 1 ? "" : "s"} for ${amountsInWords(card.cost) || "nothing"}`;

export function rows(desk, { mayReserve } = {}) {
  const [draft, set] = draftOf(desk, "draft", { purple: 0, orange: 0, green: 0, points: 1 });
  const { points, ...cost } = draft;
  const add = (key) => () => append(desk, key, { cost: withoutZeros(cost), points });
  const reserve = (kind) => () =>
    desk.amend((it) => (it.reserved = { kind, cost: withoutZeros(cost), points }));
  const price = (colour) =>
    counter(`Costs ${colour}`, cost[colour], set(colour), { mark: dot(desk, colour) });
  return [
    part("Toys on offer", removable(desk, "toys", cardInWords)),
    part("Buildings on offer", removable(desk, "buildings", cardInWords)),
    part(
      "Add a card",
      fields(RESOURCES.map(price), counter("Points", points, set("points"))),
      h(
        "div.row",
        null,
        button("Add a toy", add("toys"), { icon: "plus" }),
        button("Add a building", add("buildings"), { icon: "plus" }),
        mayReserve && ["toy", "building"].map((it) => button(`Reserve a ${it}`, reserve(it))),
      ),
    ),
  ];
}

/** The places that the picture's rulers number, of which `isWanted` picks some. */
function placesOn({ tiles }, isWanted) {
  const numbers = (list) => Array.from({ length: 2 * list.length + 1 }, (_, number) => number);
  return numbers(tiles)
    .flatMap((row) => numbers(tiles[0]).map((column) => [row, column]))
    .filter(([row, column]) => isWanted((row % 2) + (column % 2)))
    .map((place) => [place, placeInWords(place)]);
}

export function tileForm(desk, tables, centre) {
  const centres = placesOn(tables, (odd) => odd === 2);
  const indexOf = (place) => place.map((at) => (at - 1) / 2);
  const [row, column] = indexOf(centre);
  const change = (alter) =>
    desk.amend(
      ({ tiles }) => (tiles[row][column] = alter(tiles[row][column].split(" ")).join(" ")),
    );

  function side(now, index) {
    // One statue stands for all of a tile's entrances, so they close and open together.
    const isChanged = (to, was, at) =>
      at === index ||
      (to === "park:closed" && /^park/.test(was)) ||
      (/^park/.test(to) && was === "park:closed");
    const set = (to) =>
      change((sides) => sides.map((was, at) => (isChanged(to, was, at) ? to : was)));
    return inlineField(COMPASS[index], menu(`${COMPASS[index]} side`, SIDES, now, set));
  }

  function swap(other) {
    if (!other) return;
    const [i, j] = indexOf(other);
    desk.choose({ tile: other });
    desk.amend(
      ({ tiles }) => ([tiles[row][column], tiles[i][j]] = [tiles[i][j], tiles[row][column]]),
    );
  }

  const turn = (by) => () => change((sides) => [...sides.slice(by), ...sides.slice(0, by)]);
  const others = [["", "Swap with…"], ...centres.filter(([it]) => `${it}` !== `${centre}`)];
  return part(
    `The tile at ${placeInWords(centre).toLowerCase()}`,
    fields(tables.tiles[row][column].split(" ").map(side)),
    h(
      "div.row",
      null,
      button("Turn left", turn(1)),
      button("Turn right", turn(3)),
      h("span", { key: `${centre}` }, menu("Swap with", others, "", swap)),
    ),
  );
}

export function yours(desk, tables) {
  const { resources, discs } = tables;
  const set = (table, key) => (number) => desk.amend((it) => put(it[table], key, number));
  const held = (colour) =>
    counter(`Your ${colour}`, resources[colour], set("resources", colour), {
      mark: dot(desk, colour),
    });
  const setDiscs = (number) => desk.amend((it) => put(it, "discs", number));
  return fields(RESOURCES.map(held), counter("Actions in a turn", discs, setDiscs));
}
