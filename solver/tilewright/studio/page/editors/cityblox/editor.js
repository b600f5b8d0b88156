// City Blox: paint a card's cut-out and see at once how it is built, or play a game with the cards.

import { post } from "../../api.js";
import { listed } from "../../core/messages.js";
import { redrawn } from "../../shapes.js";
import { put } from "../../tables.js";
import { askButton, toolbar } from "../../views/controls.js";
import { hintButton } from "../../views/questions.js";
import {
  cardOnShow,
  cardsInGame,
  isPainted,
  isPlaying,
  lotSize,
  paintedCards,
  readable,
} from "./cards.js";
import { building, painting } from "./lot.js";
import { takeFiles } from "./photographs.js";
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
const EXPLANATIONS = {
  "no-kind": ({ card }) =>
    `At level 2B a card’s kind sets its notches, and “${card}” has none. ` +
    "Pick its kind under “Your cards”.",
};
const COTTAGE = "........\n...##...\n..####..\n.######.\n.######.\n.##..##.\n.##..##.\n";

function stage(desk, studio) {
  return [
    toolbar(desk, studio, TOOLS, isPlaying(desk) ? "build" : "paint", () => desk.refresh()),
    ...(isPlaying(desk) ? building(desk) : painting(desk)),
  ];
}

/** The pile is on show only in a game, so only there does it count. */
function tablesOnShow(desk) {
  return readable({ ...desk.tables, pile: isPlaying(desk) ? desk.tables.pile : undefined });
}

function subject(desk) {
  const name = cardOnShow(desk);
  if (!isPainted(desk.tables.cards[name])) return null;
  const card = isPlaying(desk) ? cardsInGame(desk) : [name];
  return { tables: tablesOnShow(desk), options: { card, each: false } };
}

function questions(desk) {
  const card = paintedCards(desk.tables);
  const ofAll = (options, purpose) => ({ verb: "best", options: { card, ...options }, purpose });
  const isDeckOnShow = card.length > 1 && !isPlaying(desk);
  return [
    hintButton(desk),
    isDeckOnShow && askButton(desk, "Check each card", ofAll({ each: true }, "each")),
    isDeckOnShow &&
      askButton(desk, "All at once", ofAll({ each: false, at_once: true }, "together")),
  ];
}

function headline({ question, answer, purpose }, desk) {
  const isOfSeveral = purpose === "together" || (isPlaying(desk) && cardsInGame(desk).length > 1);
  if (purpose === "each") return "Every card by itself";
  if (answer.remove?.length) return "Some blocks must come off";
  if (answer.value === 0 && !answer.move)
    return `${isOfSeveral ? "Every" : "The"} card fits. Well built!`;
  if (question.verb === "hint") return null;
  if (answer.in_turn)
    return answer.status === "infeasible" ? "Not at once, only in turn" : "Yes, one after another";
  return HEADLINES[answer.status]?.replace(" it ", isOfSeveral ? " they " : " it ");
}

function sentence({ answer, purpose, scene }) {
  if (answer.stacked) return `${scene.notes[0]} It would do with “Stack up to” set to 2.`;
  if (purpose !== "each" || !answer.cards) return null;
  const tally = (words, ...statuses) => {
    const { length } = Object.values(answer.cards).filter((it) => statuses.includes(it.status));
    return length ? [`${length} ${words}`] : [];
  };
  return `${listed([
    ...tally("can be built", "optimal", "solved"),
    ...tally("cannot be built", "infeasible"),
    ...tally("not settled", "unknown"),
  ])}.`;
}

function moveLabel({ question, answer }) {
  if (answer.remove?.length) return "Take them off";
  if (answer.move) return "Make this move";
  return question.verb === "hint" && answer.value > 0 && answer.move === null ? "Pass" : null;
}

/** A hint may be for another card than the one on show. */
function onAnswer(desk) {
  const { question, answer } = desk.result;
  const block = answer.move ?? answer.remove?.[0];
  if (question.verb === "hint" && block) desk.choices.card = block.card;
}

/** The cards stay as they were drawn, unpainted ones included. */
function afterPlay(desk, played, { answer, then }) {
  const tables = structuredClone(desk.tables);
  for (const key of ["placements", "reserve", "pile"]) put(tables, key, played[key]);
  for (const [name, card] of Object.entries(tables.cards))
    put(card, "returned", played.cards[name]?.returned);
  if (answer) desk.choose({ tool: "build" });
  then?.(tables);
  return tables;
}

function withCutouts(tables, cutoutOf) {
  const card = ([name, it]) => [name, { ...it, cutout: cutoutOf(it, name) }];
  return { ...tables, cards: Object.fromEntries(Object.entries(tables.cards).map(card)) };
}

/** An unpainted card is saved as an empty lot, to be painted later. */
function forSaving(tables) {
  const empty = redrawn("", lotSize(tables));
  return withCutouts(tables, (card) => (isPainted(card) ? card.cutout : empty));
}

/** Opens what `forSaving` wrote while a card was unpainted. */
async function openText(desk, saved, name) {
  const isBlank = (card) => typeof card?.cutout === "string" && /^[.\s]*$/.test(card.cutout);
  const blanks = Object.entries(saved.cards ?? {}).filter(([, card]) => isBlank(card));
  if (saved.game !== desk.game.name || !blanks.length) return false;
  const standIns = blanks.map(([key]) => [key, { kind: "residence", cutout: saved.lot ?? "8x8" }]);
  const cards = { ...saved.cards, ...Object.fromEntries(standIns) };
  const work = { game: saved.game, tables: { ...saved, cards } };
  const view = await post("view", work).catch(() => null);
  if (!view) return false;
  const { tables } = view;
  tables.cards = { ...tables.cards, ...Object.fromEntries(blanks) };
  desk.start({ tables }, tables.name ?? name.replace(/\.toml$/i, ""));
  desk.documents.change(desk.document, {});
  return true;
}

/** A game under way opens where it is played. */
function onOpen(desk) {
  const { pile, placements } = desk.tables;
  if (!desk.choices.tool && (pile || placements?.length)) desk.choose({ tool: "build" });
}

export const cityBloxEditor = {
  noun: "deck",
  stylesheet: new URL("photographs.css", import.meta.url),
  explanations: EXPLANATIONS,
  stage,
  setup,
  subject,
  questions,
  headline,
  sentence,
  moveLabel,
  onAnswer,
  onOpen,
  openText,
  takeFiles,
  forPlay: (desk) => ({ tables: tablesOnShow(desk), options: { each: false } }),
  afterPlay,
  forSaving,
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
