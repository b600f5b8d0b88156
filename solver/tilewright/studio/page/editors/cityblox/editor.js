// City Blox: paint a card's cut-out, and see at once how it is built.

import { h } from "../../dom.js";
import { placedShape, rectangle, shapeOf } from "../../shapes.js";
import { paintingBoard } from "../../views/board.js";
import { advice, askButton, button, faultNote, segments, toolbar } from "../../views/controls.js";
import { handControls, holdable, layingBoard, sidesOf, tray } from "../../views/laying.js";
import { hintButton } from "../../views/questions.js";
import {
  build,
  builtOn,
  cardOnShow,
  isPainted,
  lotSize,
  takeOff,
  withoutBlankCards,
} from "./cards.js";
import { setup } from "./setup.js";

const TOOLS = [
  ["paint", "Paint the card"],
  ["build", "Lay blocks"],
];
const HEADLINES = {
  optimal: "Yes, it can be built",
  solved: "Yes, it can be built",
  infeasible: "No, it cannot be built",
  unknown: "Not sure yet",
};
const COTTAGE = "........\n...##...\n..####..\n.######.\n.######.\n.##..##.\n.##..##.\n";

function stage(desk, studio) {
  const tool = desk.choices.tool ?? "paint";
  return [
    toolbar(desk, studio, TOOLS, tool),
    ...(tool === "paint" ? painting(desk) : building(desk)),
  ];
}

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
      ...builtOn(desk.tables, name)
        .toSorted((one, other) => one.level - other.level)
        .map(patch),
    ],
  };
}

function painting(desk) {
  const name = cardOnShow(desk);
  const clear = () => desk.change((tables) => (tables.cards[name].cutout = ""));
  return [
    paintingBoard(desk, {
      label: `The cut-out of ${name}`,
      size: lotSize(desk.tables),
      panel: lotPanel(desk),
      read: (tables) => tables.cards[name].cutout,
      write: (tables, drawing) => (tables.cards[name].cutout = drawing),
    }),
    faultNote(desk.faultAt("cards", name, "cutout")),
    h(
      "div.row.spread",
      null,
      advice("Tap or drag over the studs that show through the card."),
      button("Clear", clear, { icon: "bin", class: "quiet", disabled: !desk.canAsk }),
    ),
  ];
}

function building(desk) {
  const card = cardOnShow(desk);
  const built = builtOn(desk.tables, card);
  const levels = Math.max(0, ...built.map((block) => block.level)) + 1;
  const level = Math.min(desk.choices.level ?? 1, levels);
  const levelOptions = Array.from({ length: levels }, (_, below) => [
    below + 1,
    `Level ${below + 1}`,
  ]);

  function onLay(block) {
    desk.held = null;
    desk.change((tables) => build(tables, { card, level, ...block }));
  }

  const blocks = (desk.view?.pieces ?? []).map(({ title, patches }) =>
    holdable(desk, title, [patches[0], patches[0]]),
  );
  return [
    layingBoard(desk, {
      label: `The lot of ${card}`,
      size: lotSize(desk.tables),
      panel: lotPanel(desk, level),
      laid: built.toSorted((one, other) => one.level - other.level),
      onLay,
      onLift: (block) =>
        desk.change((tables) => takeOff(tables, desk.tables.placements.indexOf(block))),
    }),
    tray("Blocks", blocks),
    handControls(
      desk,
      levels > 1 && segments("Build on", levelOptions, level, (to) => (desk.choices.level = to)),
    ),
    advice("Pick a block, then tap the lot. Tap a laid block to take it off."),
  ];
}

function subject(desk) {
  const name = cardOnShow(desk);
  if (!isPainted(desk.tables.cards[name])) return null;
  return { tables: withoutBlankCards(desk.tables), options: { card: [name], each: false } };
}

function questions(desk) {
  const hasSeveral = Object.values(desk.tables.cards).filter(isPainted).length > 1;
  const ofAll = (verb, each) => ({ verb, options: { each }, purpose: each ? "each" : "together" });
  return [
    hintButton(desk),
    hasSeveral && askButton(desk, "Check each card", ofAll("best", true)),
    hasSeveral && askButton(desk, "All at once", ofAll("best", false)),
  ];
}

function headline({ question, answer, purpose }) {
  if (purpose === "each") return "Every card by itself";
  if (purpose === "together") return HEADLINES[answer.status].replace("it", "they");
  if (answer.remove?.length) return "Some blocks must come off";
  if (answer.value === 0 && !answer.move) return "The card fits. Well built!";
  return question.verb === "hint" ? null : HEADLINES[answer.status];
}

function play(desk, move) {
  desk.choose({ tool: "build", level: move.level });
  desk.change((tables) => build(tables, move));
}

export const cityBloxEditor = {
  stage,
  setup,
  subject,
  questions,
  headline,
  play,
  forSaving: withoutBlankCards,
  liveQuestion: { verb: "best" },
  prompt: (desk) =>
    desk.canAsk
      ? ["Working it out", ""]
      : ["Paint your card", "The answer appears here as you paint."],
  example: () => ({
    tables: { deck: true, cards: { cottage: { kind: "supermarket", cutout: COTTAGE } } },
  }),
  blank: () => ({ tables: { deck: true, cards: { card: { kind: "residence", cutout: "" } } } }),
};
