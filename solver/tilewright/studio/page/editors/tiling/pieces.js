// The pieces of a tiling: a named set, or drawn one by one.

import { h } from "../../dom.js";
import { put } from "../../tables.js";
import { advice, button, field, inlineField, menu, stepper } from "../../views/controls.js";
import { tray } from "../../views/laying.js";
import { renameInPlacements, workshop } from "../../views/workshop.js";

const TURNS = [
  ["free", "May turn and flip"],
  ["rotate", "May only turn"],
  ["fixed", "Lies as drawn"],
];
const AMOUNTS = [
  ["exactly", "Exactly"],
  ["range", "From … to"],
  ["any", "Any number"],
];

export function piecesStage(desk) {
  if (typeof desk.tables.pieces === "string") {
    const item = ({ title, patches }) => ({
      name: title,
      patch: patches[0],
      onPick: () => drawOwn(desk, title),
    });
    return [
      advice(`These are the ${desk.tables.pieces}. Pick one to change it.`),
      tray("Pieces", (desk.view?.pieces ?? []).map(item)),
      h(
        "div.row.centred",
        null,
        button("Draw my own instead", () => drawAfresh(desk), { icon: "brush" }),
      ),
    ];
  }
  return workshop(desk, {
    key: "pieces",
    noun: "piece",
    drawingIn: (entry) => entry.shape,
    entryWith: (shape, entry) => ({ ...entry, shape }),
    onRename: (tables, from, to) => renameInPlacements(tables, "piece", from, to),
    details: (name) => [...rules(desk, (tables) => tables.pieces[name]), cost(desk, name)],
  });
}

/** The set's pieces, as the library writes them out. */
function drawOwn(desk, piece) {
  if (!desk.isViewCurrent) return;
  desk.choose({ piece });
  desk.edit({ tables: desk.view.tables });
}

export function drawAfresh(desk) {
  desk.choose({ tool: "pieces" });
  usePieces(desk, { piece: { shape: "##\n", count: "any" } });
}

export function usePieces(desk, pieces) {
  desk.change((tables) => {
    for (const key of ["placements", "count", "turn"]) delete tables[key];
    tables.pieces = pieces;
  });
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
  return [
    field("Copies", copies, desk.faultAt("count")),
    menu("Turning", TURNS, turn, set("turn")),
  ];
}

function cost(desk, name) {
  const set = (value) => desk.change((tables) => put(tables.pieces[name], "cost", value));
  return inlineField("Cost", stepper("Cost", desk.tables.pieces[name].cost ?? 1, set));
}
