// The card's name and kind, the level, the reserve, and the deck.

import { h } from "../../dom.js";
import { shapeOf } from "../../shapes.js";
import { freeName, put, renamed } from "../../tables.js";
import {
  advice,
  button,
  faultNote,
  group,
  iconButton,
  inlineField,
  menu,
  segments,
  sentenceCase,
  setting,
  stepper,
  textInput,
} from "../../views/controls.js";
import { tray } from "../../views/laying.js";
import { shapeSvg } from "../../views/panel.js";
import { renameInPlacements } from "../../views/workshop.js";
import { cardOnShow } from "./cards.js";

const KINDS = ["residence", "school", "supermarket"].map((kind) => [kind, sentenceCase(kind)]);
const LEVELS = {
  1: "Fill the cut-out with blocks.",
  "1B": "As level 1, with any three cards.",
  2: "Two levels, with one notch in view.",
  "2B": "Two levels, with notches by the card’s kind.",
};

export function setup(desk) {
  return [cards(desk), level(desk), desk.choices.tool === "build" && pile(desk), reserve(desk)];
}

function cards(desk) {
  const deck = desk.tables.cards;
  const name = cardOnShow(desk);

  function add() {
    const card = freeName(deck, "card");
    desk.choose({ card, tool: "paint" });
    desk.change((tables) => (tables.cards[card] = { kind: "residence", cutout: "" }));
  }

  function rename(wanted) {
    const card = wanted === name ? name : freeName(deck, wanted || "card");
    desk.choose({ card });
    desk.change((tables) => {
      tables.cards = renamed(tables.cards, name, card);
      renameInPlacements(tables, "card", name, card);
    });
  }

  function remove(tables) {
    delete tables.cards[name];
    renameInPlacements(tables, "card", name, null);
  }

  function show(card) {
    desk.choose({ card });
    desk.refresh();
  }

  const item = ([card, { cutout }]) => ({
    name: card,
    patch: { parts: shapeOf(cutout), style: "sample" },
    isChosen: card === name,
    onPick: () => show(card),
  });
  const setKind = (kind) => desk.change((tables) => put(tables.cards[name], "kind", kind));
  const isAlone = Object.keys(deck).length < 2;
  return group(
    "Your cards",
    !isAlone && tray("The deck", Object.entries(deck).map(item)),
    h(
      "div.row.unbroken",
      null,
      textInput("Name of the card", name, rename),
      iconButton("Delete this card", "bin", () => desk.change(remove), { disabled: isAlone }),
    ),
    menu("Kind", [...KINDS, ["", "No kind"]], deck[name].kind ?? "", setKind),
    faultNote(!desk.faultAt("cards", name, "cutout") && desk.faultAt("cards")),
    button("Add a card", add, { icon: "plus" }),
  );
}

function level(desk) {
  const { level: chosen = "1", height } = desk.tables;
  const options = Object.keys(LEVELS)
    .toSorted()
    .map((name) => [name, name]);
  const stacking = stepper("Stack up to", height ?? 1, setting(desk, "height"), { least: 1 });
  return group(
    "Level",
    segments("Level", options, chosen, setting(desk, "level")),
    advice(LEVELS[chosen]),
    chosen.startsWith("1") && inlineField("Stack up to", stacking, desk.faultAt("height")),
  );
}

function pile(desk) {
  const onOffer = desk.tables.pile ?? [];

  function item({ title, patches }) {
    const isChosen = onOffer.includes(title);
    const toggled = isChosen ? onOffer.filter((name) => name !== title) : [...onOffer, title];
    const onPick = () => setting(desk, "pile")(toggled.length ? toggled : null);
    return { name: title, patch: patches[0], isChosen, onPick };
  }

  return group(
    "This turn’s pile",
    advice("Mark the blocks on offer, and a hint picks among them."),
    tray("The pile", (desk.view?.pieces ?? []).map(item)),
  );
}

function reserve(desk) {
  const left = desk.tables.reserve ?? {};

  function row({ title, caption, patches }) {
    const set = (number) => desk.change((tables) => put((tables.reserve ??= {}), title, number));
    const built = desk.tables.placements?.filter(({ piece }) => piece === title).length ?? 0;
    const inBox = Math.max(0, Number(/\d+/.exec(caption)) - built);
    const name = [h("span.swatch", null, shapeSvg(patches[0])), title];
    const control = stepper(`${title} in the reserve`, left[title], set, { blank: inBox });
    return inlineField(name, control, desk.faultAt("reserve", title));
  }

  const refill = () => setting(desk, "reserve")(null);
  return (
    desk.view &&
    group(
      "Blocks left",
      desk.view.pieces.map(row),
      Object.keys(left).length > 0 && button("Back to a full box", refill),
    )
  );
}
