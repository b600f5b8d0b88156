// The pieces of a tiling: a named set, or drawn one by one.

import { colourInput, menu, stepper } from "../../core/fields.js";
import { h } from "../../core/view.js";
import { gridOf } from "../../grids.js";
import { put } from "../../tables.js";
import { advice, button, field, inlineField } from "../../views/controls.js";
import { tray } from "../../views/laying.js";
import { renameInPlacements, workshop } from "../../views/workshop.js";
import { byColour, isByColour, worthFields } from "./amounts.js";
import { recoloured } from "./board.js";
import { firstPieces } from "./grid.js";
import { keepingPieces } from "./lifting.js";
import { fillOf, looksOf, piecesInView } from "./looks.js";

const TURNS = [
  ["free", "May turn and flip"],
  ["rotate", "May only turn"],
  ["fixed", "Lies as drawn"],
];
const SOLID_TURNS = [
  ["free", "May turn any way"],
  ["mirror", "May be mirrored too"],
  ["fixed", "Lies as drawn"],
];
const AMOUNTS = [
  ["exactly", "Exactly"],
  ["range", "From … to"],
  ["any", "Any number"],
];

export function piecesStage(desk) {
  if (typeof desk.tables.pieces === "string") {
    const item = ({ name, entry, patch }) => ({
      name,
      note: copiesInWords(entry),
      patch,
      onPick: () => changeSet(desk, name),
    });
    return [
      advice(`These are the ${desk.tables.pieces}. Pick one to change it.`),
      tray("Pieces", piecesInView(desk).map(item)),
      h(
        "div.row.centred",
        null,
        button(desk.aside.drawn ? "Back to my own" : "Draw my own instead", () => useDrawn(desk), {
          icon: "brush",
        }),
      ),
    ];
  }
  const grid = gridOf(desk.tables);
  return workshop(desk, {
    grid,
    key: "pieces",
    noun: "piece",
    drawingIn: (entry) => entry.shape,
    entryWith: (shape, entry) => ({
      ...entry,
      shape,
      ...(entry?.colours && { colours: recoloured(grid, entry.colours, shape) }),
    }),
    looks: (name) => looksOf(desk, name, desk.tables.pieces[name]),
    onRename(tables, from, to, { lifted = [] } = {}) {
      renameInPlacements(tables, "piece", from, to);
      for (const { placement } of lifted) if (placement.piece === from) placement.piece = to;
    },
    noteOn: copiesInWords,
    around: keepingPieces,
    details: (name) => [
      ...rules(desk, (tables) => tables.pieces[name]),
      byColour(desk, name, "count", "Stock"),
      worthFields(desk, name),
      paint(desk, name),
    ],
  });
}

export function copiesInWords({ count = 1 }) {
  if (count === "any") return "any number";
  if (isByColour(count)) return "by colour";
  return Array.isArray(count) ? count.join(" to ") : `× ${count}`;
}

/** The set's pieces, as the library writes them out. */
function changeSet(desk, piece) {
  if (!desk.isViewCurrent) return;
  const { count, turn, ...rest } = desk.tables;
  const tables = { ...rest, pieces: desk.view.tables.pieces };
  // Pieces drawn earlier wait in this document, so these go in another.
  if (desk.aside.drawn) desk.start({ tables });
  else desk.edit({ tables });
  desk.choose({ tool: "pieces", piece });
}

/** Back to the pieces that were drawn before a set was chosen, if there were any. */
export function useDrawn(desk) {
  desk.choose({ tool: "pieces" });
  desk.change((tables, aside) => {
    const { pieces = firstPieces(gridOf(tables)), placements = [] } = aside.drawn ?? {};
    delete aside.drawn;
    replacePieces(tables, aside, pieces);
    // An older document keeps the placements beside the pieces.
    if (placements.length) tables.placements = placements;
  });
}

export function useSet(desk, set) {
  // A document has room for one lot of waiting pieces.
  if (desk.aside.drawn && typeof desk.tables.pieces !== "string")
    desk.start({ tables: desk.tables });
  desk.change((tables, aside) => {
    if (typeof tables.pieces !== "string") aside.drawn = { pieces: tables.pieces };
    replacePieces(tables, aside, set);
  });
}

/** Each set keeps the copies and the turning that were chosen for it. */
function replacePieces(tables, aside, pieces) {
  const { count, turn } = tables;
  const isRuled = typeof tables.pieces === "string" && (count !== undefined || turn);
  if (isRuled) aside.sets = { ...aside.sets, [tables.pieces]: { count, turn } };
  const rules = typeof pieces === "string" ? aside.sets?.[pieces] : null;
  if (rules) delete aside.sets[pieces];
  for (const key of ["count", "turn"]) put(tables, key, rules?.[key]);
  keepingPieces(() => (tables.pieces = pieces))(tables, aside);
}

/** Copies and turning, of the table that `owner` finds: one piece's, or the file's for them all. */
export function rules(desk, owner) {
  const { count = 1, turn = "free" } = owner(desk.tables);
  const set = (key) => (value) => desk.change((tables) => put(owner(tables), key, value));
  const amount = count === "any" ? "any" : Array.isArray(count) ? "range" : "exactly";
  const most = amount === "any" ? 1 : [count].flat().at(-1);
  const setAmount = (to) => set("count")({ exactly: most, range: [0, most], any: "any" }[to]);
  const end = (label, index) =>
    stepper(label, count[index], (to) => set("count")(count.with(index, to)));
  const copies = h(
    "div.row",
    null,
    menu("Copies", AMOUNTS, amount, setAmount),
    amount === "exactly" && stepper("Number of copies", count, set("count")),
    amount === "range" && [end("Fewest copies", 0), end("Most copies", 1)],
  );
  const noun = desk.tables.mosaic ? "Copies of each colour" : "Copies";
  const turns = gridOf(desk.tables).isSolid ? SOLID_TURNS : TURNS;
  // Whichever way a grid's menu lacks is the same as "free" there.
  const chosen = turns.some(([way]) => way === turn) ? turn : "free";
  return [
    !isByColour(count) && field(noun, copies, desk.faultAt("count")),
    menu("Turning", turns, chosen, set("turn")),
  ];
}

function paint(desk, name) {
  const set = (value) => desk.change((tables) => put(tables.pieces[name], "paint", value));
  const own = desk.tables.pieces[name].paint;
  const picker = colourInput("Paint", own ?? fillOf(desk, name) ?? "#ffffff", set);
  const reset = own && button("Reset", () => set(null), { class: "quiet" });
  return inlineField("Paint", h("div.row.unbroken", null, reset, picker));
}
