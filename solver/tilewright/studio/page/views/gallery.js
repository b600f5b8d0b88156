// The shipped puzzles.

import { json } from "../api.js";
import { h, redraw } from "../dom.js";
import { iconButton } from "./controls.js";
import { thumbnailSvg } from "./panel.js";

const previews = new Map();
const dialog = () => document.getElementById("gallery");
let shelves = [];

export async function openGallery({ desk, desks, catalogue }) {
  shelves = [...new Set([desk, ...desks])]
    .map(({ game }) => ({ game, puzzles: catalogue.puzzles.filter((it) => it.game === game.name) }))
    .filter(({ puzzles }) => puzzles.length);
  dialog().showModal();
  for (const { name } of shelves.flatMap(({ puzzles }) => puzzles)) {
    if (!dialog().open) return;
    if (previews.get(name)) continue;
    previews.set(name, await json(`previews/${encodeURIComponent(name)}`).catch(() => null));
    redraw();
  }
}

export function gallery(studio) {
  const close = () => dialog().close();

  function exhibit({ name }) {
    const preview = previews.get(name);
    const onclick = () => (close(), studio.openShipped(name));
    return h(
      "button.exhibit",
      { key: name, "data-puzzle": name, title: preview?.about, onclick },
      h("span.exhibit-picture", { "aria-hidden": true }, preview?.panels.map(thumbnailSvg)),
      h("strong", null, preview?.name ?? name),
      h("small", null, preview?.about),
    );
  }

  const shelf = ({ game, puzzles }) =>
    h("section", null, h("h3", null, game.title), h("div.shelf", null, puzzles.map(exhibit)));
  return h(
    "dialog",
    {
      id: "gallery",
      "aria-label": "Gallery",
      onclick: ({ target }) => target === dialog() && close(),
    },
    h(
      "div.row.spread",
      null,
      h("h2", null, "Gallery"),
      iconButton("Close", "cross", close, { class: "quiet" }),
    ),
    h("div.shelves", null, shelves.map(shelf)),
  );
}
