// Buttons, and what is written round a field.

import { askAndReveal } from "../core/reveal.js";
import { h } from "../core/view.js";
import { put } from "../tables.js";

const ICONS = {
  gallery: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  shelf: "M4 4v16M9 4v16M14 5l5 14M2 20h20",
  new: "M14 3H6v18h12V7zM12 10v6M9 13h6",
  open: "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  save: "M12 4v11M7 11l5 5 5-5M4 20h16",
  print: "M7 9V3h10v6M7 17H3V9h18v8h-4M7 14h10v7H7z",
  undo: "M9 5 4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
  turn: "M19.5 9A8 8 0 1 0 20 13M20 3v6h-6",
  flip: "M12 3v18M8 7v10H2zM16 7v10h6z",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  cross: "M6 6l12 12M18 6 6 18",
  tick: "m5 13 5 5L19 7",
  info: "M12 11v7M12 6v.5",
  warning: "M12 6v7M12 17.5v.5",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  gauge: "M4 18a9 9 0 1 1 16 0M12 14l4-5",
  back: "m15 5-7 7 7 7",
  forward: "m9 5 7 7-7 7",
  text: "m8 7-5 5 5 5M16 7l5 5-5 5",
  brush: "m4 20 1-5L16 4l4 4L9 19zM13 7l4 4",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
};

export function icon(name) {
  return h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: ICONS[name] }),
  );
}

export function button(label, onclick, { icon: name, ...props } = {}) {
  return h("button.button", { ...props, onclick }, name && icon(name), h("span", null, label));
}

export function iconButton(label, name, onclick, props = {}) {
  return h(
    "button.button.square",
    { "aria-label": label, title: label, ...props, onclick },
    icon(name),
  );
}

/** One of a few `[value, text or picture, spoken name]`, all on show. */
export function segments(label, options, chosen, onChoose) {
  const segment = ([value, content, name]) =>
    h(
      "button",
      {
        "aria-pressed": value === chosen,
        "aria-label": name,
        title: name,
        onclick: () => onChoose(value),
      },
      content,
    );
  return h("div.segments", { role: "group", "aria-label": label }, options.map(segment));
}

export function field(label, control, fault) {
  return h("div.field", null, h("span.field-name", null, label), control, faultNote(fault));
}

export function inlineField(label, control, fault) {
  return h("div.field.inline", null, h("span.field-name", null, label), control, faultNote(fault));
}

export function faultNote(fault) {
  return fault && h("p.fault", null, fault.brief);
}

export function group(title, ...content) {
  return h("section.card.group", null, h("h2", null, title), content);
}

export function advice(text) {
  return h("p.advice", null, text);
}

/** A handler that sets one of the file's own keys. */
export function setting(desk, key) {
  return (value) => desk.change((tables) => put(tables, key, value));
}

/** The tools of a drawing editor, and the way over to the text. */
export function toolbar(desk, studio, tools, chosen, afterChoice) {
  return h(
    "div.row.spread",
    null,
    segments("Tool", tools, chosen, (tool) => (desk.choose({ tool }), afterChoice?.(tool))),
    button("Text", () => studio.editAsText(), {
      icon: "text",
      class: "quiet",
      title: "Edit as text",
    }),
  );
}

export function askButton(desk, label, question, props = {}) {
  return button(label, () => askAndReveal(desk, question), { disabled: !desk.canAsk, ...props });
}

export function sentenceCase(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
