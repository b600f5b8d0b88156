// City Blox: paint a card's cut-out and see at once how it is built, or play a game with the cards.

import { post } from "../../api.js";
import { listed } from "../../core/messages.js";
import { askAndReveal } from "../../core/reveal.js";
import { redrawn } from "../../shapes.js";
import { put } from "../../tables.js";
import { askButton, button, toolbar } from "../../views/controls.js";
import { hintButton } from "../../views/questions.js";
import { reviewButton } from "../../views/review.js";
import {
  SAMPLE,
  aboutTheDeck,
  builtOn,
  cardOnShow,
  cardsInGame,
  isPainted,
  isPlaying,
  lotSize,
  paintedCards,
  readable,
  readyCards,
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

function stage(desk, studio) {
  return [
    toolbar(desk, studio, TOOLS, isPlaying(desk) ? "build" : "paint", () => desk.refresh()),
    ...(isPlaying(desk) ? building(desk) : painting(desk)),
  ];
}

/** The pile is on show only in a game, so only there does it count. */
function tablesOnShow(desk) {
  const pile = isPlaying(desk) ? desk.tables.pile : undefined;
  return readable({ ...desk.tables, pile }, cardOnShow(desk));
}

function subject(desk) {
  const name = cardOnShow(desk);
  if (!isPainted(desk.tables.cards[name])) return null;
  const card = isPlaying(desk) ? cardsInGame(desk) : [name];
  return { tables: tablesOnShow(desk), options: { card, each: false } };
}

function questions(desk) {
  const { length: ready } = readyCards(desk.tables);
  const isDeckOnShow = Object.keys(desk.tables.cards).length > 1 && !isPlaying(desk);
  const ofAll = (label, options, purpose) =>
    askButton(desk, label, aboutTheDeck(desk, options, purpose), { disabled: false });
  return [
    hintButton(desk),
    isPlaying(desk) && reviewButton(desk),
    isDeckOnShow && ready > 0 && ofAll("Check each card", { each: true }, "each"),
    isDeckOnShow && ready > 1 && ofAll("All at once", { each: false, at_once: true }, "together"),
    isDeckOnShow && ready > 1 && button("Is it fair?", () => askIfFair(desk)),
  ];
}

/** Games are played only with a deck, and from a clean start. */
async function askIfFair(desk) {
  await desk.settled();
  const { tables, options } = aboutTheDeck(desk, { each: true });
  const remove = options.card.flatMap((name) => builtOn(tables, name));
  const play = { game: desk.game.name, tables, options: { each: false }, move: { remove } };
  const start = remove.length ? await desk.attempt((signal) => post("play", play, signal)) : play;
  if (!start) return;
  const deck = { ...(start.tables ?? tables), deck: true };
  await askAndReveal(desk, { verb: "difficulty", tables: deck, options });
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

function sentence({ answer, purpose, scene }, { tables }) {
  const ready = readyCards(tables);
  const unready = purpose ? Object.keys(tables.cards).filter((name) => !ready.includes(name)) : [];
  const lack = (name) => `${name} (${isPainted(tables.cards[name]) ? "no kind" : "not painted"})`;
  return [
    purpose === "each" && answer.cards ? tally(Object.values(answer.cards)) : scene.notes[0],
    answer.remove?.length && `Take off ${listed(answer.remove.map(blockInWords))}.`,
    answer.stacked && "It would do with “Stack up to” set to 2.",
    unready.length && `Left out: ${listed(unready.map(lack))}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function blockInWords({ piece, card, level, cells: [[row, column]] }) {
  const place = `row ${row}, column ${column}${level > 1 ? `, level ${level}` : ""}`;
  return `the ${piece} at ${place} of ${card}`;
}

function tally(answers) {
  const part = (words, ...statuses) => {
    const { length } = answers.filter(({ status }) => statuses.includes(status));
    return length ? [`${length} ${words}`] : [];
  };
  return `${listed([
    ...part("can be built", "optimal", "solved"),
    ...part("cannot be built", "infeasible", "illegal"),
    ...part("not settled", "unknown"),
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

/** The cards that were not asked about stay as they were drawn. */
function withCures(mended, { tables: before }) {
  const isAsked = ({ card }) => Object.hasOwn(mended.cards, card);
  const others = (before.placements ?? []).filter((block) => !isAsked(block));
  const placements = [...others, ...(mended.placements ?? [])];
  const tables = structuredClone({ ...before, cards: { ...before.cards, ...mended.cards } });
  put(tables, "placements", placements.length ? placements : null);
  put(tables, "reserve", mended.reserve);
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

function forPrinting(tables, desk) {
  const painted = paintedCards(tables).map((name) => [name, tables.cards[name]]);
  if (!painted.length) return desk.refuse("There is nothing to print yet. Paint a card first.");
  return { ...tables, cards: Object.fromEntries(painted) };
}

/** Reads what `forSaving` wrote while a card was unpainted, or lacked its kind. */
async function drawn({ tables: read, written }) {
  const cards = Object.entries(written.cards ?? {});
  if (read || !cards.every(([, card]) => typeof card?.cutout === "string")) return null;
  const work = { game: written.game, tables: readable(written) };
  const { tables } = (await post("view", work).catch(() => null)) ?? {};
  if (!tables) return null;
  for (const [name, card] of cards) {
    if (!isPainted(card)) tables.cards[name] = card;
    else if (!card.kind) delete tables.cards[name].kind;
  }
  return tables;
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
  drawn,
  forPrinting,
  takeFiles,
  forPlay: (desk) => ({ tables: tablesOnShow(desk), options: { each: false } }),
  afterPlay,
  forSaving,
  withCures,
  liveQuestion: { verb: "best" },
  prompt: (desk) =>
    desk.canAsk
      ? ["Working it out", ""]
      : ["Paint your card", "The answer appears here as you paint."],
  example: () => ({
    tables: { deck: true, cards: { cottage: { kind: "supermarket", cutout: SAMPLE } } },
  }),
  blank: () => ({ tables: { deck: true, cards: { card: { kind: "residence", cutout: "" } } } }),
};
