// What the games share that are set up as text and then played by whole turns.

import { h } from "../../core/view.js";
import { PHONE } from "../../screen.js";
import { segments } from "../../views/controls.js";
import { panelSvg } from "../../views/panel.js";
import { textEditor, textStage } from "../text.js";

const TOOLS = [
  ["play", "Play"],
  ["text", "Set up as text"],
];

/** `form(desk, tables)` gives the fields for what changes from one turn to the next. */
export function turnEditor(form, more) {
  function stage(desk, studio) {
    // A text that has never been read, or no longer can be, has no form.
    const isUnread = desk.fault && !desk.fault.isGone && !desk.isViewCurrent;
    if (isUnread) desk.choices.tool = "text";
    const tool = desk.choices.tool ?? "play";
    const tables = desk.position;
    return [
      h(
        "div.row",
        null,
        segments("Tool", TOOLS, tool, (to) => desk.choose({ tool: to })),
      ),
      ...(tool === "text"
        ? textStage(desk, studio)
        : [boardOnPhone(desk), steps(desk), tables && form(desk, tables)]),
    ];
  }

  return {
    ...textEditor,
    isText: true,
    answersOnStage: true,
    noun: "game",
    stylesheet: new URL("../table.css", import.meta.url),
    stage,
    prompt,
    moveLabel: ({ answer }) => (answer.steps ? "Make this move" : null),
    afterPlay,
    ...more,
  };
}

function prompt(desk) {
  if (desk.choices.tool === "text") return textEditor.prompt(desk);
  return desk.aside.lastTurn
    ? ["The move is made", "Enter what has changed at the table, then ask again."]
    : ["Your turn", "Check that this is what is on the table, then ask for a move."];
}

const textsOf = (answer) => answer?.steps?.map((step) => step.text) ?? [];

/** The steps stay on show, to be carried out at the table. */
function afterPlay(desk, played, request, { said, aside }) {
  const steps = textsOf(request.answer);
  aside.lastTurn = { steps, said: steps.length ? "" : said };
  return played;
}

/** Those that are advised, or else those of the last turn. */
function steps(desk) {
  const { result, aside } = desk;
  if (result?.answer.steps) return stepList("The turn to make", textsOf(result.answer));
  if (result?.answer.move) return stepList("The turn to make", [result.scene.notes[0]]);
  return (
    !result &&
    aside.lastTurn &&
    stepList("Your last turn", aside.lastTurn.steps, aside.lastTurn.said)
  );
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

function boardOnPhone({ result, view }) {
  const panel = (result?.scene ?? view?.scene)?.panels[0];
  return PHONE.matches && panel && h("div.board-frame", null, panelSvg(panel));
}
