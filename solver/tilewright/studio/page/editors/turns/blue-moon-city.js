// Blue Moon City between two of your turns: the cards you drew, and what the other players did.

import { menu } from "../../core/fields.js";
import { h } from "../../core/view.js";
import { chosenKey, put } from "../../tables.js";
import { advice, button, inlineField, sentenceCase } from "../../views/controls.js";
import { turnEditor } from "./editor.js";
import { append, counter, dot, fields, foldedPart, named, part, removable } from "./form.js";

const COLOURS = ["black", "red", "blue", "white", "grey", "yellow", "brown", "green"];
const DRAGONS = ["red", "green", "blue"];

function form(desk, tables) {
  return [hand(desk), spaces(desk, tables), pieces(desk, tables), target(desk, tables)];
}

function hand(desk) {
  const card = (colour, value) =>
    h(
      "button.chip",
      {
        "aria-label": `Draw ${colour} ${value}`,
        repeats: true,
        onclick: () => append(desk, "hand", `${colour} ${value}`),
      },
      value,
    );
  const suit = (colour) =>
    h(
      "div.suit",
      null,
      h("span.field-name", null, dot(desk, colour), colour),
      (colour === "green" ? [1] : [1, 2, 3]).map((value) => card(colour, value)),
    );
  return [
    part(
      "Your hand",
      removable(desk, "hand", String, (it) => dot(desk, it.split(" ")[0])),
    ),
    part("Add the cards that you drew", h("div.suits", null, COLOURS.map(suit))),
  ];
}

/** Those that the position names, and a letter for each of the others. */
function playersOf({ players, you, scales = {}, buildings }) {
  const holders = Object.values(buildings).flatMap(({ filled = [] }) => filled);
  const known = new Set([you, ...Object.keys(scales), ...holders].filter(Boolean));
  const isFree = (letter) => ![...known].some((name) => name.toUpperCase() === letter);
  return [...known, ...[..."ABCD"].filter(isFree)].slice(0, players);
}

function spaces(desk, tables) {
  const sites = Object.entries(tables.buildings).filter(([, building]) => building.spaces);
  if (!sites.length) return null;
  const name = chosenKey(Object.fromEntries(sites), desk.choices.building);
  const { spaces: numbers, filled = numbers.map(() => "") } = tables.buildings[name];
  const holders = [
    ["", "Nobody"],
    ...playersOf(tables).map((player) => [
      player,
      player === tables.you ? `${player} (you)` : player,
    ]),
  ];

  function space(number, index) {
    const label = `Space ${index + 1}, worth ${number}`;
    const fill = (holder) =>
      desk.amend(({ buildings: { [name]: building } }) => {
        building.filled = (building.filled ?? numbers.map(() => "")).with(index, holder);
      });
    return inlineField(label, menu(label, holders, filled[index], fill));
  }

  const choose = (building) => desk.choose({ building });
  return part(
    "Spaces that the others filled",
    fields(
      inlineField("Building", menu("Building", named(sites.map(([key]) => key)), name, choose)),
      numbers.map(space),
    ),
  );
}

function pieces(desk, tables) {
  const { obelisk: prices = [], dragons = {}, scales = {} } = tables;
  const places = [["", "Off the board"], ...named(Object.keys(tables.buildings))];
  const set = (table, key) => (value) => desk.amend((it) => put((it[table] ??= {}), key, value));

  function dragon(colour) {
    const label = `${sentenceCase(colour)} dragon`;
    const where = menu(label, places, dragons[colour] ?? "", set("dragons", colour));
    return inlineField([dot(desk, colour), label], where);
  }

  const held = (player) => counter(`Scales of ${player}`, scales[player], set("scales", player));
  const setCrystals = (number) => desk.amend((it) => put(it, "crystals", number));
  return part(
    "Dragons, scales and offerings",
    fields(
      DRAGONS.map(dragon),
      playersOf(tables).map(held),
      counter("Your crystals", tables.crystals, setCrystals),
    ),
    prices.length > 0 &&
      h(
        "div.row",
        null,
        button("Another player made an offering", () => desk.amend((it) => it.obelisk.shift())),
        advice(`The next costs ${prices[0]}.`),
      ),
  );
}

function target(desk, tables) {
  const options = [["", "None"], ...named(Object.keys(tables.buildings))];
  const set = (name) => desk.amend((it) => put(it, "target", name));
  return foldedPart(
    "A building to finish",
    inlineField(
      "For Solve, and the fewest cards",
      menu("Target", options, tables.target ?? "", set),
    ),
  );
}

export const blueMoonCityEditor = turnEditor(form, {
  explanations: {
    "no-target": () => "This question needs a target. Pick one under “A building to finish”.",
  },
});
