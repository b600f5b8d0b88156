// Cathood: its streets to point at, its set-up, and a turn made by hand.

import { checkbox, menu } from "../../core/fields.js";
import { h } from "../../core/view.js";
import { put } from "../../tables.js";
import { advice, button, inlineField, segments } from "../../views/controls.js";
import { nextBestTurns, pick, stepsByHand, turnSoFar } from "./by-hand.js";
import { cardInWords, rows, tileForm, yours } from "./cathood.js";
import { turnEditor } from "./editor.js";
import { amountsInWords, counter, fields, foldedPart, part } from "./form.js";
import { grid, placeInWords, range } from "./grid.js";

/** @import { Desk } from "../../core/desk.js" */
/** @import { Tables } from "../../core/editor.js" */
/** @import { Props } from "../../core/view.js" */
/** @import { Cell, Place } from "./grid.js" */

const BLANK_TILE = "- - - -";
const BLANK = `game = "cathood"
tiles = [
${`  ["${BLANK_TILE}", "${BLANK_TILE}", "${BLANK_TILE}"],\n`.repeat(3)}]
cat = [0, 1]
`;
const YOU = -1;
/** @type {Record<string, [string, string]>} A side's sign and its hue. A shop shows its initial. */
const SIGNS = {
  coffee: ["cup", "brown"],
  dog: ["dog", "red"],
  bee: ["bee", "yellow"],
  building: ["bld", "blue"],
  petshop: ["pet", "sky"],
  "petshop:closed": ["×", "grey"],
  "park:closed": ["×", "grey"],
};

/** @param {number[]} place */
const isTile = ([row, column]) => row % 2 === 1 && column % 2 === 1;

/**
 * @param {Desk} desk
 * @param {string} side
 */
function sign(desk, side) {
  if (side === "-") return h("b", null);
  const [text, hue] =
    SIGNS[side] ??
    (side.startsWith("park:") ? ["park", side.slice(5)] : [side[0].toUpperCase(), side]);
  return h("b.sign", { "data-hue": hue, style: `background: ${desk.catalogue.hues[hue]}` }, text);
}

/**
 * @param {Desk} desk
 * @param {Tables} tables
 * @param {(place: Place) => unknown} onPress
 * @param {(place: Place) => Props} marksOf
 */
function streets(desk, { tiles, cat, others }, onPress, marksOf) {
  /** @type {(at: Place) => Cell} */
  function cell(at) {
    const common = { at, onPress: () => onPress(at) };
    if (isTile(at)) {
      /** @type {string[]} */
      const sides = tiles[(at[0] - 1) / 2][(at[1] - 1) / 2].split(" ");
      const content = sides.map((side) => sign(desk, side));
      const label = `Tile at ${placeInWords(at).toLowerCase()}`;
      return { ...common, label, content, props: { class: "block", ...marksOf(at) } };
    }
    const content = [cat, ...others].map(
      (space, index) =>
        `${space}` === `${at}` && h("b.figure", { class: !index && "own" }, index || "@"),
    );
    return { ...common, label: placeInWords(at), content, props: marksOf(at) };
  }

  const cells = range(0, 2 * tiles.length).flatMap((row) =>
    range(0, 2 * tiles[0].length)
      .filter((column) => row % 2 || column % 2)
      .map((column) => cell([row, column])),
  );
  /** @param {number} line */
  const track = (line) => (line % 2 ? "minmax(50px, 96px)" : "minmax(20px, 34px)");
  return grid("The streets", cells, { name: "streets", track, hasRulers: true });
}

/**
 * Whose cat the board moves, and the control that changes it.
 * @param {Desk} desk
 * @param {Tables} tables
 */
function whose(desk, { others }) {
  const who = desk.choices.who < others.length ? desk.choices.who : YOU;
  const cats = [[YOU, "You"], ...range(1, others.length).map((n) => [n - 1, `Cat ${n}`])];
  const choose = (/** @type {number} */ to) => desk.choose({ who: to });
  return { who, control: others.length > 0 && segments("Whose cat", cats, who, choose) };
}

/**
 * The board as it is set by hand, with no rule: a cat goes to any street, and a tile gets a form.
 * @param {Desk} desk
 * @param {Tables} tables
 * @param {number} who
 */
