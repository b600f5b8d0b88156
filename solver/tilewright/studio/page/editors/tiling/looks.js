// How pieces and colours look. The library chooses, so that every picture agrees.

import { pointedShape } from "../../charts.js";
import { gridOf } from "../../grids.js";
import { byObject } from "../../memo.js";

const paletteOf = byObject(({ pieces, scene }) => {
  const drawn = (panels, style) =>
    panels.flatMap(({ title, patches }) =>
      patches.filter((patch) => patch.style === style).map((patch) => ({ title, ...patch })),
    );
  return {
    fills: new Map(drawn(pieces, "piece").map(({ title, fill }) => [title, fill])),
    tints: new Map(drawn(scene.panels, "ground").map(({ letter, fill }) => [letter, fill])),
    spots: new Map(pieces.flatMap(({ marks }) => marks.map(({ text, disc }) => [text, disc]))),
  };
});

export const fillOf = ({ view }, name) => view && paletteOf(view).fills.get(name);

/** Of the board's cells that have this letter in `colours`. */
export const tintOf = ({ view }, letter) => view && paletteOf(view).tints.get(letter);

/** A piece's `fill`, and the `spots` of colour that go with the parts of its shape. */
export function looksOf(desk, name, { shape, colours }) {
  const grid = gridOf(desk.tables);
  const spotOn = (part) => paletteOf(desk.view).spots.get(grid.markAt(colours, part));
  return {
    fill: fillOf(desk, name),
    spots: colours && desk.view && grid.shapeOf(shape).map(spotOn),
  };
}

/** The pieces as the library last read them, with any set written out. */
export function piecesInView(desk) {
  const grid = gridOf(desk.tables);
  if (desk.view?.game !== desk.game.name || gridOf(desk.view.tables) !== grid) return [];
  return Object.entries(desk.view.tables.pieces).map(([name, entry]) => ({
    name,
    entry,
    patch: { grid, parts: pointedShape(grid, entry.shape), ...looksOf(desk, name, entry) },
  }));
}
