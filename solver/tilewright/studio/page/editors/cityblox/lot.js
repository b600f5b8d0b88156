// The lot of the card on show: painting its cut-out, and building on it turn by turn.

import { h } from "../../core/view.js";
import { WHOLE, covers, placedShape, rectangle, shapeOf } from "../../shapes.js";
import { paintingBoard } from "../../views/board.js";
import { advice, button, faultNote, setting } from "../../views/controls.js";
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

/** The level of the uppermost of these blocks on a stud, or 0. */
function heightAt(blocks, part) {
  const over = blocks.filter((block) => covers(placedShape(block), part));
  return Math.max(0, ...over.map((block) => block.level));
}

/** Seen from above, a stack looks flat, so its raised studs are numbered. */
function levelMarks(blocks, cutout) {
  const mark = (part) => ({
    at: part.slice(0, 2),
    text: String(heightAt(blocks, part)),
    size: 0.36,
    radius: 0.27,
    disc: "#ffffff",
    ink: "#1f2430",
  });
  return cutout.filter((part) => heightAt(blocks, part) > 1).map(mark);
}

function lotPanel(desk) {
  const name = cardOnShow(desk);
  const built = builtOn(desk.tables, name);
  const cutout = shapeOf(desk.tables.cards[name].cutout);
  const patch = (block) => ({
    parts: placedShape(block),
    fill: sidesOf(desk, block.piece)?.[0].fill,
    studs: true,
  });
  return {
    patches: [
      { parts: rectangle(lotSize(desk.tables)), style: "lot", studs: true },
      { parts: cutout, style: "cutout", studs: true },
      ...lowestFirst(built).map(patch),
      ...doubtfulStuds(desk, name).map((stud) => ({ parts: [[...stud, WHOLE]], style: "doubted" })),
    ],
    marks: levelMarks(built, cutout),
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
        panel: lotPanel(desk),
        laid: lowestFirst(built),
        shows: (place) => (place.card ?? card) === card,
        onLay: (laid) => desk.play({ move: { card, level: landingLevel(desk, built, laid), ...laid } }),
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
    ),
    pile(desk),
    h(
      "p.advice.roomy",
      null,
      "Pick a block, then tap the lot. ",
      tallest(desk) > 1 && "Laid over others, it goes on top, and shows its level. ",
      "Tap a laid block to take it off.",
    ),
  ];
}

/** A block drops onto the highest one beneath it. Whether it may lie there is the library's to say. */
function landingLevel(desk, built, laid) {
  const beneath = Math.max(...placedShape(laid).map((part) => heightAt(built, part)));
  return Math.min(beneath + 1, tallest(desk));
}

function tallest({ tables: { level = "1", height } }) {
  return String(level).startsWith("2") ? 2 : Number(height) || Infinity;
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
