// The running score, and beside it the best plan's once that has been asked for.

import { h } from "../../core/view.js";
import { tableView } from "../../views/scene.js";
import { planOf, planView } from "./plan.js";

export function standings(desk) {
  const { view } = desk;
  if (view?.score.status !== "legal") return null;
  const { score, tables } = view;
  const plan = planOf(desk);
  const best = plan?.result.answer;

  function row(name, part, isSettled, isComparable = isSettled) {
    const yours = isSettled ? part(score) : "–";
    return best
      ? [name, yours, part(best), isComparable ? signed(yours - part(best)) : ""]
      : [name, yours];
  }

  const round = (_, index) =>
    row(`Round ${index + 1}`, (it) => it.rounds[index], index < score.rounds.length);
  const rows = [
    ...tables.rounds.map(round),
    row("Full board", (it) => it.planning, score.complete),
    row(
      `Balance (you have ${score.red} red, ${score.green} green)`,
      (it) => it.balance,
      score.complete,
    ),
    row(score.complete ? "Total" : "Total so far", (it) => it.value, true, score.complete),
  ];
  const rival = best ? [best.status === "optimal" ? "Best possible" : "Best found", "Gap"] : [];
  const headings = ["Score", "You", ...rival];
  const table = tableView({ headings, rows, numeric: [false, true, true, true] }, "Score");
  return h("div.standings", null, plan && planView(desk, plan), table);
}

function signed(gap) {
  return gap ? `${gap > 0 ? "+" : "−"}${Math.abs(gap)}` : "";
}
