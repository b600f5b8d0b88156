// The puzzle's name, the board's size, and the set of pieces.

import { h } from "../../dom.js";
import { redrawn, sizeOf } from "../../shapes.js";
import { put } from "../../tables.js";
import {
  button,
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
import { setBoard } from "./board.js";
import { isOfToday } from "./calendar.js";
import { rules, useDrawn, useSet } from "./pieces.js";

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
    onchange: ({ target }) => {
      desk.choose({ distinct: target.checked });
      desk.withdraw("count");
    },
  });
  const setDate = (to) =>
    desk.change((tables) => (put(tables, "date", to), delete tables.placements));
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
          h(
            "div.row.unbroken",
            null,
            textInput("Date", date, setDate),
            button("Today", () => setDate("today"), { disabled: isOfToday(desk) }),
          ),
          desk.faultAt("date"),
        ),
    ),
    group(
      "Pieces",
      menu("Set of pieces", sets, set, (chosen) =>
        chosen ? useSet(desk, chosen) : useDrawn(desk),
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

  function resize(length) {
    if (!(length >= 1 && length <= LONGEST_SIDE && Number.isInteger(length))) {
      const wanted = `a whole number from 1 to ${LONGEST_SIDE}`;
      return desk.complain([label], `${label} must be ${wanted}, not “${length}”.`);
    }
    const filled = (mark) => mark ?? "#";
    desk.change((tables) =>
      setBoard(tables, redrawn(tables.board, size.with(axis, length), filled)),
    );
  }

  const control = stepper(label, size[axis], resize, { least: 1, most: LONGEST_SIDE });
  return inlineField(label, control, desk.faultAt(label));
}
