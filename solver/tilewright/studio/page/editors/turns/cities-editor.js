// Playing Cities: take an offer from the market, and place it by hand or as advised.

import { counted } from "../../core/messages.js";
import { h } from "../../core/view.js";
import { isSame } from "../../documents.js";
import { advice, button, iconButton, segments } from "../../views/controls.js";
import { KINDS, face, offerInWords } from "./cities.js";
import { laidTiles, neighbourhood, standingOn, turned } from "./cities-board.js";
import { poolForm } from "./cities-pool.js";
import { BLANK, achievements, setUp } from "./cities-setup.js";
import { hintThenBest, turnEditor } from "./editor.js";
import { append, dot, foldedPart, named, part, removeItem } from "./form.js";
import { bringIntoView, placeInWords } from "./grid.js";

/** @import { Desk } from "../../core/desk.js" */
/** @import { Explanations, Result, Tables } from "../../core/editor.js" */
/** @import { Space } from "./cities-board.js" */
/** @import { Place } from "./grid.js" */

/** @typedef {keyof typeof KINDS} Kind */
/** @typedef {{ piece?: string, building?: string, feature?: string }} Item */

/** @type {Record<Kind, string>} What a file calls a face-down offer of each kind. */
const FACE_DOWN = { tile: "tile", pieces: "buildings", features: "feature", card: "card" };

/**
 * What is yet to be placed, each kind once.
 * @type {(tables: Tables) => Item[]}
 */
function handOf(tables) {
  const { tiles = {}, buildings = {}, features = [] } = tables;
  const laid = laidTiles(tables).map(({ piece }) => piece);
  return [
    ...Object.keys(tiles).flatMap((piece) => (laid.includes(piece) ? [] : [{ piece }])),
    ...Object.keys(buildings).flatMap((building) => (buildings[building] ? [{ building }] : [])),
    ...[...new Set(features)].map((feature) => ({ feature })),
  ];
}

/** @type {(tables?: Tables) => boolean} */
const holdsPieces = (tables = {}) => handOf(tables).some(({ piece }) => !piece);

/** @type {(desk: Desk, tables: Tables) => unknown[]} */
function play(desk, tables) {
  return [
    placing(desk, tables),
    market(desk, tables),
    revealing(desk, tables) || adding(desk, tables),
    tables.achievements && foldedPart("Achievements", achievements(desk, tables)),
  ];
}

/** @type {(desk: Desk, tables: Tables) => unknown[]} */
function placing(desk, tables) {
  const hand = handOf(tables);
  const item = hand.find((it) => isSame(it, desk.choices.item)) ?? hand.at(0);
  const { turns = 0 } = desk.choices;

  /**
   * A second tap may find the item gone, and the library would then take it from an offer.
   * @param {(latest: Tables) => Tables} where
   */
  const place = (where) =>
    desk.inTurn(() => {
      const latest = desk.position ?? {};
      if (handOf(latest).some((it) => isSame(it, item)))
        desk.play({ move: { ...item, ...where(latest) } });
    });

  /** @param {Space} space */
  function onSpace({ at }) {
    if (item?.feature) place(() => ({ space: at }));
    if (!item?.building) return;
    place((latest) => ({
      space: at,
      height: (standingOn(latest, "building", at)?.height ?? 0) + 1,
    }));
  }

  const onFreePlace = (/** @type {Place} */ at) => place(() => ({ at, turns }));
  /** @param {Item} each */
  function chip(each) {
    const { piece, building, feature } = each;
    return h(
      "button.chip",
      { "aria-pressed": each === item, onclick: () => desk.choose({ item: each }) },
      piece && [face(turned(tables.tiles[piece], each === item ? turns : 0)), piece],
      building && [dot(desk, building), `${tables.buildings[building]} ${building}`],
      feature &&
        offerInWords({
          features: tables.features.filter((/** @type {string} */ it) => it === feature),
        }),
    );
  }

  const turn = () => desk.choose({ turns: (turns + 1) % 4 });
  const discard = () => desk.play({ move: { pass: true } });
  return [
    neighbourhood(desk, tables, onSpace, Boolean(item?.piece) && onFreePlace),
    item &&
      part(
        "To place",
        h("div.chips", null, hand.map(chip)),
        advice(item.piece ? "Tap + to lay the tile there." : "Tap the space where it goes."),
        h(
          "div.row",
          null,
          item.piece && button("Turn the tile", turn, { icon: "turn", repeats: true }),
          holdsPieces(tables) && button("Discard the rest", discard, { icon: "bin" }),
        ),
      ),
  ];
}

/** @type {(desk: Desk, offer: number, options?: Tables) => void} */
function takeOffer(desk, offer, options) {
  desk.play({ move: { offer }, options });
  desk.inTurn(() => bringIntoView(".table-frame"));
}

