// The shipped puzzles.

import { json } from "../api.js";
import { h, redraw } from "../core/view.js";
import { thumbnailSvg } from "./panel.js";
import { isSheetOpen, openSheet, sheet } from "./sheet.js";

const previews = new Map();
let shelves = [];

export async function openGallery({ desk, desks, catalogue }) {
  shelves = [...new Set([desk, ...desks])]
    .map(({ game }) => ({ game, puzzles: catalogue.puzzles.filter((it) => it.game === game.name) }))
    .filter(({ puzzles }) => puzzles.length);
  openSheet("gallery");
  for (const { name } of shelves.flatMap(({ puzzles }) => puzzles)) {
    if (!isSheetOpen("gallery")) return;
    if (previews.get(name)) continue;
    previews.set(name, await json(`previews/${encodeURIComponent(name)}`).catch(() => null));
    redraw();
  }
}

export function gallery(studio) {
  function exhibit({ name }) {
    const preview = previews.get(name);
    const onclick = ({ target }) => (target.closest("dialog").close(), studio.openShipped(name));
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
  return sheet("gallery", "Gallery", () => shelves.map(shelf));
}
