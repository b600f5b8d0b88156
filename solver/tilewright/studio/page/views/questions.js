// Buttons for the questions that a game can answer.

import { menu } from "../core/fields.js";
import { h } from "../core/view.js";
import { askButton, sentenceCase } from "./controls.js";

export function hintButton(desk, props) {
  return askButton(desk, "Hint", { verb: "hint" }, { icon: "hint", ...props });
}

/** "Find the best", with a choice of goal where there are several. */
export function bestButton(desk, goals, props) {
  const goal = goals.includes(desk.choices.goal) ? desk.choices.goal : goals[0];
  const options = goals.map((name) => [name, sentenceCase(name.replaceAll("-", " "))]);

  function choose(chosen) {
    desk.choose({ goal: chosen });
    desk.withdraw("best");
  }

  return h(
    "span.joined",
    null,
    askButton(desk, "Find the best", { verb: "best", goal }, props),
    goals.length > 1 && menu("Goal", options, goal, choose),
  );
}