/** @type {(desk: Desk, tables: Tables) => unknown} */
function market(desk, tables) {
  const { offers = [] } = tables;
  const isMidTurn = holdsPieces(tables);

  /** @type {(offer: Tables, number: number) => unknown} */
  function row(offer, number) {
    function take() {
      if (!offer.hidden) return takeOffer(desk, number);
      desk.choose({ revealed: number });
      bringIntoView(".revealed");
    }

    const remove = () => desk.amend((it) => removeItem(it.offers ?? [], offer, number));
    const expected = desk.result?.answer.offers?.find(
      (/** @type {Tables} */ it) => it.offer === number,
    )?.expected;
    return h(
      "div.row.unbroken.offer",
      { key: JSON.stringify(offer) },
      Object.values(offer.tiles ?? {}).map(face),
      h(
        "span",
        null,
        `Offer ${number}: ${offerInWords(offer)}`,
        expected !== undefined &&
          h("small", null, `About ${counted(expected, "point")} at the end`),
      ),
      button("Take", take, {
        "aria-label": `Take offer ${number}`,
        disabled: isMidTurn || !desk.store.isIdle,
      }),
      iconButton(`Remove offer ${number}`, "cross", remove, { class: "quiet" }),
    );
  }

  const clear = () => desk.amend((it) => delete it.offers);
  return part(
    "On offer",
    offers.length ? offers.map(row) : advice("None. Add what the market has open."),
    offers.length > 0 &&
      isMidTurn &&
      advice("Place or discard what you hold before you take more."),
    offers.length > 1 &&
      h("div.row", null, button("Clear the market", clear, { icon: "bin", class: "quiet" })),
  );
}

/** @type {(desk: Desk, tables: Tables) => unknown} */
function adding(desk, tables) {
  /** @type {Kind} */
  const kind = desk.choices.offer ?? "tile";
  const [controls, offer] = KINDS[kind](desk, tables);
  const addHidden = () => append(desk, "offers", { hidden: FACE_DOWN[kind] });
  const choose = (/** @type {Kind} */ to) => desk.choose({ offer: to });
  return part(
    "Add an offer",
    segments("Kind of offer", named(Object.keys(KINDS)), kind, choose),
    controls,
    h(
      "div.row",
      null,
      button("Add this offer", () => append(desk, "offers", offer), {
        icon: "plus",
        disabled: !offer,
      }),
      button(kind === "pieces" ? "Add a draw from the bag" : "Add one face down", addHidden),
    ),
  );
}

/**
 * A face-down offer is taken by saying what it is.
 * @type {(desk: Desk, tables: Tables) => unknown}
 */
function revealing(desk, tables) {
  const { revealed: offer } = desk.choices;
  const kinds = /** @type {Kind[]} */ (Object.keys(KINDS));
  const kind = kinds.find((it) => FACE_DOWN[it] === tables.offers?.[offer]?.hidden);
  if (!kind) return null;
  const [controls, items] = KINDS[kind](desk, tables);
  const take = () => takeOffer(desk, offer, { draw: JSON.stringify(items) });
  return part(
    `What did offer ${offer} turn out to be?`,
    controls,
    h(
      "div.row.revealed",
      null,
      button("Take this", take, { class: "primary", disabled: !items }),
      button("Cancel", () => desk.choose({ revealed: null }), { class: "quiet" }),
    ),
  );
}

/**
 * The advice, where following it at one press would skip something that the player must do.
 * @type {(result: Result, desk: Desk) => string | null}
 */
function firstThingsFirst({ answer: { offer } }, { position }) {
  const taken = position?.offers?.[offer];
  if (!taken) return null;
  if (holdsPieces(position))
    return "Nothing that you hold is worth placing. Discard it to end the turn.";
  return taken.hidden
    ? `Take offer ${offer}, ${offerInWords(taken)}, and say what it turns out to be.`
    : null;
}

/**
 * A move's refusal is clear as it is, but a fault in the set-up would name a line of the file.
 * @type {(words: string) => Explanations[string]}
 */
const inSetUp = (words) => (reason) =>
  "move" in reason || !reason.space ? null : `${placeInWords(reason.space)} ${words}.`;

export const citiesEditor = turnEditor({
  blankText: BLANK,
  play,
  setUp,
  box: poolForm,
  questions: (/** @type {Desk} */ desk) => hintThenBest(desk, Boolean(desk.view?.score.over)),
  sentence: firstThingsFirst,
  /** @type {(result: Result, desk: Desk) => string | null} */
  moveLabel(result, desk) {
    const { placements, offer } = result.answer;
    /** @type {Tables[][]} */
    const [advised, placed] = [placements ?? [], desk.position?.placements ?? []];
    const isNew = advised.some((item) => !placed.some((it) => isSame(it, item)));
    return (isNew || offer != null) && !firstThingsFirst(result, desk) ? "Make this move" : null;
  },
  /** @param {Desk} desk */
  onChange: (desk) => (desk.choices.revealed = null),
  /** @param {Desk} desk */
  standing({ position, view }) {
    if (view?.score.over)
      return ["The game is over", `You have ${counted(view.score.value, "point")}.`, "good"];
    const score = `You have ${counted(view?.score.value ?? 0, "point")}.`;
    if (position && handOf(position).length)
      return ["Place what you took", `${score} Ask for a hint, or tap.`];
    return ["Your turn", `${score} Enter the market, then take an offer or ask for a hint.`];
  },
  explanations: {
    terrain: inSetUp("has the wrong ground for what stands on it"),
    overlap: inSetUp("has two things that cannot share a space"),
    height: inSetUp("has too tall a stack"),
  },
});
