// Blue Moon City's fields for the hand, the dragons, the scales and the target.

import { menu } from "../../core/fields.js";
import { h } from "../../core/view.js";
import { put } from "../../tables.js";
import { inlineField, sentenceCase } from "../../views/controls.js";
import { append, counter, dot, fields, foldedPart, named, part, removable } from "./form.js";

export const COLOURS = ["black", "red", "blue", "white", "grey", "yellow", "brown", "green"];
const DRAGONS = ["red", "green", "blue"];

export function hand(desk) {
  return part(
    "Your hand",
    removable(desk, "hand", String, (it) => dot(desk, it.split(" ")[0])),
  );
}

export function drawing(desk, title) {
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
  return part(title, h("div.suits", null, COLOURS.map(suit)));
}

/** Those that the position names, and a letter for each of the others. */
export function playersOf(tables) {
  const { players, you, scales = {}, others_offerings: offered, buildings } = tables;
  const holders = Object.values(buildings).flatMap(({ filled = [] }) => filled);
  const known = new Set([you, ...Object.keys({ ...scales, ...offered }), ...holders].filter(Boolean));
  const isFree = (letter) => ![...known].some((name) => name.toUpperCase() === letter);
  return [...known, ...[..."ABCD"].filter(isFree)].slice(0, players);
}

export function pieces(desk, tables) {
  const { dragons = {}, scales = {} } = tables;
  const places = [["", "Off the board"], ...named(Object.keys(tables.buildings))];
  const set = (table, key) => (value) => desk.amend((it) => put((it[table] ??= {}), key, value));

  function dragon(colour) {
    const label = `${sentenceCase(colour)} dragon`;
    const where = menu(label, places, dragons[colour] ?? "", set("dragons", colour));
    return inlineField([dot(desk, colour), label], where);
  }

  const held = (player) => counter(`Scales of ${player}`, scales[player], set("scales", player));
  const setCrystals = (number) => desk.amend((it) => put(it, "crystals", number));
  return fields(
    DRAGONS.map(dragon),
    playersOf(tables).map(held),
    counter("Your crystals", tables.crystals, setCrystals),
  );
}

export function target(desk, tables) {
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