function arranging(desk, tables, who) {
  /** @param {Place} place */
  function onPress(place) {
    if (isTile(place)) desk.choose({ tile: place });
    else desk.amend((it) => (who === YOU ? (it.cat = place) : (it.others[who] = place)));
  }

  const [row, column] = desk.choices.tile ?? [1, 1];
  const tile = tables.tiles[(row - 1) / 2]?.[(column - 1) / 2] ? [row, column] : [1, 1];
  const name = who === YOU ? "your cat" : `cat ${who + 1}`;
  return [
    streets(desk, tables, onPress, (at) =>
      isTile(at) ? { "aria-pressed": `${at}` === `${tile}` } : {},
    ),
    advice(`Tap a street to put ${name} there, or a tile to change it.`),
    tileForm(desk, tables, tile),
  ];
}

/** @type {(desk: Desk, tables: Tables) => unknown[]} */
function play(desk, tables) {
  const { who, control } = whose(desk, tables);
  return [
    nextBestTurns(desk),
    control,
    who === YOU ? yourTurn(desk, tables) : arranging(desk, tables, who),
    rows(desk),
    foldedPart("Correct your resources and actions", yours(desk, tables)),
  ];
}

/** @type {(desk: Desk, atStart: Tables) => unknown[]} */
function yourTurn(desk, atStart) {
  const { tables, marksOf } = turnSoFar(desk, atStart);
  const { resources, reserved } = tables;
  return [
    streets(desk, tables, (place) => pick(desk, { place }), marksOf),
    h(
      "p",
      null,
      `You (@) hold ${amountsInWords(resources) || "nothing"}.`,
      reserved && ` You have reserved a ${reserved.kind}: ${cardInWords(reserved)}.`,
    ),
    stepsByHand(desk, "Tap a marked street to walk there, or a tile to turn, swap or visit it."),
  ];
}

/** @type {(desk: Desk, tables: Tables) => unknown[]} */
function setUp(desk, tables) {
  const { who, control } = whose(desk, tables);
  return [
    size(desk, tables),
    control,
    arranging(desk, tables, who),
    rows(desk, { mayReserve: true }),
    part("Your resources and actions", yours(desk, tables)),
    progress(desk, tables),
  ];
}

/** @type {(desk: Desk, tables: Tables) => unknown} */
function size(desk, { tiles, others }) {
  /** @type {(rowCount?: number, columnCount?: number) => void} */
  const resize = (rowCount, columnCount) =>
    desk.amend((it) => {
      it.tiles = range(1, rowCount ?? it.tiles.length).map((row) =>
        range(1, columnCount ?? it.tiles[0].length).map(
          (column) => it.tiles[row - 1]?.[column - 1] ?? BLANK_TILE,
        ),
      );
    });
  /** @param {number} count */
  const setCats = (count) =>
    desk.amend((it) => (it.others = range(1, count).map((n) => it.others[n - 1] ?? [1, 0])));
  /** @type {(label: string, numbers: number[], now: number, set: (to: number) => void) => unknown} */
  const number = (label, numbers, now, set) =>
    inlineField(
      label,
      menu(
        label,
        numbers.map((each) => [each, each]),
        now,
        set,
      ),
    );
  return fields(
    number("Rows of tiles", range(1, 10), tiles.length, (to) => resize(to)),
    number("Columns of tiles", range(1, 10), tiles[0].length, (to) => resize(undefined, to)),
    number("Other cats", range(0, 5), others.length, setCats),
  );
}

/** @type {(desk: Desk, tables: Tables) => unknown} */
function progress(desk, tables) {
  /** @type {(key: string) => (value: unknown) => void} */
  const set = (key) => (value) => desk.amend((it) => put(it, key, value));
  /** @type {(label: string, piece: string) => unknown} */
  const left = (label, piece) =>
    inlineField(
      label,
      menu(
        label,
        [["", "Enough"], ...range(0, 12).map((n) => /** @type {[any, number]} */ ([n, n]))],
        tables.pieces?.[piece] ?? "",
        (number) => desk.amend((it) => put((it.pieces ??= {}), piece, number)),
      ),
    );
  const { reserved } = tables;
  return part(
    "Houses, statues and points",
    fields(
      counter("Houses placed", tables.houses_placed, set("houses_placed")),
      checkbox("Repeat is unlocked", tables.repeat, set("repeat")),
      left("Houses left", "houses"),
      left("Statues left", "statues"),
      counter("Points for a park", tables.park_points, set("park_points")),
      counter("Points for a resource", tables.resource_points, set("resource_points")),
    ),
    reserved &&
      h(
        "div.row",
        null,
        advice(`Your reserved ${reserved.kind}: ${cardInWords(reserved)}.`),
        button("Remove it", () => set("reserved")(null), { icon: "bin", class: "quiet" }),
      ),
  );
}

export const cathoodEditor = turnEditor({
  blankText: BLANK,
  play,
  setUp,
  explanations: {
    "off-board": () => "A cat would be off the board. Move it first.",
  },
});
