// Setting Blue Moon City up: the layout, each building, the obelisk, the players and the rules.

import { checkbox, menu, textInput } from "../../core/fields.js";
import { h } from "../../core/view.js";
import { chosenKey, freeName, put, renamed } from "../../tables.js";
import { advice, button, inlineField, sentenceCase } from "../../views/controls.js";
import { COLOURS, drawing, hand, pieces, playersOf } from "./blue-moon-city.js";
import { city, holdersOf } from "./blue-moon-city-board.js";
import { append, counter, draftOf, fields, foldedPart, named, part, removable } from "./form.js";

/** @import { Desk } from "../../core/desk.js" */
/** @import { Tables } from "../../core/editor.js" */
/** @import { Place } from "./grid.js" */

export const BLANK = `game = "blue-moon-city"
players = 2
you = "A"
at = "courtyard"

[buildings.courtyard]
at = [2, 2]
obelisk = true
`;
const BONUSES = {
  construction: "For everyone who helped",
  majority: "For whoever holds most spaces",
  neighbourhood: "For finishing a building beside it",
};
/** @type {[string, string][]} */
const RULES = [
  ["described", "As described"],
  ["published", "As published"],
];
/** @type {Record<string, [string, number]>} Each in words, and what a file means by leaving it out. */
const PAYOUTS = {
  most: ["most scales", 6],
  tied: ["a tie for most", 3],
  three: ["three scales", 3],
};

/** @type {(desk: Desk, tables: Tables) => unknown[]} */
export function setUp(desk, tables) {
  const name = chosenKey(tables.buildings, desk.choices.building);
  const { isMoving } = desk.choices;

  /** @param {Place} at */
  function onFreePlace(at) {
    const building = isMoving ? name : freeName(tables.buildings, "site");
    desk.choose({ building, isMoving: false });
    desk.amend(({ buildings }) => {
      buildings[building] = { ...(buildings[building] ?? { colour: "any", spaces: [3] }), at };
    });
  }

  /** @param {string} building */
  function onPress(building) {
    desk.choose({ building: isMoving ? name : building, isMoving: false });
    if (!isMoving) return;
    desk.amend(({ buildings: { [name]: one, [building]: other } }) => {
      if (one && other) [one.at, other.at] = [other.at, one.at];
    });
  }

  return [
    city(desk, tables, {
      onPress,
      onFreePlace,
      marksOf: (it) => ({ "aria-pressed": it === name }),
    }),
    advice(
      isMoving
        ? `Tap the place for ${name}, or a building to swap it with.`
        : "Tap + to add a building, or a building to change it.",
    ),
    buildingForm(desk, tables, name),
    obelisk(desk, tables),
    players(desk, tables),
    hand(desk),
    drawing(desk, "Add a card to your hand"),
    part("Dragons, scales and crystals", pieces(desk, tables)),
  ];
}

/** @type {(desk: Desk, tables: Tables, name: string) => unknown} */
function buildingForm(desk, tables, name) {
  const building = tables.buildings[name];
  /** @param {(building: Tables, tables: Tables) => unknown} alter */
  const change = (alter) => desk.amend((it) => it.buildings[name] && alter(it.buildings[name], it));

  /** @param {string} wanted */
  function rename(wanted) {
    const to = freeName(tables.buildings, wanted || "site");
    desk.choose({ building: to });
    change((_, it) => {
      it.buildings = renamed(it.buildings, name, to);
      follow(it, name, to);
    });
  }

  const remove = () =>
    change((_, it) => {
      delete it.buildings[name];
      follow(it, name, null);
      it.at ??= Object.keys(it.buildings)[0];
    });
  /** @param {boolean} isHere */
  const setObelisk = (isHere) =>
    change((own, it) => {
      for (const each of Object.values(it.buildings)) delete each.obelisk;
      own.obelisk = isHere;
    });
  /** @type {(entry: [string, string]) => unknown} */
  const bonus = ([kind, who]) => [
    h("h3", null, who),
    fields(
      ["crystals", "cards", "scales"].map((unit) =>
        counter(
          `${sentenceCase(kind)} ${unit}`,
          building[kind]?.[unit],
          (/** @type {number} */ to) => change((own) => put((own[kind] ??= {}), unit, to)),
        ),
      ),
    ),
  ];
  const setColour = (/** @type {string} */ colour) => change((own) => (own.colour = colour));
  return part(
    "This building",
    fields(
      inlineField("Name", textInput("Name of the building", name, rename)),
      inlineField(
        "Colour",
        menu("Colour", named(["any", ...COLOURS]), building.colour ?? "any", setColour),
      ),
    ),
    spaces(tables, building, change),
    foldedPart("Its bonuses", Object.entries(BONUSES).map(bonus)),
    checkbox("The obelisk stands here", Boolean(building.obelisk), setObelisk),
    h(
      "div.row",
      null,
      button("Put your pawn here", () => change((_, it) => (it.at = name)), {
        disabled: tables.at === name,
      }),
      button("Move it", () => desk.choose({ isMoving: true })),
      button("Remove it", remove, {
        icon: "bin",
        disabled: Object.keys(tables.buildings).length < 2,
      }),
    ),
  );
}

