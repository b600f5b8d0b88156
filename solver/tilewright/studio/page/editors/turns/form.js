// The parts of a turn's form. Each changes one thing in the position, which the library then reads.

import { stepper } from "../../core/fields.js";
import { h } from "../../core/view.js";
import { isSame } from "../../documents.js";
import { advice, icon, inlineField, sentenceCase } from "../../views/controls.js";

export function part(title, ...content) {
  return h(
    "section.form-part",
    { role: "group", "aria-label": title },
    h("h2", null, title),
    content,
  );
}

/** For what changes on some turns only. */
export function foldedPart(title, ...content) {
  return h("details.form-part", null, h("summary", null, title), h("div.stack", null, content));
}

export const fields = (...content) => h("div.fields", null, content);

export const named = (words) => words.map((word) => [word, sentenceCase(word)]);

export function dot(desk, colour) {
  return h("i.dot", { style: `background: ${desk.catalogue.hues[colour]}` });
}

export function counter(label, value, onChange, { mark, ...limits } = {}) {
  const field = inlineField([mark, label], stepper(label, value ?? 0, onChange, limits));
  return { ...field, props: { ...field.props, key: label } };
}

/** The items of the list at `key`, each of which goes at a press. */
export function removable(desk, key, describe, picture) {
  const remove = (item, index) => desk.amend((it) => removeItem(it[key] ?? [], item, index));
  return removableChips(desk.position[key] ?? [], remove, describe, picture);
}

export function removableChips(items, remove, describe, picture) {
  const chip = (item, index) =>
    h(
      "button.chip",
      {
        key: JSON.stringify(item),
        "aria-label": `Remove ${describe(item, index)}`,
        onclick: () => remove(item, index),
      },
      picture?.(item),
      h("span", null, describe(item, index)),
      icon("cross"),
    );
  return items.length ? h("div.chips", null, items.map(chip)) : advice("None.");
}

/** The item may have moved, if an earlier edit was refused. */
export function removeItem(items, item, index) {
  const at = isSame(items[index], item) ? index : items.findIndex((each) => isSame(each, item));
  if (at >= 0) items.splice(at, 1);
}

export function append(desk, key, item) {
  return desk.amend((tables) => (tables[key] = [...(tables[key] ?? []), item]));
}

/** Something that is put together before it is added, and a handler for each of its fields. */
export function draftOf(desk, name, blank) {
  const draft = { ...blank, ...desk.choices[name] };
  const set = (key) => (value) => desk.choose({ [name]: { ...draft, [key]: value } });
  return [draft, set];
}

export function withoutZeros(amounts) {
  return Object.fromEntries(Object.entries(amounts).filter(([, amount]) => amount));
}

export function amountsInWords(amounts) {
  return Object.entries(withoutZeros(amounts))
    .map(([name, amount]) => `${amount} ${name}`)
    .join(", ");
}
