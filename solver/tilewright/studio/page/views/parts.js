// The list of parts, for a spreadsheet or a shop.

import { download } from "../api.js";
import { h } from "../core/view.js";
import { button } from "./controls.js";

/** @param {import("../core/desk.js").Desk} desk */
export function partsButton({ result, document }) {
  if (!result?.parts || result.isStale) return null;
  const save = () => download(`${document.name} parts.csv`, result.parts);
  return h("div.row.centred", null, button("Save the parts list", save, { icon: "save" }));
}
