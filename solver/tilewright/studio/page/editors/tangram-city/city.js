// The board, with what is printed and laid on it.

import { placedShape, shapeOf, sizeOf } from "../../shapes.js";
import { sidesOf } from "../../views/laying.js";
import { FOUNTAIN } from "./cards.js";

export function cityPatches({ tables, catalogue: { hues } }, steps = tables.placements ?? []) {
  const { board = "7x7", start = {} } = tables;
  return [
    { parts: shapeOf(board), style: "ground" },
    ...Object.entries(start).map(([colour, drawing]) => ({
      parts: shapeOf(drawing),
      fill: hues[colour],
    })),
    ...steps.map((step) => ({ parts: placedShape(step), fill: hues[step.colour ?? "sky"] })),
  ];
}

export const citySize = ({ tables }) => sizeOf(tables.board ?? "7x7");

/** The rectangle that the library outlines in one of its panels. */
export const rectangleIn = (panel) =>
  panel?.patches.filter(({ style }) => style === "outline") ?? [];

export function sides(desk, name) {
  return name === FOUNTAIN
    ? [{ parts: shapeOf("◣"), fill: desk.catalogue.hues.sky }]
    : sidesOf(desk, name);
}
