// Tangram City: play card by card, then see what the same cards could have scored.

import { post } from "../../api.js";
import { menu, textInput } from "../../core/fields.js";
import { counted } from "../../core/messages.js";
import { advice, askButton, button, field, group, setting, toolbar } from "../../views/controls.js";
import { hintButton } from "../../views/questions.js";
import { reviewButton } from "../../views/review.js";
import {
  SAMPLE,
  boxHolding,
  boxTilesOnce,
  boxes,
  keepInBox,
  newGame,
  openBox,
  playWith,
  tilesIn,
} from "./box.js";
import { HIDDEN, hidesLastCards, piecesDue, playedCards, roundsOf, wholeOrder } from "./cards.js";
import { playing } from "./play.js";
import { standings } from "./standings.js";
import { enterOwn, startStage, tilesStage } from "./tiles.js";

const TOOLS = [
  ["play", "Play"],
  ["tiles", "Tiles"],
  ["start", "Printed start"],
];
/** A review needs the whole order of the cards. */
const ON_A_SHUFFLE = { options: { deal: 1 }, purpose: "shuffled" };
const EXPLANATIONS = {
  "too-few-tiles": ({ cards, tiles }) =>
    `The rounds take ${counted(cards, "card")}, and the box has ${counted(tiles, "tile")}. ` +
    "Draw the rest under “Tiles”, or change “Cards in each round”.",
};

function stage(desk, studio) {
  const tool = desk.choices.tool ?? "play";
  const content = { play: playing, tiles: tilesStage, start: startStage }[tool];
  return [toolbar(desk, studio, TOOLS, tool), ...content(desk)];
}

function setup(desk) {
  const { placements = [], order = [] } = desk.tables;
  const rounds = desk.tables.rounds ?? roundsOf(desk);
  const numbers = (text) => text.match(/[^\s,]+/g)?.map((word) => Number(word) || word);
  const setRounds = (text) => setting(desk, "rounds")(numbers(text));
  const isFresh = !placements.length;
  const replay = () => desk.start({ tables: { ...newGame(desk).tables, order } });
  return [
    group(
      "Game",
      button("Take back a step", () => desk.play({ undo: true }), { disabled: isFresh }),
      button("Shuffle the rest", () => shuffle(desk), {
        disabled: !namedOrder(desk).includes(HIDDEN),
      }),
      advice("This deals the hidden cards, face up. Those that you named stay."),
      button("Replay these cards", replay, { disabled: isFresh }),
      button("New game", () => playWith(desk), { disabled: isFresh && !order.length }),
    ),
    group(
      "Box",
      field("Tiles", boxMenu(desk)),
      field(
        "Cards in each round",
        textInput("Cards in each round", rounds.join(", "), setRounds),
        desk.faultAt("rounds"),
      ),
    ),
  ];
}

function boxMenu(desk) {
  const { tiles } = desk.tables;
  const chosen = tiles === SAMPLE ? SAMPLE : (boxHolding(desk, tiles)?.id ?? "own");
  const options = [
    [SAMPLE, "Tilewright’s sample set"],
    ...(chosen === "own" ? [["own", "This game’s own"]] : []),
    ...boxes(desk).map(({ id, name }) => [id, name]),
    ["new", "A new box of my own"],
  ];

  function choose(id) {
    if (id === "new") enterOwn(desk);
    else if (id === SAMPLE) playWith(desk, SAMPLE);
    else playWith(desk, tilesIn(desk.documents.get(id)), "play", id);
  }

  return menu("Set of tiles", options, chosen, choose);
}

/** The order without the cards that an earlier shuffle dealt, but for those played since. */
function namedOrder(desk) {
  const [{ shuffled = [] }, played] = [desk.aside, playedCards(desk.tables)];
  const isChance = (card) => shuffled.includes(card) && !played.includes(card);
  return wholeOrder(desk).map((card) => (isChance(card) ? HIDDEN : card));
}

async function shuffle(desk) {
  await desk.settled();
  desk.attempt(async (signal) => {
    const named = namedOrder(desk);
    const work = { game: desk.game.name, tables: { ...desk.tables, order: named } };
    const options = { deal: Math.floor(Math.random() * 1e9) };
    const { order } = (await post("view", { ...work, options }, signal)).tables;
    desk.change((tables, aside) => {
      tables.order = order;
      aside.shuffled = order.filter((card) => !named.includes(card));
    });
  });
}

function questions(desk) {
  const isOver = desk.view?.score.complete;
  const order = wholeOrder(desk);
  const fromTheStart = {
    verb: "best",
    tables: { ...desk.tables, order, placements: [] },
    purpose: "compare",
  };
  return [
    !isOver && hintButton(desk, { disabled: !piecesDue(desk).length || hidesLastCards(desk) }),
    desk.view &&
      !order.includes(HIDDEN) &&
      askButton(desk, "Compare with the best", fromTheStart, { class: isOver && "primary" }),
    reviewButton(desk, order.includes(HIDDEN) ? ON_A_SHUFFLE : {}),
  ];
}

function prompt(desk) {
  const score = desk.view?.score;
  if (!score) return ["Tangram City", ""];
  if (!score.next)
    return [`You scored ${score.value}`, "Now see what these cards could have made.", "good"];
  const due = piecesDue(desk);
  const forHint = hidesLastCards(desk) ? " For a hint, name all of this last round’s cards." : "";
  return [
    `Round ${score.next.round}, with ${score.value} points so far`,
    due.length ? `Lay the ${due.join(" or the ")}.${forHint}` : "Say which card came up.",
  ];
}

function headline({ purpose, answer }) {
  return purpose === "compare" && answer.placements ? "What these cards could have scored" : null;
}

function sentence({ question, answer: { move } }) {
  if (question.verb !== "hint" || !move) return null;
  if (move.skip) return `Give up the ${move.piece}.`;
  return `Lay the ${move.piece}${move.colour ? `, ${move.colour} side up,` : ""} as outlined.`;
}

export const tangramCityEditor = {
  noun: "game",
  stylesheet: new URL("../table.css", import.meta.url),
  explanations: EXPLANATIONS,
  kinds: {
    box: {
      title: "Boxes of tiles",
      open: (desk, box) => playWith(desk, tilesIn(box), "tiles", box.id),
    },
  },
  stage,
  setup,
  questions,
  prompt,
  headline,
  sentence,
  standings,
  onOpen: boxTilesOnce,
  onChange: keepInBox,
  openText: openBox,
  // The library writes the tiles trimmed; they stay as they were drawn, and as their box has them.
  afterPlay: (desk, { order, placements }) => ({ ...desk.tables, order, placements }),
  example: () => ({ tables: { tiles: SAMPLE } }),
  blank: newGame,
};
