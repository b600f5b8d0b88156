// Prices, values and the budget, and a mosaic's stock and prices by colour.

import { checkbox, textInput } from "../../core/fields.js";
import { put } from "../../tables.js";
import { advice, group, inlineField, setting } from "../../views/controls.js";
import { colourName, lettersOf } from "./mosaic.js";

/** @import { Desk } from "../../core/desk.js" */
/** @import { Tables } from "../../core/editor.js" */

/** @type {(entry: unknown) => boolean} */
export const isByColour = (entry) => typeof entry === "object" && !Array.isArray(entry);

/**
 * A number, or else the text as it is, for the library to read or refuse.
 * Some keypads have only a decimal comma. One that may mark thousands is not guessed at.
 * @param {string} text
 */
export function amountIn(text) {
  const plain = text.replace(/,(?=\d{1,2}$)/, ".").replace(/^−/, "-");
  return /^[-+]?(\d{1,12}\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : text;
}

/**
 * @param {string} label
 * @param {unknown} amount
 * @param {(amount: number | string) => unknown} onChange
 * @param {string} blank What no amount stands for.
 */
function amountInput(label, amount, onChange, blank) {
  const props = { placeholder: blank, class: "amount" };
  return textInput(label, String(amount ?? ""), (text) => onChange(amountIn(text)), props);
}

/** @param {Desk} desk */
export function budgetGroup(desk) {
  const control = amountInput("Budget", desk.tables.budget, setting(desk, "budget"), "No limit");
  return group(
    "Spending",
    inlineField("Budget", control, desk.faultAt("budget")),
    advice("The most that the pieces laid may cost. Pick one under Pieces to set its cost."),
  );
}

/**
 * A piece's cost and value.
 * @param {Desk} desk
 * @param {string} name
 */
export function worthFields(desk, name) {
  const piece = desk.tables.pieces[name];

  /** @type {(label: string, key: string, blank: string) => any} */
  function amount(label, key, blank) {
    /** @param {unknown} to */
    const set = (to) => desk.change((tables) => put(tables.pieces[name], key, to));
    return inlineField(label, amountInput(label, piece[key], set, blank));
  }

  return [
    !isByColour(piece.cost) && amount("Cost", "cost", "1"),
    byColour(desk, name, "cost", "Cost"),
    amount("Value", "value", "0"),
  ];
}

/**
 * In a mosaic, a piece's `count` or `cost` may differ from colour to colour.
 * @param {Desk} desk
 * @param {string} name
 * @param {string} key
 * @param {string} noun
 */
export function byColour(desk, name, key, noun) {
  if (!desk.tables.mosaic) return null;
  const entry = desk.tables.pieces[name][key];
  const letters = lettersOf(desk.tables);

  /** @param {boolean} isSplit */
  function split(isSplit) {
    desk.change(({ pieces: { [name]: piece } }) => {
      const shared = isByColour(piece[key]) ? Object.values(piece[key])[0] : (piece[key] ?? 1);
      put(piece, key, isSplit ? Object.fromEntries(letters.map((it) => [it, shared])) : shared);
    });
  }

  /** @param {string} letter */
  function colourField(letter) {
    const colour = colourName(desk.tables, letter);
    /** @param {unknown} to */
    const set = (to) => desk.change((tables) => put(tables.pieces[name][key], letter, to));
    const shown = [entry[letter]].flat().join("-");
    return inlineField(colour, amountInput(`${noun} in ${colour} (${letter})`, shown, set, "1"));
  }

  return [
    checkbox(`${noun} by colour`, isByColour(entry), split),
    isByColour(entry) && [
      [...new Set([...letters, ...Object.keys(entry)])].map(colourField),
      key === "count" && advice("A number, a range such as 0-4, or “any”."),
    ],
  ];
}

/**
 * The goal that the puzzle's own keys point to, if it is a job to do as well as can be.
 * @param {Tables} tables
 */
export function goalOf({ pieces, values, mosaic }) {
  const entries = typeof pieces === "string" ? [] : Object.values(pieces);
  if (values || entries.some(({ value }) => value)) return "most-value";
  if (!mosaic) return null;
  return entries.some(({ cost }) => cost !== undefined) ? "least-cost" : "fewest-pieces";
}