/**
 * What names a building follows it to its new name, or goes with it.
 * @param {Tables} tables
 * @param {string} from
 * @param {string | null} to
 */
function follow(tables, from, to) {
  const { dragons = {} } = tables;
  for (const key of ["at", "target"]) if (tables[key] === from) put(tables, key, to);
  for (const key of Object.keys(dragons)) if (dragons[key] === from) put(dragons, key, to);
}

/**
 * @param {Tables} tables
 * @param {Tables} building
 * @param {(alter: (building: Tables) => unknown) => void} change
 */
function spaces(tables, building, change) {
  /** @type {[string, string][]} */
  const holders = ["", ...playersOf(tables)].map((it) => [it, it || "Free"]);
  /** @param {(numbers: number[], filled: string[]) => unknown} alter */
  const changeSpaces = (alter) =>
    change((own) => {
      Object.assign(own, {
        colour: own.colour ?? "any",
        spaces: own.spaces ?? [],
        filled: holdersOf(own),
      });
      alter(own.spaces, own.filled);
    });
  /** @type {(holder: string, index: number) => unknown} */
  const space = (holder, index) =>
    h(
      "div.row.unbroken.space",
      null,
      counter(
        `Space ${index + 1}`,
        building.spaces[index],
        (/** @type {number} */ to) => changeSpaces((numbers) => (numbers[index] = to)),
        { least: 1 },
      ),
      menu(`Holder of space ${index + 1}`, holders, holder, (to) =>
        changeSpaces((_, filled) => (filled[index] = to)),
      ),
    );
  const add = () => changeSpaces((numbers, filled) => (numbers.push(3), filled.push("")));
  const drop = () => changeSpaces((numbers, filled) => (numbers.pop(), filled.pop()));
  return [
    fields(holdersOf(building).map(space)),
    h(
      "div.row",
      null,
      button("Add a space", add, { icon: "plus", repeats: true }),
      building.spaces?.length > 0 && button("Drop the last", drop, { icon: "minus" }),
    ),
  ];
}

/** @type {(desk: Desk, tables: Tables) => unknown} */
function obelisk(desk, tables) {
  const [{ price }, set] = draftOf(desk, "priceDraft", { price: 7 });
  /** @param {number} made */
  const setOfferings = (made) =>
    desk.amend((it) => {
      put(it, "offerings", made);
      delete it.won;
    });
  /** @param {string} player */
  const madeBy = (player) =>
    counter(`Offerings of ${player}`, tables.others_offerings?.[player], (/** @type {any} */ to) =>
      desk.amend((it) => put((it.others_offerings ??= {}), player, to || null)),
    );
  return part(
    "The obelisk's free spaces, in order",
    removable(desk, "obelisk", (/** @type {number} */ it) => `${it} crystals`),
    fields(
      counter("Price", price, set("price")),
      button("Add this price", () => append(desk, "obelisk", price), {
        icon: "plus",
        repeats: true,
      }),
      counter("Your offerings so far", tables.offerings, setOfferings),
      playersOf(tables).slice(1).map(madeBy),
    ),
  );
}

/** @type {(desk: Desk, tables: Tables) => unknown} */
function players(desk, tables) {
  /** @type {string[]} */
  const names = playersOf(tables);

  /** @type {(from: string, to: string) => void} */
  function rename(from, to) {
    const isTaken = names.some((it) => it !== from && it.toLowerCase() === to.toLowerCase());
    if (isTaken) return desk.refuse("Another player has that name.");
    desk.amend((it) => {
      // A file knows the other players only by their scales, spaces and offerings.
      const seated = Object.fromEntries(names.map((name) => [name, it.scales?.[name] ?? 0]));
      it.scales = renamed(seated, from, to);
      it.others_offerings = renamed(it.others_offerings ?? {}, from, to);
      if (it.you === from) it.you = to;
      for (const each of Object.values(it.buildings)) {
        each.filled = holdersOf(each).map((holder) => (holder === from ? to : holder));
      }
    });
  }

  /** @param {number} count */
  const setCount = (count) =>
    desk.amend((it) => {
      it.players = count;
      for (const name of names.slice(count)) if (it.scales?.[name] === 0) delete it.scales[name];
    });
  /** @type {(name: string, index: number) => unknown} */
  function seat(name, index) {
    const label = index ? `Player ${index + 1}` : "Your name";
    return inlineField(
      label,
      textInput(label, name, (to) => rename(name, to)),
    );
  }

  /** @type {(entry: [string, [string, number]]) => unknown} */
  const paid = ([key, [words, usual]]) =>
    counter(
      `Crystals for ${words}`,
      tables.scale_payout?.[key] ?? usual,
      (/** @type {number} */ to) => desk.amend((it) => put((it.scale_payout ??= {}), key, to)),
    );
  const setRules = (/** @type {string} */ rules) => desk.amend((it) => (it.rules = rules));
  return part(
    "Players and rules",
    fields(
      inlineField(
        "Players",
        menu(
          "Players",
          [2, 3, 4].map((it) => [it, it]),
          tables.players,
          setCount,
        ),
      ),
      inlineField("Rules", menu("Rules", RULES, tables.rules ?? "described", setRules)),
      names.map(seat),
    ),
    foldedPart("When the scales run out", fields(Object.entries(PAYOUTS).map(paid))),
  );
}
