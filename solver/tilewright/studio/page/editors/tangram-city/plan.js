// The best plan for the same cards. It is kept while the game goes on, and shown step by step.

import { h } from "../../core/view.js";
import { placedShape } from "../../shapes.js";
import { advice, iconButton } from "../../views/controls.js";
import { frame, panelContent } from "../../views/panel.js";
import { FOUNTAIN, placesIn, roundsOf, wholeOrder } from "./cards.js";
import { cityPatches, citySize, rectangleIn } from "./city.js";

const plans = new WeakMap();

/** All that a plan depends on. Playing may reorder the last round's cards. */
function dealOf(desk) {
  const { board, rounds, start, tiles } = desk.view.tables;
  const order = wholeOrder(desk);
  const last = order.splice(placesIn(desk, roundsOf(desk).length)[0]);
  return JSON.stringify([board, rounds, start, tiles, order, last.sort()]);
}

/** The plan that was last asked for, if it is for these cards. */
export function planOf(desk) {
  const { result } = desk;
  const isNew = result?.purpose === "compare" && result !== plans.get(desk)?.result;
  if (isNew && result.answer.rounds) plans.set(desk, { result, deal: dealOf(desk) });
  const plan = plans.get(desk);
  return plan?.deal === dealOf(desk) ? plan : null;
}

export function planView(desk, plan) {
  const { answer, scene } = plan.result;
  const steps = answer.placements;
  const taken = desk.tables.placements?.length ?? 0;
  // It keeps pace with the player, until they turn its pages.
  if (plan.taken !== taken) Object.assign(plan, { taken, step: Math.min(taken + 1, steps.length) });

  const shown = steps.slice(0, plan.step);
  const step = shown.at(-1);
  const round = shown.slice(0, -1).filter(({ piece }) => piece === FOUNTAIN).length;
  const endsRound = step.piece === FOUNTAIN;
  const outlines = endsRound
    ? rectangleIn(scene.panels[round])
    : [{ parts: placedShape(step), style: "outline" }];
  const [rows, columns] = citySize(desk);
  const turn = (label, icon, by, disabled) =>
    iconButton(label, icon, () => (plan.step += by), { disabled, repeats: true });
  return h(
    "div.stack.plan",
    { role: "group", "aria-label": "The best plan", class: desk.result === plan.result && "alone" },
    h(
      "div.row.centred",
      null,
      turn("Previous step", "back", -1, plan.step === 1),
      h("span.page-number", null, `Best plan: step ${plan.step} of ${steps.length}`),
      turn("Next step", "forward", 1, plan.step === steps.length),
    ),
    h(
      "svg.drawing",
      { ...frame([-0.5, -0.5, rows - 0.5, columns - 0.5]), role: "img", "aria-label": "The plan" },
      panelContent({ patches: [...cityPatches(desk, shown), ...outlines] }),
    ),
    advice(
      `Round ${round + 1}: ${inWords(step)}.` +
        (endsRound ? ` The outlined rectangle scores ${answer.rounds[round]}.` : ""),
    ),
  );
}

function inWords({ piece, skip, colour }) {
  return skip ? `give up the ${piece}` : `lay the ${piece}${colour ? `, ${colour} side up` : ""}`;
}
