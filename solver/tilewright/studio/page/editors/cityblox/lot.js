// The lot of the card on show: painting its cut-out, and building on it turn by turn.

import { h } from "../../dom.js";
import { WHOLE, placedShape, rectangle, shapeOf } from "../../shapes.js";
import { paintingBoard } from "../../views/board.js";
import { advice, button, faultNote, segments, setting } from "../../views/controls.js";
import { holdable, layingBoard, sidesOf, tray, turnHeld } from "../../views/laying.js";
import { shapeSvg } from "../../views/panel.js";
import {
  blocksLeft,
  builtOn,
  cardOnShow,
  cardsInGame,
  isPainted,
  lotSize,
  showCard,
  takeOff,
} from "./cards.js";
import { addingPhotographs, besidePhotograph, doubtfulStuds } from "./photographs.js";

const lowestFirst = (blocks) => blocks.toSorted((one, other) => one.level - other.level);

function lotPanel(desk, level = Infinity) {
  const name = cardOnShow(desk);
  const patch = (block) => ({
    parts: placedShape(block),
    style: block.level <= level ? "piece" : "above",
    fill: sidesOf(desk, block.piece)?.[0].fill,
    studs: true,
  });
  return {
    patches: [
      { parts: rectangle(lotSize(desk.tables)), style: "lot", studs: true },
      { parts: shapeOf(desk.tables.cards[name].cutout), style: "cutout", studs: true },
      ...lowestFirst(builtOn(desk.tables, name)).map(patch),
      ...doubtfulStuds(desk, name).map((stud) => ({ parts: [[...stud, WHOLE]], style: "doubted" })),
    ],
  };
}

export function painting(desk) {
  const name = cardOnShow(desk);
  const built = builtOn(desk.tables, name);
  const size = lotSize(desk.tables);
  const clear = () => takeOff(desk, built, (tables) => (tables.cards[name].cutout = ""));

  function write(tables, drawing) {
    const isWipedUnderBlocks = built.length > 0 && !shapeOf(drawing).length;
    if (isWipedUnderBlocks) queueMicrotask(clear);
    else tables.cards[name].cutout = drawing;
  }

  const board = paintingBoard(desk, {
    label: `The cut-out of ${name}`,
    size,
    panel: lotPanel(desk),
    read: (tables) => tables.cards[name].cutout,
    write,
  });
  return [
    besidePhotograph(desk, board),
    faultNote(desk.faultAt("cards", name, "cutout")),
    h(
      "div.row.spread",
      null,
      advice("Tap or drag over the studs that show through the card."),
      button("Clear", clear, {
        icon: "bin",
        class: "quiet",
        disabled: !desk.canAsk && !built.length,
      }),
    ),
    ...addingPhotographs(desk),
  ];
}

export function building(desk) {
  const card = cardOnShow(desk);
  if (!isPainted(desk.tables.cards[card])) return painting(desk);
  const built = builtOn(desk.tables, card);
  const levels = Math.min(Math.max(0, ...built.map((block) => block.level)) + 1, tallest(desk));
  const level = Math.min(desk.choices.level ?? 1, levels);
  const levelOption = (_, below) => [below + 1, `Level ${below + 1}`];

  const block = ({ name, left, patch }) => ({
    ...holdable(desk, name, [{ ...patch, rings: null }]),
    note: `×${left}`,
    isSpent: left === 0,
  });
  return [
    h(
      "div.table-top",
      null,
      cardsOnTheTable(desk),
      layingBoard(desk, {
        label: `The lot of ${card}`,
        size: lotSize(desk.tables),
        panel: lotPanel(desk, level),
        laid: lowestFirst(built),
        shows: (place) => (place.card ?? card) === card,
        onLay: (laid) => desk.play({ move: { card, level, ...laid } }),
        onLift: (laid) => takeOff(desk, [laid]),
      }),
    ),
    h("div.blocks", null, tray("Blocks", blocksLeft(desk).map(block))),
    h(
      "div.row.centred.handling",
      null,
      button("Turn", () => turnHeld(desk), {
        icon: "turn",
        disabled: !desk.held,
        title: "Turn (R)",
        repeats: true,
      }),
      levels > 1 &&
        segments(
          "Build on",
          Array.from({ length: levels }, levelOption),
          level,
          (to) => (desk.choices.level = to),
        ),
    ),
    pile(desk),
    h("p.advice.roomy", null, "Pick a block, then tap the lot. Tap a laid block to take it off."),
  ];
}

/** How many levels to offer. Whether a block may lie on one is the library's to say. */
function tallest({ tables: { level = "1", height = 1, placements = [] } }) {
  const asked = String(level).startsWith("2") ? 2 : Number(height) || 1;
  return Math.max(asked, ...placements.map((block) => block.level));
}

function cardsOnTheTable(desk) {
  const names = cardsInGame(desk);
  const item = (name) => ({
    name,
    patch: { parts: shapeOf(desk.tables.cards[name].cutout), style: "sample" },
    note: isFinished(desk, name) && "✓",
    isChosen: name === cardOnShow(desk),
    onPick: () => showCard(desk, name),
  });
  return names.length > 1 && tray("Cards in this game", names.map(item));
}

/** The library's plan for the game adds nothing to this card. */
export function isFinished({ result, tables }, name) {
  if (result?.question.verb !== "best" || result.isStale || result.purpose) return false;
  const built = builtOn(tables, name).length;
  return built > 0 && builtOn(result.answer, name).length === built;
}

function pile(desk) {
  const onOffer = desk.tables.pile ?? [];

  function toggle({ name, left, patch }) {
    const isIn = onOffer.includes(name);
    const toggled = isIn ? onOffer.filter((other) => other !== name) : [...onOffer, name];
    return h(
      "button.chip",
      {
        "aria-label": name,
        "aria-pressed": isIn,
        title: name,
        disabled: !isIn && left === 0,
        onclick: () => setting(desk, "pile")(toggled.length ? toggled : null),
      },
      h("span.swatch", null, shapeSvg(patch)),
    );
  }

  return h(
    "div.pile",
    { role: "group", "aria-label": "The pile" },
    h("span.advice", null, "This turn’s pile: mark what is on offer, for a hint"),
    h("div.chips", null, blocksLeft(desk).map(toggle)),
  );
}
