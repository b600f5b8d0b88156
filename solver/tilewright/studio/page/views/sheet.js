// A dialog that covers the page.

import { h, redraw } from "../core/view.js";
import { iconButton } from "./controls.js";

const dialog = (id) => document.getElementById(id);

export const isSheetOpen = (id) => Boolean(dialog(id)?.open);

export function openSheet(id) {
  dialog(id).showModal();
  redraw();
}

/** `content(close)` is only asked for while it is open. */
export function sheet(id, title, content) {
  const close = () => dialog(id).close();
  const onclick = ({ target }) => target === dialog(id) && close();
  return h(
    "dialog",
    { id, "aria-label": title, onclick, onclose: redraw },
    h(
      "div.row.spread",
      null,
      h("h2", null, title),
      iconButton("Close", "cross", close, { class: "quiet" }),
    ),
    h("div.shelves", null, isSheetOpen(id) ? content(close) : []),
  );
}
