// The page's own words for what the library says. They are made from a reason's kind and data.
// Where the page has none, the library's sentence is shown whole: it is never taken apart.

/** @import { Explanations, Reason } from "./editor.js" */

/** @type {Explanations} */
const IN_EVERY_GAME = {
  "not-text": () => "That kind of file cannot be read here.",
};

/**
 * @param {{ kind?: string }} reason
 * @param {Explanations} [explanations]
 */
function explained(reason, explanations) {
  const all = { ...IN_EVERY_GAME, ...explanations };
  return reason.kind && Object.hasOwn(all, reason.kind) ? all[reason.kind](reason) : null;
}

/**
 * Why a move or a position breaks a rule, as a sentence.
 * @param {Reason} reason
 * @param {Explanations} [explanations]
 */
export function reasonInWords(reason, explanations) {
  const { text } = reason;
  return explained(reason, explanations) ?? `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

/**
 * Why some input was refused.
 * @param {{ kind?: string, data?: object, brief: string }} fault
 * @param {Explanations} [explanations]
 */
export function faultInWords({ kind, data, brief }, explanations) {
  return explained({ ...data, kind }, explanations) ?? brief;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun, plural = `${noun}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
}

/** @param {string[]} words */
export function listed(words) {
  return new Intl.ListFormat("en-GB").format(words);
}
