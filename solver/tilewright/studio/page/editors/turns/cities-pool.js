// What a Cities box holds: the pool from which a hint draws later markets.

import { h } from "../../core/view.js";
import { freeName, put } from "../../tables.js";
import { advice, button, segments, sentenceCase } from "../../views/controls.js";
import { COLOURS, KINDS, face, offerInWords } from "./cities.js";
import { counter, dot, fields, named, part, removableChips, removeItem } from "./form.js";

/** @import { Desk } from "../../core/desk.js" */
/** @import { Tables } from "../../core/editor.js" */

/** @typedef {keyof typeof KINDS} Kind */

/** @type {(desk: Desk, alter: (pool: Tables) => unknown) => void} */
const change = (desk, alter) => desk.amend((tables) => alter((tables.pool ??= {})));

/** @type {(desk: Desk, tables: Tables) => unknown[]} */
export function poolForm(desk, { pool = {} }) {
  /** @type {Kind} */
  const kind = desk.choices.inBox ?? "tile";
  const choose = (/** @type {Kind} */ to) => desk.choose({ inBox: to });
  const forms = {
    tile: () => [adding(desk, kind, pool), tiles(desk, pool)],
    pieces: () => pieces(desk, pool),
    features: () => [adding(desk, kind, pool), list(desk, pool, "features")],
    card: () => [adding(desk, kind, pool), list(desk, pool, "cards")],
  };
  return [
    advice(
      "A hint guesses what later markets will offer. For each kind that you enter here, it draws " +
        "from yours. For the others it uses Tilewright’s own, which are not the published game’s.",
    ),
    segments("Kind of item", named(Object.keys(KINDS)), kind, choose),
    forms[kind](),
  ];
}

/** @type {(desk: Desk, kind: Kind, pool: Tables) => unknown} */
function adding(desk, kind, pool) {
  const [controls, items] = /** @type {[unknown, Tables]} */ (KINDS[kind](desk, pool));
  const add = () =>
    change(desk, (it) => {
      for (const drawing of Object.values(items.tiles ?? {})) {
        it.tiles = { ...it.tiles, [freeName(it.tiles ?? {}, "tile")]: drawing };
      }
      for (const key of ["features", "cards"]) {
        if (items[key]) it[key] = [...(it[key] ?? []), ...items[key]];
      }
    });
  const props = { icon: "plus", disabled: !items, repeats: true };
  return part("Add", controls, h("div.row", null, button("Add to the box", add, props)));
}

/** @type {(desk: Desk, pool: Tables) => unknown} */
function tiles(desk, { tiles: drawings = {} }) {
  const remove = (/** @type {string} */ name) => change(desk, (it) => delete it.tiles?.[name]);
  const picture = (/** @type {string} */ name) => face(drawings[name]);
  return part("Your tiles", removableChips(Object.keys(drawings), remove, String, picture));
}

/** @type {(desk: Desk, pool: Tables, key: string) => unknown} */
function list(desk, pool, key) {
  /** @type {(item: unknown, index: number) => void} */
  const remove = (item, index) => change(desk, (it) => removeItem(it[key] ?? [], item, index));
  const describe = (/** @type {unknown} */ item) => offerInWords({ [key]: [item] });
  return part(`Your ${key}`, removableChips(pool[key] ?? [], remove, describe));
}

/** @type {(desk: Desk, pool: Tables) => unknown} */
function pieces(desk, { buildings = {} }) {
  /** @param {string} colour */
  const inBag = (colour) =>
    counter(
      `${sentenceCase(colour)} pieces in the bag`,
      buildings[colour],
      (/** @type {number} */ to) => change(desk, (it) => put((it.buildings ??= {}), colour, to)),
      { mark: dot(desk, colour) },
    );
  return part("Your pieces", fields(COLOURS.map(inBag)));
}
