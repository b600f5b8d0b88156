// The deck, the card's name and kind, the level, and the reserve.

import { checkbox, menu, stepper, textInput } from "../../core/fields.js";
import { h } from "../../core/view.js";
import { shapeOf } from "../../shapes.js";
import { freeName, put, renamed } from "../../tables.js";
import {
  advice,
  button,
  faultNote,
  group,
  iconButton,
  inlineField,
  segments,
  sentenceCase,
  setting,
} from "../../views/controls.js";
import { tray } from "../../views/laying.js";
import { shapeSvg } from "../../views/panel.js";
import { renameInPlacements } from "../../views/workshop.js";
import {
  blocksLeft,
  builtOn,
  cardOnShow,
  isInGame,
  isPlaying,
  setInGame,
  showCard,
  takeOff,
} from "./cards.js";
import { needsChecking, photographOf, setPhotograph } from "./photographs.js";

const KINDS = ["residence", "school", "supermarket"].map((kind) => [kind, sentenceCase(kind)]);
const LEVELS = {
  1: "Cover the cut-out with blocks.",
  "1B": "As level 1, with any three cards.",
  2: "Two levels, with one notch in view.",
  "2B": "Two levels, with notches by the card’s kind.",
};

export function setup(desk) {
  return [isPlaying(desk) && game(desk), cards(desk), level(desk), reserve(desk)];
}

function game(desk) {
  const { placements = [], pile, cards: deck } = desk.tables;
  const name = cardOnShow(desk);
  const built = builtOn(desk.tables, name);
  const setIn = (isIn) => desk.change((_, aside) => setInGame(aside, name, isIn));
  return group(
    "Game",
    button("New game", () => takeOff(desk, placements, (tables) => delete tables.pile), {
      disabled: !placements.length && !pile,
    }),
    advice("Every block goes back. Your cards stay."),
    Object.keys(deck).length > 1 && [
      deck[name].returned
        ? advice("This lot is finished, and its blocks are back in the reserve.")
        : button("Return this lot’s blocks", () => takeOff(desk, built), {
            disabled: !built.length,
          }),
      checkbox(`Keep ${name} in this game`, isInGame(desk, name), setIn),
    ],
  );
}

function cards(desk) {
  const deck = desk.tables.cards;
  const name = cardOnShow(desk);

  function add() {
    const card = freeName(deck, "card");
    desk.choose({ card, tool: "paint" });
    desk.change((tables, aside) => {
      tables.cards[card] = { kind: "residence", cutout: "" };
      setPhotograph(aside, card); // of a deleted card that had this name
    });
  }

  function rename(wanted) {
    const card = wanted === name ? name : freeName(deck, wanted || "card");
    desk.choose({ card });
    desk.change((tables, aside) => {
      const isIn = new Map(aside.inGame).get(name);
      setInGame(aside, name);
      setInGame(aside, card, isIn);
      const photograph = photographOf(aside, name);
      setPhotograph(aside, name);
      setPhotograph(aside, card, photograph);
      tables.cards = renamed(tables.cards, name, card);
      renameInPlacements(tables, "card", name, card);
    });
  }

  const remove = () =>
    takeOff(desk, builtOn(desk.tables, name), (tables) => delete tables.cards[name]);
  const item = ([card, { cutout }]) => ({
    name: card,
    patch: { parts: shapeOf(cutout), style: "sample" },
    note: needsChecking(desk, card) && "?",
    isChosen: card === name,
    onPick: () => showCard(desk, card),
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
      iconButton("Delete this card", "bin", remove, { disabled: isAlone }),
    ),
    menu("Kind", [...KINDS, ["", "No kind"]], deck[name].kind ?? "", setKind),
    faultNote(!desk.faultAt("cards", name, "cutout") && desk.faultAt("cards", name)),
    button("Add a card", add, { icon: "plus" }),
  );
}

function level(desk) {
  const { level: chosen = "1", height, extra_notches: isLoose = false } = desk.tables;
  const options = Object.keys(LEVELS)
    .toSorted()
    .map((name) => [name, name]);
  const heights = [...new Set([1, 2, 3, 4, height ?? 1])].map((most) => [
    most,
    most === 1 ? "1 level (flat)" : `${most} levels`,
  ]);
  const choices = [["", "Any height"], ...heights];
  const stacking = menu("Stack up to", choices, height ?? "", setting(desk, "height"));
  return group(
    "Level",
    segments("Level", options, chosen, setting(desk, "level")),
    advice(LEVELS[chosen]),
    chosen.startsWith("1")
      ? inlineField("Stack up to", stacking, desk.faultAt("height"))
      : [
          advice("A notch is a stud with a block above it and none on it, like a doorway."),
          checkbox("Allow extra notches", isLoose, (is) =>
            setting(desk, "extra_notches")(is || null),
          ),
        ],
    chosen !== "1" &&
      checkbox("All cards must stand at once", desk.tables.at_once ?? false, (is) =>
        setting(desk, "at_once")(is || null),
      ),
  );
}

function reserve(desk) {
  const written = desk.tables.reserve ?? {};

  function row({ name, left, patch }) {
    function set(number) {
      desk.change((tables) => {
        put((tables.reserve ??= {}), name, number);
        const pile = tables.pile?.filter((other) => other !== name || number !== 0);
        put(tables, "pile", pile?.length ? pile : null);
      });
    }
    const label = [patch && h("span.swatch", null, shapeSvg(patch)), name];
    const control = stepper(`${name} in the reserve`, written[name], set, { blank: left });
    return inlineField(label, control, desk.faultAt("reserve", name));
  }

  const refill = () => setting(desk, "reserve")(null);
  // A number that cannot be read must stay on show, to be put right.
  const blocks = desk.view ? blocksLeft(desk) : Object.keys(written).map((name) => ({ name }));
  return (
    blocks.length > 0 &&
    group(
      "Blocks left",
      blocks.map(row),
      Object.keys(written).length > 0 && button("Back to a full box", refill),
    )
  );
}
