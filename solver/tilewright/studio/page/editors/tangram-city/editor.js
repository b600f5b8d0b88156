// Tangram City: play card by card, then see what the same cards could have scored.

import { post } from "../../api.js";
import {
  advice,
  askButton,
  button,
  field,
  group,
  menu,
  setting,
  textInput,
  toolbar,
} from "../../views/controls.js";
import { hintButton } from "../../views/questions.js";
import { piecesDue, playing, takeStep } from "./play.js";
import { standings } from "./standings.js";
import { enterOwn, startStage, tilesStage, useTiles } from "./tiles.js";

const TOOLS = [
  ["play", "Play"],
  ["tiles", "Tiles"],
  ["start", "Printed start"],
];
const TILE_SETS = [
  ["sample", "Tilewright’s sample set"],
  ["", "My own"],
];

function stage(desk, studio) {
  const tool = desk.choices.tool ?? "play";
  const content = { play: playing, tiles: tilesStage, start: startStage }[tool];
  return [toolbar(desk, studio, TOOLS, tool), ...content(desk)];
}

function setup(desk) {
  const { tiles, placements = [], order = [] } = desk.tables;
  const rounds = desk.tables.rounds ?? desk.view?.tables.rounds ?? [];
  const numbers = (text) => text.match(/[^\s,]+/g)?.map((word) => Number(word) || word);
  const setRounds = (text) => setting(desk, "rounds")(numbers(text));
  const chooseTiles = (set) => (set ? useTiles(desk, set) : enterOwn(desk));

  function restart(cards) {
    desk.choose({ tool: "play" });
    desk.change((tables) => Object.assign(tables, { order: cards, placements: [] }));
  }

  return [
    group(
      "Game",
      button("Shuffle the rest", () => shuffle(desk)),
      advice("This deals every card that has not come up, face up."),
      button("Replay these cards", () => restart(order), { disabled: !placements.length }),
      button("New game", () => restart([]), { disabled: !placements.length && !order.length }),
    ),
    group(
      "Box",
      field("Tiles", menu("Set of tiles", TILE_SETS, tiles === "sample" ? tiles : "", chooseTiles)),
      field(
        "Cards in each round",
        textInput("Cards in each round", rounds.join(", "), setRounds),
        desk.faultAt("rounds"),
      ),
    ),
  ];
}

function shuffle(desk) {
  desk.attempt(async (signal) => {
    const options = { deal: Math.floor(Math.random() * 1e9) };
    const dealt = await post("view", { game: desk.game.name, ...desk.work, options }, signal);
    setting(desk, "order")(dealt.tables.order);
  });
}

function questions(desk) {
  const isOver = desk.view?.score.complete;
  const fromTheStart = {
    verb: "best",
    tables: { ...desk.tables, placements: [] },
    purpose: "compare",
  };
  return [
    !isOver && hintButton(desk, { disabled: !piecesDue(desk).length }),
    askButton(desk, "Compare with the best", fromTheStart, { class: isOver && "primary" }),
  ];
}

function prompt(desk) {
  const score = desk.view?.score;
  if (!score) return ["Tangram City", ""];
  if (!score.next)
    return [`You scored ${score.value}`, "Now see what these cards could have made.", "good"];
  const due = piecesDue(desk);
  return [
    `Round ${score.next.round}`,
    due.length ? `Lay the ${due.join(" or the ")}.` : "Say which card came up.",
  ];
}

function headline({ purpose, answer }) {
  return purpose === "compare" && answer.placements ? "What these cards could have scored" : null;
}

const newGame = () => ({ tables: { tiles: "sample" } });

export const tangramCityEditor = {
  stage,
  setup,
  questions,
  prompt,
  headline,
  standings,
  play: takeStep,
  example: newGame,
  blank: newGame,
};
