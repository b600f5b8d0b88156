// How hard each puzzle is, and whether a deck is fair.

import { h } from "../core/view.js";
import { advice, sentenceCase } from "./controls.js";

/** @import { Tables } from "../core/editor.js" */

/** @param {Tables[]} ratings A deck's comes first, and then one for each puzzle or card. */
export function ratingsView(ratings) {
  const most = Math.max(...ratings.map(({ wins }) => Math.max(wins?.share ?? 0, wins?.fair ?? 0)));
  /** @param {Tables} rating */
  const view = (rating) =>
    h(
      "div.rating",
      null,
      rating.is_deck ? h("h3", null, "Fairness") : heading(rating, ratings.length > 1),
      rating.wins && winsView(rating.wins, most),
      rating.remarks.map((/** @type {string} */ text) => h("p", null, text)),
      rating.flags.map(flagView),
      rating.measures.length > 0 && measuresView(rating.measures),
    );
  return h("div.ratings", null, ratings.map(view));
}

/**
 * @param {Tables} rating
 * @param {boolean} isNamed
 */
function heading({ name, grade, difficulty }, isNamed) {
  return h(
    "div.row",
    null,
    isNamed && h("strong", null, name),
    h("span.grade", { class: grade }, sentenceCase(grade ?? "not graded")),
    difficulty !== null && advice(`Difficulty ${difficulty}`),
  );
}

/**
 * @param {{ share: number, fair: number, text: string }} wins
 * @param {number} most The share that fills the bar.
 */
function winsView({ share, fair, text }, most) {
  return h(
    "div.wins",
    null,
    h("progress", { value: share / most || 0, "aria-hidden": true }),
    advice(`Its holder wins ${text}. A fair share is ${Math.round(100 * fair)}%.`),
  );
}

/** @param {{ kind: string, text: string, cure: string | null }} flag */
function flagView({ kind, text, cure }) {
  return h(
    "p.flag",
    { class: kind },
    h("strong", null, `${sentenceCase(kind)}: `),
    text,
    cure && ` ${cure}`,
  );
}

/** @param {string[][]} measures */
function measuresView(measures) {
  const lines = measures.map(([label, text]) =>
    h("div", null, h("dt", null, label), h("dd", null, text)),
  );
  return h("details", null, h("summary", null, "Measures"), h("dl", null, lines));
}
