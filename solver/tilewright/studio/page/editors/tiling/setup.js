// The puzzle's name, its grid and size, the set of pieces, and the rules.

import { chartOf } from "../../charts.js";
import { checkbox, menu, stepper, textInput } from "../../core/fields.js";
import { h } from "../../core/view.js";
import { GRIDS, SQUARES, gridOf } from "../../grids.js";
import { BLANK } from "../../shapes.js";
import { pictureButtons } from "../../views/camera.js";
import {
  advice,
  button,
  faultNote,
  field,
  group,
  inlineField,
  sentenceCase,
  setting,
} from "../../views/controls.js";
import { budgetGroup } from "./amounts.js";
import { setBoard } from "./board.js";
import { isOfToday } from "./calendar.js";
import { diceField } from "./dice.js";
import { useGrid } from "./grid.js";
import { keepingPieces } from "./lifting.js";
import { openMosaic } from "./pictures.js";
import { rules, useDrawn, useSet } from "./pieces.js";

const LONGEST_SIDE = 200;
const MOST_CELLS = LONGEST_SIDE ** 2;
const SIDES = ["Layers", "Rows", "Columns"];
const WRAPS = [
  ["", "No edges join"],
  ["columns", "Left joins right"],
  ["rows", "Top joins bottom"],
  ["both", "Both pairs join"],
];
const APARTS = [
  ["", "Pieces may touch"],
  ["edges", "Only at corners"],
  ["corners", "Not even at corners"],
];

export function setup(desk) {
  const { name = "", date = "", labels, dice, pieces } = desk.tables;
  const grid = gridOf(desk.tables);
  const grids = [...GRIDS.keys()].map((each) => [each, sentenceCase(each)]);
  const set = typeof pieces === "string" ? pieces : "";
  const sets = [["", "Drawn one by one"], ...grid.sets.map((each) => [each, sentenceCase(each)])];
  function setDistinct(distinct) {
    desk.choose({ distinct });
    desk.withdraw("count");
  }

  const setDate = setting(desk, "date");
  return [
    group(
      "Board",
      textInput("Name of the puzzle", name, setting(desk, "name"), {
        placeholder: "A name, if you like",
      }),
      menu("Grid", grids, grid.name, (chosen) => useGrid(desk, GRIDS.get(chosen))),
      desk.aside.grids && advice("Each grid keeps what you drew on it."),
      SIDES.slice(-grid.steps.length).map((label, axis) => side(desk, label, axis)),
      dice && diceField(desk),
      labels &&
        (!dice || date) &&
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
    budgetGroup(desk),
    group(
      "Mosaic",
      pictureButtons("picture", "Use a picture", ([file]) => openMosaic(desk, file)),
      advice("It becomes a new puzzle, to be built from plates of its colours."),
    ),
    grid === SQUARES &&
      group(
        "Rules",
        rule(desk, "Wrapping", "wrap", WRAPS),
        rule(desk, "Touching", "apart", APARTS),
      ),
    group(
      "Counting",
      checkbox(
        "Also count turned and mirrored tilings as one",
        Boolean(desk.choices.distinct),
        setDistinct,
      ),
    ),
  ];
}

function rule(desk, label, key, options) {
  const control = menu(label, options, desk.tables[key] ?? "", setting(desk, key));
  return field(label, control, desk.faultAt(key));
}

/** New rows and columns are full. A new layer has a cell wherever one can rest on the last. */
function resized(grid, drawing, size) {
  const [layers] = grid.sizeOf(drawing);
  const chart = chartOf(grid, drawing, size);

  function isBorne([layer, row, column]) {
    const reach = (layer - layers + 1) * Math.ceil(grid.steps[0][0]);
    const under = [0, reach].flatMap((down) =>
      [0, reach].map((across) => [layers - 1, row + down, column + across]),
    );
    return under.every((place) => chart.markAt(drawing, place) !== BLANK);
  }

  const isAloft = (place) => grid.isSolid && place[0] >= layers && !isBorne(place);
  return chart.redrawn(drawing, (mark, place) => mark ?? (isAloft(place) ? BLANK : "#"));
}

function side(desk, label, axis) {
  const grid = gridOf(desk.tables);
  const size = grid.sizeOf(desk.tables.board);

  function resize(length) {
    if (!(length >= 1 && length <= LONGEST_SIDE && Number.isInteger(length))) {
      const allowed = `a whole number from 1 to ${LONGEST_SIDE}`;
      return desk.refuse(`${label} must be ${allowed}.`);
    }
    const wanted = size.with(axis, length);
    if (wanted.reduce((cells, side) => cells * side) > MOST_CELLS) {
      const most = MOST_CELLS.toLocaleString("en");
      return desk.refuse(`${wanted.join(" × ")} is more than ${most} cells.`);
    }
    desk.change(keepingPieces((tables) => setBoard(tables, resized(grid, tables.board, wanted))));
  }

  const control = stepper(label, size[axis], resize, { least: 1, most: LONGEST_SIDE });
  return inlineField(label, control);
}
