// What the library says, in a line or two; or how far it has got.

import { h } from "../dom.js";
import { button, icon, sentenceCase } from "./controls.js";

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
  const { fault, refusal, result, view, editor } = desk;
  if (fault) {
    // Lines and keys mean something only beside the text that has them.
    const text = desk.tables ? fault.brief : fault.message;
    return banner("unsure", "Something needs a look", text, "refused");
  }
  if (refusal) return banner("bad", "That move is not allowed", sentence(refusal.text), "illegal");
  if (result) return answered(desk, result);
  const score = desk.canAsk && view?.score;
  if (score?.status === "illegal") {
    const text = sentence(desk.inOwnWords(score.reason.text));
    return banner("bad", "That breaks a rule", text, "illegal");
  }
  const [headline, text, tone = "plain"] = editor.prompt(desk);
  return banner(tone, headline, text, "unasked");
}

function answered(desk, result) {
  const { answer, scene, question } = result;
  const isHint = question.verb === "hint" && answer.move;
  const isUnproved = question.verb === "best" && answer.status === "solved" && !answer.in_turn;
  const tone = isHint ? "plain" : isUnproved ? "unsure" : (TONES[answer.status] ?? "plain");
  const headline =
    desk.editor.headline?.(result, desk) ?? (isHint ? "A hint" : bestHeadline(result));
  const text = desk.inOwnWords(scene.notes[0]);
  return banner(tone, headline, text, result.isStale ? "stale" : answer.status);
}

function bestHeadline({ question, answer }) {
  const standing = { optimal: "proved best", solved: "best found, not proved" }[answer.status];
  if (question.verb !== "best" || !standing) return null;
  return sentenceCase([answer.goal?.replaceAll("-", " "), standing].filter(Boolean).join(": "));
}

const sentence = (text) => `${sentenceCase(text)}.`;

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
