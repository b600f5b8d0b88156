// A turn made step by step. The library says which steps are legal, and the player picks among them.

import { post } from "../../api.js";
import { reasonInWords } from "../../core/messages.js";
import { h } from "../../core/view.js";
import { advice, button } from "../../views/controls.js";
import { bringIntoView } from "./grid.js";

/** @import { Desk } from "../../core/desk.js" */
/** @import { Reason, Tables } from "../../core/editor.js" */

/** @typedef {{ text: string } & Tables} Step */
/** @typedef {{ place?: string | number[], cards?: string[] }} Picked */
/** @typedef {{ tables?: Tables, places?: unknown[], steps?: Step[], refusal?: Reason }} Outlook */
/** @typedef {{ key: string, id: string, state: "asked" | "failed" | "known", outlook: Outlook }} Query */

/** @type {WeakMap<Desk, Query>} */
const queries = new WeakMap();

/** @type {(desk: Desk) => Step[]} */
const stepsSoFar = (desk) => desk.aside.steps ?? [];

/** @type {(desk: Desk) => Picked} */
export const pickedOn = (desk) => desk.choices.picked ?? {};

/** @type {(desk: Desk, more: Picked) => void} */
export const pick = (desk, more) => desk.choose({ picked: { ...pickedOn(desk), ...more } });

/**
 * The steps are kept with the document, so that a turn half made is never lost.
 * @type {(desk: Desk, steps: Step[]) => void}
 */
const setSteps = (desk, steps) =>
  desk.store.change((work) => ({ ...work, aside: { ...work.aside, steps } }));

/**
 * The library's last word on the turn so far. It is asked again whenever that is out of date.
 * @param {Desk} desk
 */
function queryOn(desk) {
  const turn = { text: desk.work.text, steps: stepsSoFar(desk), picked: pickedOn(desk) };
  const [key, { id }] = [JSON.stringify(turn), desk.document];
  const last = queries.get(desk);
  const isDue = last?.key !== key || last.id !== id || (last.state === "failed" && !desk.fault);
  if (last && !isDue) return last;
  /** @type {Query} */
  const query = { key, id, state: "asked", outlook: last?.id === id ? last.outlook : {} };
  if (!desk.isViewCurrent) return query;
  queries.set(desk, query);
  void desk.attempt(async (signal) => {
    try {
      query.outlook = await post("steps", turn, signal);
      query.state = "known";
      if (turn.picked.place) bringIntoView(".options.next");
    } finally {
      if (query.state !== "known") query.state = "failed";
    }
  });
  return query;
}

/**
 * The table as the steps so far leave it, and where the next may go.
 * @param {Desk} desk
 * @param {Tables} tables The position at the start of the turn.
 */
export function turnSoFar(desk, tables) {
  const { outlook } = queryOn(desk);
  const places = new Set(outlook.places?.map(String));
  return {
    tables: (stepsSoFar(desk).length > 0 && outlook.tables) || tables,
    /** @param {string | number[]} place */
    marksOf: (place) => ({
      "aria-pressed": `${place}` === `${pickedOn(desk).place}`,
      "data-open": places.has(`${place}`) && "",
    }),
  };
}

/**
 * The steps to choose from, those that are chosen, and the button that plays them.
 * @param {Desk} desk
 * @param {string} howTo
 */
export function stepsByHand(desk, howTo) {
  const { state, outlook } = queryOn(desk);
  const { steps: options = [], refusal } = outlook;
  const [steps, { place }] = [stepsSoFar(desk), pickedOn(desk)];
  const isKnown = state === "known";
  const isStuck = isKnown && !refusal && !options.length && place;
  /** @param {Step} step */
  const option = (step) =>
    h(
      "button.chip.sentence",
      {
        key: step.text,
        disabled: !isKnown || !desk.store.isIdle,
        onclick: () => setSteps(desk, [...steps, step]),
      },
      step.text,
    );
  const end = () => desk.play({ move: steps });
  return [
    advice(isStuck ? `No step is allowed there now. ${howTo}` : howTo),
    options.length > 0 &&
      h("div.options.next", { role: "group", "aria-label": "Next step" }, options.map(option)),
    steps.length > 0 &&
      h(
        "ol.so-far",
        { "aria-label": "Your turn so far" },
        steps.map(({ text }) => h("li", null, text)),
      ),
    isKnown && refusal && h("p.fault", null, reasonInWords(refusal)),
    h(
      "div.row",
      null,
      button(steps.length ? "End the turn" : "Pass", end, {
        class: steps.length > 0 && "primary",
        disabled: !desk.store.isIdle,
      }),
      steps.length > 0 &&
        button("Take back a step", () => setSteps(desk, steps.slice(0, -1)), { icon: "undo" }),
    ),
  ];
}

/**
 * The turns that an answer ranks after its own, each of which is made at a press.
 * @param {Desk} desk
 * @param {string} title
 * @param {Tables[]} turns
 */
export function otherTurns(desk, title, turns) {
  /** @param {Tables} turn */
  const choice = (turn) =>
    h(
      "button.chip.sentence",
      { disabled: !desk.store.isIdle, onclick: () => desk.play({ move: turn.steps, turn }) },
      h("strong", null, turn.summary),
      h("small", null, turn.steps.map((/** @type {Step} */ step) => step.text).join(" ")),
    );
  return h("div.options", { role: "group", "aria-label": title }, turns.map(choice));
}

/** @param {Desk} desk */
export function nextBestTurns(desk) {
  const turns = desk.result?.answer.alternatives ?? [];
  return (
    turns.length > 0 &&
    h(
      "details.form-part",
      null,
      h("summary", null, "Make one of the next best turns"),
      otherTurns(desk, "Next best turns", turns),
    )
  );
}
