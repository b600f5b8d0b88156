// The running score, and beside it the best plan's once that has been asked for.

import { tableView } from "../../views/scene.js";

export function standings({ view, result }) {
  if (view?.score.status !== "legal") return null;
  const { score, tables } = view;
  const best = result?.purpose === "compare" && result.answer.rounds && result.answer;

  function row(name, part, isSettled) {
    const yours = isSettled ? part(score) : "–";
    return best
      ? [name, yours, part(best), isSettled ? signed(yours - part(best)) : ""]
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
    row(score.complete ? "Total" : "Total so far", (it) => it.value, true),
  ];
  const rival = best ? [best.status === "optimal" ? "Optimum" : "Best found", "Gap"] : [];
  const headings = ["Score", "You", ...rival];
  return tableView({ headings, rows, numeric: [false, true, true, true] }, "Score");
}

function signed(gap) {
  return gap ? `${gap > 0 ? "+" : "−"}${Math.abs(gap)}` : "";
}
