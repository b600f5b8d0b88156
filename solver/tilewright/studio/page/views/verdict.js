// What the library says, in a line or two; or how far it has got.

import { reasonInWords } from "../core/messages.js";
import { h } from "../core/view.js";
import { button, icon, sentenceCase } from "./controls.js";
import { reviewVerdict } from "./review.js";

const TONES = {
  solved: "good",
  optimal: "good",
  infeasible: "bad",
  illegal: "bad",
  unknown: "unsure",
};
const ICONS = { good: "tick", bad: "cross", unsure: "warning", plain: "info" };

export function verdictPlace(desk) {
  const { job } = desk;
  return h(
    "div.verdict-place",
    null,
    job?.isSlow && progress(job),
    h("div", { role: "status" }, !job?.isSlow && verdict(desk)),
  );
}

function verdict(desk) {
  const { refusal, result, view, editor, store } = desk;
  const fault = store.stall ?? desk.fault;
  if (store.refusal) return banner("unsure", "That was not taken", store.refusal.message, "refused");
  if (fault) return banner("unsure", "Something needs a look", faultText(desk, fault), "refused");
  if (refusal) {
    const text = reasonInWords(refusal, editor.explanations);
    return banner("bad", "That move is not allowed", text, "illegal");
  }
  if (result) return answered(desk, result);
  const score = desk.canAsk && view?.score;
  if (score?.status === "illegal") {
    const text = reasonInWords(score.reason, editor.explanations);
    return banner("bad", "That breaks a rule", text, "illegal");
  }
  const [headline, text, tone = "plain"] = editor.prompt(desk);
  return banner(tone, headline, text, "unasked");
}

function answered(desk, result) {
  const { answer, scene, question } = result;
  const status = result.isStale ? "stale" : answer.status;
  if (question.verb === "review") return banner(...reviewVerdict(result), status);
  const isHint = question.verb === "hint" && answer.move;
  const isUnproved = question.verb === "best" && answer.status === "solved" && !answer.in_turn;
  const tone = isHint ? "plain" : isUnproved ? "unsure" : (TONES[answer.status] ?? "plain");
  const headline =
    desk.editor.headline?.(result, desk) ?? (isHint ? "A hint" : bestHeadline(result));
  const text = desk.editor.sentence?.(result, desk) ?? scene.notes[0];
  return banner(tone, headline, text, status);
}

function bestHeadline({ question, answer }) {
  const standing = { optimal: "proved best", solved: "best found, not proved" }[answer.status];
  if (question.verb !== "best" || !standing) return null;
  return sentenceCase([answer.goal?.replaceAll("-", " "), standing].filter(Boolean).join(": "));
}

/** A line's number means something only beside the text that has it. */
function faultText(desk, { line, brief }) {
  const isTextOnShow = !desk.tables && (!desk.editor.isText || desk.choices.tool === "text");
  return line && isTextOnShow ? `Line ${line}: ${brief}` : brief;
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
  const { text, fraction, secondsLeft: left } = job;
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
