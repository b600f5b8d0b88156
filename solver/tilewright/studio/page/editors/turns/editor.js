// What the games share that are set up and then played by whole turns. Their work is a text.

import { counted } from "../../core/messages.js";
import { h } from "../../core/view.js";
import { PHONE } from "../../screen.js";
import { button, segments } from "../../views/controls.js";
import { panelSvg } from "../../views/panel.js";
import { bestButton, hintButton } from "../../views/questions.js";
import { textEditor, textStage } from "../text.js";

const TOOLS = [
  ["play", "Play"],
  ["setup", "Set up"],
  ["box", "Your box"],
  ["text", "As text"],
];

/** For a game whose hint weighs more than its best does: Cities' offers, or the obelisk. */
export function hintThenBest(desk, disabled) {
  return [
    hintButton(desk, { class: "primary", disabled }),
    bestButton(desk, desk.game.goals.best, { disabled }),
  ];
}

/**
 * `play(desk, tables)` and `setUp(desk, tables)` give the two forms, and `box(desk, tables)` may give
 * one for the box's contents. `standing(desk)` may give the prompt for play. The other keys are an
 * editor's.
 */
export function turnEditor(game) {
  const { blankText, play, setUp, box, standing, onChange, ...more } = game;
  const tools = TOOLS.filter(([tool]) => box || tool !== "box");

  function stage(desk, studio) {
    // A text that has never been read, or no longer can be, has no form.
    const isUnread = desk.fault && !desk.fault.isGone && !desk.isViewCurrent;
    if (isUnread) desk.choices.tool = "text";
    const tool = toolOf(desk);
    const tables = desk.position;
    const choose = (to) => desk.choose({ tool: to });
    const start = () => (choose("play"), scrollTo(0, 0));
    const views = {
      text: () => textStage(desk, studio),
      setup: () => [
        boardOnPhone(desk),
        tables && setUp(desk, tables),
        h("div.row.centred", null, button("Start playing", start, { class: "primary" })),
      ],
      box: () => [tables && box(desk, tables)],
      play: () => [boardOnPhone(desk), steps(desk), tables && play(desk, tables)],
    };
    return [h("div.row", null, segments("Tool", tools, tool, choose)), ...views[tool]()];
  }

  function prompt(desk) {
    const tool = toolOf(desk);
    if (tool === "text") return textEditor.prompt(desk);
    if (tool === "setup") return ["Set up the table", "Enter what is on it, then press Play."];
    if (tool === "box") return ["What is in your box?", "This is optional. Hints look ahead with it."];
    return (
      standing?.(desk) ||
      (desk.aside.lastTurn
        ? ["The move is made", "Enter what has changed at the table, then ask again."]
        : ["Your turn", "Make it on the board, or ask for a move."])
    );
  }

  return {
    ...textEditor,
    isText: true,
    answersOnStage: true,
    noun: "game",
    stylesheet: new URL("turns.css", import.meta.url),
    blank: () => ({ text: blankText, aside: { isUnplayed: true } }),
    stage,
    prompt,
    moveLabel: ({ answer }) => (answer.steps ? "Make this move" : null),
    afterPlay,
    onChange(desk) {
      desk.choices.picked = {};
      onChange?.(desk);
    },
    ...more,
  };
}

const toolOf = (desk) => (desk.choices.tool ??= desk.aside.isUnplayed ? "setup" : "play");

const textsOf = (list) => list?.map((it) => it.text) ?? [];

/** The steps stay on show, to be carried out at the table. */
function afterPlay(desk, played, { answer, turn = answer, isOthers }, { said, aside }) {
  const steps = textsOf(turn?.steps);
  const cards = turn?.gains?.cards;
  const notes = [...textsOf(turn?.flags), cards ? `You also win ${counted(cards, "card")}.` : ""];
  aside.lastTurn = { steps, said: steps.length ? notes.join(" ").trim() : said, isOthers };
  delete aside.isUnplayed;
  if (!isOthers) delete aside.steps;
  return played;
}

/** Those that are advised, or else those of the last turn. */
function steps(desk) {
  const { result, aside, editor } = desk;
  if (result?.answer.steps) return stepList("The turn to make", textsOf(result.answer.steps));
  if (result?.answer.move || result?.answer.offer != null) {
    return stepList(
      "The turn to make",
      [],
      editor.sentence?.(result, desk) ?? result.scene.notes[0],
    );
  }
  const last = !result && aside.lastTurn;
  return last && stepList(last.isOthers ? "Their turn" : "Your last turn", last.steps, last.said);
}

function stepList(title, texts, afterword) {
  return h(
    "section.steps",
    { "aria-label": title },
    h("h2", null, title),
    h(
      "ol",
      null,
      texts.map((text) => h("li", null, text)),
    ),
    h("p", null, afterword),
  );
}

/** A phone has no room beside the board for an answer's picture. */
function boardOnPhone({ result }) {
  const panel = result?.scene.panels[0];
  return PHONE.matches && panel && h("div.board-frame", null, panelSvg(panel));
}
