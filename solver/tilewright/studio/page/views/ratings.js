// How hard each puzzle is, and whether a deck is fair.

import { h } from "../core/view.js";
import { advice, button, sentenceCase } from "./controls.js";

/** @import { Desk } from "../core/desk.js" */
/** @import { Tables } from "../core/editor.js" */
/** @import { Child } from "../core/view.js" */

/**
 * @param {Tables[]} ratings A deck's comes first, and then one for each puzzle or card.
 * @param {Child} action It follows the first rating.
 */
export function ratingsView(ratings, action) {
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
  const [first, ...others] = ratings.map(view);
  return h("div.ratings", null, first, action, others);
}

/** @param {Desk} desk */
export function mendButton(desk) {
  const { mended, editor } = desk;
  if (!mended?.tables) return null;
  const { tables, text } = mended;

  function start() {
    const work = desk.tables ? { tables: editor.withCures?.(tables, desk) ?? tables } : { text };
    const name = `${desk.document.name}, mended`;
    desk.open(desk.documents.create({ game: desk.game.name, name, work }));
    scrollTo(0, 0);
  }

  return h(
    "div.stack",
    null,
    h("div.row", null, button("Make a mended copy", start, { class: "primary" })),
    advice("The copy has every cure that is given here. This one stays as it is, in My work."),
  );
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
