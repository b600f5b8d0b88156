// The puzzle's name, the board's size, and the set of pieces.

import { h } from "../../dom.js";
import { redrawn, sizeOf } from "../../shapes.js";
import {
  faultNote,
  field,
  group,
  inlineField,
  menu,
  sentenceCase,
  setting,
  stepper,
  textInput,
} from "../../views/controls.js";
import { drawAfresh, rules, usePieces } from "./pieces.js";

const LONGEST_SIDE = 200;

export function setup(desk) {
  const { name = "", date = "", labels, pieces } = desk.tables;
  const set = typeof pieces === "string" ? pieces : "";
  const sets = [
    ["", "Drawn one by one"],
    ...desk.catalogue.sets.map((each) => [each, sentenceCase(each)]),
  ];
  const distinct = h("input", {
    type: "checkbox",
    checked: Boolean(desk.choices.distinct),
    onchange: ({ target }) => desk.choose({ distinct: target.checked }),
  });
  return [
    group(
      "Board",
      textInput("Name of the puzzle", name, setting(desk, "name"), {
        placeholder: "A name, if you like",
      }),
      side(desk, "Rows", 0),
      side(desk, "Columns", 1),
      labels &&
        field(
          "Date to leave open",
          textInput("Date", date, setting(desk, "date")),
          desk.faultAt("date"),
        ),
    ),
    group(
      "Pieces",
      menu("Set of pieces", sets, set, (chosen) =>
        chosen ? usePieces(desk, chosen) : drawAfresh(desk),
      ),
      set && [faultNote(desk.faultAt("pieces")), rules(desk, (tables) => tables)],
    ),
    group(
      "Counting",
      h("label.check", null, distinct, "Also count turned and mirrored tilings as one"),
    ),
  ];
}

function side(desk, label, axis) {
  const size = sizeOf(desk.tables.board);

  function resize(wanted) {
    const length = Math.max(1, Math.min(LONGEST_SIDE, Number(wanted) || size[axis]));
    const filled = (mark) => mark ?? "#";
    desk.change(
      (tables) => (tables.board = redrawn(tables.board, size.with(axis, length), filled)),
    );
  }

  return inlineField(label, stepper(label, size[axis], resize, { least: 1, most: LONGEST_SIDE }));
}
