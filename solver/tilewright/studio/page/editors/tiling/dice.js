// The roll of a puzzle's dice, which closes some of its cells.

import { textInput } from "../../core/fields.js";
import { h } from "../../core/view.js";
import { button, field, setting } from "../../views/controls.js";

/** @param {string | string[]} faces */
const listOf = (faces) => (typeof faces === "string" ? (faces.match(/[^\s,]+/g) ?? []) : faces);

/** @param {import("../../core/desk.js").Desk} desk */
export function diceField(desk) {
  /** @type {string[][]} */
  const dice = desk.tables.dice.map(listOf);
  const shown = listOf(desk.tables.roll ?? []).join(" ");
  /** @param {string[]} faces */
  const setRoll = (faces) => setting(desk, "roll")(faces.length ? faces : null);
  const roll = () => setRoll(dice.map((die) => die[Math.floor(Math.random() * die.length)]));
  const placeholder = dice.map(([face]) => face).join(" ");
  return field(
    "What the dice show",
    h(
      "div.stack",
      null,
      textInput("Roll", shown, (text) => setRoll(listOf(text)), { placeholder }),
      button("Roll the dice", roll, { repeats: true }),
    ),
    desk.faultAt("roll"),
  );
}
