// Fields. Each shows a value of the latest position, and whether its own edit waits or was refused.
// A field is known by its label, so no two on show may share one.

import { iconButton } from "../views/controls.js";
import { drawNow, h } from "./view.js";

/** @import { Store } from "./store.js" */
/** @import { Child, Props } from "./view.js" */

/** @type {() => Store} */
let storeOnShow;
/** @type {Map<string, (by: number) => void>} How each stepper steps from the value last drawn. */
const steps = new Map();

/** @param {() => Store} store */
export function connectFields(store) {
  storeOnShow = store;
}

/** A field tells of a change only once it is left. */
export function commitTyping() {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement) || field.type !== "text") return;
  field.blur();
  field.focus({ preventScroll: true });
}

/**
 * Behind a move, whose outcome cannot be foreseen, the handler waits for the position to be known.
 * @param {string} label
 * @param {string | undefined} entered
 * @param {() => void} handle
 */
function enter(label, entered, handle) {
  const store = storeOnShow();
  store.from({ label, entered }, () => (store.isForeseen ? handle() : store.inTurn(handle)));
}

/**
 * The control, and after it a note if its edit was refused or waits for a stopped server.
 * @param {string} label
 * @param {(marks: Props) => Child} control
 * @returns {Child[]}
 */
function marked(label, control) {
  const store = storeOnShow();
  const { isWaiting, refusal } = store.stateOf(label);
  const what = refusal?.entered ? `“${refusal.entered}”` : "That";
  const state = isWaiting ? "waiting" : refusal && "refused";
  return [
    control({ key: label, "aria-label": label, "data-edit": state }),
    refusal && h("p.fault.edit-note", null, `${what} was not taken. ${refusal.message}`),
    isWaiting && store.stall && h("p.advice.edit-note", null, "Waiting for the studio."),
  ];
}

/**
 * A value that is not among the options is shown as it is, and never as another.
 * @template Value
 * @param {string} label
 * @param {ReadonlyArray<readonly [Value, string | number]>} options
 * @param {Value} chosen
 * @param {(value: Value) => unknown} onChoose
 */
export function menu(label, options, chosen, onChoose) {
  const value = String(chosen ?? "");
  const isListed = options.some(([each]) => String(each) === value);
  const all = isListed ? options : [...options, /** @type {const} */ ([chosen, value])];

  /** @param {{ target: HTMLSelectElement }} event */
  function onchange({ target }) {
    const [picked, text] = all[target.selectedIndex];
    enter(label, String(text), () => onChoose(picked));
  }

  const items = all.map(([each, text]) => h("option", { key: each, value: String(each) }, text));
  return marked(label, (marks) => h("select", { ...marks, value, onchange }, items));
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(text: string) => unknown} onChange
 * @param {Props} props
 */
function input(label, value, onChange, props) {
  /** @param {{ target: HTMLInputElement }} event */
  function onchange({ target }) {
    const text = target.value.trim();
    if (text !== value) enter(label, text, () => onChange(text));
  }

  /** @param {KeyboardEvent & { target: HTMLInputElement }} event */
  function onkeydown(event) {
    if (event.key === "Escape") event.target.value = value;
    props.onkeydown?.(event);
  }

  return h("input", { type: "text", autocomplete: "off", value, onchange, ...props, onkeydown });
}

/**
 * Escape gives up what is being typed.
 * @param {string} label
 * @param {string} value
 * @param {(text: string) => unknown} onChange
 * @param {Props} [props]
 */
export function textInput(label, value, onChange, props = {}) {
  return marked(label, (marks) => input(label, value, onChange, { ...marks, ...props }));
}

/**
 * @param {string} label
 * @param {string} value As `#rrggbb`.
 * @param {(colour: string) => unknown} onChange
 */
export function colourInput(label, value, onChange) {
  return textInput(label, value, onChange, { type: "color" });
}

/**
 * What is typed goes to the library as it is, to be read or refused there.
 * @param {string} label
 * @param {number | string | undefined} value
 * @param {(value: any) => unknown} onChange Is given a number, or else the text that was typed.
 * @param {{ least?: number, most?: number, blank?: number }} [limits] `blank` stands for no value.
 */
export function stepper(label, value, onChange, { least = 0, most = Infinity, blank } = {}) {
  const number = Number(value ?? blank) || 0;
  steps.set(label, (by) => (by < 0 ? number > least : number < most) && onChange(number + by));

  /** @param {string} text */
  const typed = (text) => onChange(/^-?\d{1,9}$/.test(text) ? Number(text) : text);

  /** @type {(icon: string, word: string, by: number, disabled: boolean) => Child} */
  function step(icon, word, by, disabled) {
    const fromLatest = () => (drawNow(), steps.get(label)?.(by));
    const props = { disabled, tabindex: -1, repeats: true };
    return iconButton(`${label}: ${word}`, icon, () => enter(label, undefined, fromLatest), props);
  }

  return marked(label, (marks) =>
    h(
      "div.stepper",
      { key: label },
      step("minus", "fewer", -1, number <= least),
      input(label, String(value ?? ""), typed, {
        ...marks,
        inputmode: "numeric",
        placeholder: blank,
      }),
      step("plus", "more", 1, number >= most),
    ),
  );
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(isChecked: boolean) => unknown} onChange
 */
export function checkbox(label, checked, onChange) {
  const onchange = () => enter(label, undefined, () => onChange(!checked));
  return marked(label, (marks) =>
    h("label.check", null, h("input", { ...marks, type: "checkbox", checked, onchange }), label),
  );
}
