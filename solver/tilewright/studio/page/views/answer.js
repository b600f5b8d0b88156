// The questions, the verdict, and the picture that goes with it.

import { h } from "../dom.js";
import { advice, askButton, button, icon, iconButton, menu, sentenceCase } from "./controls.js";
import { sceneView } from "./scene.js";

const TONES = {
  solved: "good",
  optimal: "good",
  infeasible: "bad",
  illegal: "bad",
  unknown: "unsure",
};
const ICONS = { good: "tick", bad: "cross", unsure: "warning", plain: "info" };
const TIME_LIMITS = [
  [10, "10 seconds"],
  [60, "1 minute"],
  [600, "10 minutes"],
];

export function answerPane(studio) {
  const { desk } = studio;
  const { editor, result, view, job } = desk;
  const scene = desk.canAsk && (result?.scene ?? view?.scene);
  const isShown = scene && (result || editor.showsPosition);
  const isStale = result ? result.isStale : !desk.isViewCurrent;
  return h(
    "section.card.answer",
    {
      "aria-label": "Answer",
      "aria-busy": desk.isBusy,
    },
    h(
      "div.verdict-place",
      null,
      job?.isSlow && progress(job),
      h("div", { role: "status" }, !job?.isSlow && verdict(desk)),
    ),
    h(
      "div.row",
      null,
      editor.questions(desk),
      askButton(desk, "How hard?", { verb: "difficulty" }, { icon: "gauge" }),
    ),
    result && !result.isStale && h("div.row.centred.sequel", null, pager(desk), takeHint(desk)),
    desk.ratings && h("div.ratings", null, desk.ratings.map(rating)),
    editor.standings?.(desk),
    isShown &&
      h("div.outcome", { class: isStale && "stale" }, sceneView(scene), laterNotes(result)),
    !isShown && !editor.standings && h("p.vacancy", null, "The answer will be drawn here."),
    footer(studio, !isStale && scene),
  );
}

function verdict(desk) {
  const { fault, result, view, editor } = desk;
  if (fault) return banner("unsure", "Something needs a look", fault.message, "refused");
  if (result) {
    const { answer, scene, question } = result;
    const tone = (question.verb === "hint" && answer.move ? null : TONES[answer.status]) ?? "plain";
    const headline =
      editor.headline?.(result) ?? (question.verb === "hint" && answer.move && "A hint");
    return banner(tone, headline, scene.notes[0], result.isStale ? "stale" : answer.status);
  }
  const score = desk.canAsk && view?.score;
  if (score?.status === "illegal") {
    return banner("bad", "That breaks a rule", `${sentenceCase(score.reason.text)}.`, "illegal");
  }
  const [headline, text, tone = "plain"] = editor.prompt(desk);
  return banner(tone, headline, text, "unasked");
}

function banner(tone, headline, text, status) {
  return h(
    "div.verdict",
    { class: tone, "data-status": status },
    h("span.badge", null, icon(ICONS[tone])),
    h("div", null, h("strong", null, headline || text), headline && h("p", null, text)),
  );
}

function progress(job) {
  const { text = "Working", fraction = null, seconds_left: left } = job.progress ?? {};
  const times = [`${duration(job.seconds)} so far`, left >= 1 && `about ${duration(left)} left`];
  return h(
    "div.verdict.working",
    null,
    h(
      "div",
      null,
      h("strong", null, job.isStopping ? "Stopping" : text),
      h("progress", { "aria-label": "Progress", value: fraction }),
      h("p", null, times.filter(Boolean).join(", ")),
    ),
    button("Stop", () => job.stop(), { disabled: job.isStopping }),
  );
}

function duration(seconds) {
  const units = [
    ["years", 31_557_600],
    ["days", 86_400],
    ["hours", 3600],
    ["min", 60],
  ];
  const [unit, length] = units.find(([, each]) => seconds >= 2 * each) ?? ["s", 1];
  return `${Math.round(seconds / length).toLocaleString("en")} ${unit}`;
}

function pager(desk) {
  const { question, answer, isLast } = desk.result;
  if (!["solve", "solution"].includes(question.verb) || answer.status !== "solved") return null;
  if (!desk.editor.listsSolutions) return null;
  if (question.verb === "solve") {
    return askButton(
      desk,
      "Step through all solutions",
      { verb: "solution", number: 1 },
      { icon: "forward" },
    );
  }
  const { number } = question;
  const turn = (by) => () => desk.ask({ verb: "solution", number: number + by });
  return [
    iconButton("Previous solution", "back", turn(-1), { disabled: number === 1 }),
    h(
      "span.page-number",
      { "aria-live": "polite" },
      `Solution ${number}`,
      isLast && ` of ${number}`,
    ),
    iconButton("Next solution", "forward", turn(1), { disabled: isLast }),
  ];
}

function takeHint(desk) {
  const { move } = desk.result.answer;
  if (!move || !desk.editor.play) return null;
  return button("Make this move", () => desk.editor.play(desk, move), { class: "primary" });
}

function laterNotes(result) {
  return result?.scene.notes.slice(1).map((note) => h("p.note", null, note));
}

function rating({ name, grade, difficulty, remarks, measures }, _, all) {
  const measure = ([label, text]) => h("div", null, h("dt", null, label), h("dd", null, text));
  return h(
    "div.rating",
    null,
    h(
      "div.row",
      null,
      all.length > 1 && h("strong", null, name),
      h("span.grade", { class: grade }, sentenceCase(grade ?? "not graded")),
      difficulty != null && advice(`Difficulty ${difficulty.toFixed(1)}`),
    ),
    remarks.map((text) => h("p", null, text)),
    measures.length > 0 &&
      h("details", null, h("summary", null, "Measures"), h("dl", null, measures.map(measure))),
  );
}

function footer(studio, scene) {
  const { desk } = studio;
  const exportAs = (format) =>
    button(format.toUpperCase(), () => studio.exportPicture(scene, format), {
      class: "quiet",
      disabled: !scene,
    });
  const limit = menu("Time limit", TIME_LIMITS, desk.choices.seconds ?? 60, (seconds) =>
    desk.choose({ seconds }),
  );
  return h(
    "footer.row.spread",
    null,
    h(
      "div.row.tight",
      { role: "group", "aria-label": "Export the picture" },
      advice("Export picture"),
      ["png", "svg", "pdf"].map(exportAs),
    ),
    h("div.row.tight", null, advice("Think for up to"), limit),
  );
}
