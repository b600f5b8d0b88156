// Going back over a game, to see where it was lost.

import { counted } from "../core/messages.js";
import { askButton } from "./controls.js";

/** @import { Desk } from "../core/desk.js" */
/** @import { Result, Tables } from "../core/editor.js" */

/**
 * It is offered once a move has been made.
 * @param {Desk} desk
 * @param {Tables} [more] Further keys of the question.
 */
export function reviewButton(desk, more) {
  /** @type {Tables[]} */
  const placements = desk.position?.placements ?? [];
  const title = "Go through the moves, and see which cost something";
  return (
    placements.some(({ given }) => !given) &&
    askButton(desk, "Review", { verb: "review", ...more }, { title })
  );
}

/**
 * A review's tone, headline and sentence. Its status is `legal` however badly the game went.
 * @param {Result} result
 */
export function reviewVerdict({ answer, scene, purpose }) {
  const chance = purpose === "shuffled" ? " The hidden cards were shuffled for this review." : "";
  return [...standing(answer), `${scene.notes[0]}${chance}`];
}

/** @param {Tables} answer */
function standing({ status, spoilt_at: spoiltAt, steps = [], proved }) {
  if (status === "illegal") return ["bad", "A move breaks a rule"];
  if (status === "infeasible") return ["bad", "It could not be done from the start"];
  if (spoiltAt) return ["bad", "A wrong move has spoilt it"];
  const { length } = steps.filter((/** @type {Tables} */ step) => step.better || step.lost > 0);
  if (length) return ["unsure", `${counted(length, "move")} could have been better`];
  return proved ? ["good", "No move cost anything"] : ["unsure", "Not sure yet"];
}
