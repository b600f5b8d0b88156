// Blue Moon City's tiles, with their spaces, the dragons and your pawn.

import { h } from "../../core/view.js";
import { sentenceCase } from "../../views/controls.js";
import { dot } from "./form.js";
import { grid, placeInWords, placesAround } from "./grid.js";

/** @import { Desk } from "../../core/desk.js" */
/** @import { Tables } from "../../core/editor.js" */
/** @import { Props } from "../../core/view.js" */
/** @import { Cell, Place } from "./grid.js" */

/**
 * Who holds each of a building's spaces; "" is nobody.
 * @type {(building: Tables) => string[]}
 */
export const holdersOf = ({ spaces = [], filled = spaces.map(() => "") }) => filled;

/**
 * @param {Desk} desk
 * @param {Tables} tables
 * @param {object} handlers
 * @param {(name: string) => unknown} handlers.onPress
 * @param {(name: string) => Props} handlers.marksOf
 * @param {(at: Place) => unknown} [handlers.onFreePlace] With it, the city may grow.
 */
export function city(desk, tables, { onPress, marksOf, onFreePlace }) {
  /** @type {(entry: [string, Tables]) => Cell} */
  function tile([name, building]) {
    const holders = holdersOf(building);
    const hue =
      holders.includes("") && (desk.catalogue.hues[building.colour] ?? desk.catalogue.hues.sky);
    const space = (/** @type {string} */ holder, /** @type {number} */ index) =>
      h("b", { class: holder && "held" }, holder ? [...holder][0] : building.spaces[index]);
    const dragons = Object.keys(tables.dragons ?? {}).filter((it) => tables.dragons[it] === name);
    const kind = holders.includes("") ? building.colour : holders.length > 0 && "finished";
    return {
      at: building.at,
      label: sentenceCase(name),
      onPress: () => onPress(name),
      props: { style: hue ? `--hue: ${hue}` : "", ...marksOf(name) },
      content: [
        h("strong", null, name),
        h("small", null, building.obelisk ? "obelisk" : kind),
        h("span.spaces", null, holders.map(space)),
        h(
          "span.figures",
          null,
          dragons.map((colour) => dot(desk, colour)),
          tables.at === name && h("b.figure.own", null, "@"),
        ),
      ],
    };
  }

  /** @type {(at: Place) => Cell} */
  const free = (at) => ({
    at,
    label: `Free place at ${placeInWords(at).toLowerCase()}`,
    onPress: () => onFreePlace?.(at),
    props: { class: "free" },
    content: "+",
  });
  const tiles = Object.entries(tables.buildings).map(tile);
  const around = onFreePlace ? placesAround(tiles.map(({ at }) => at)) : [];
  const track = () => "minmax(56px, 104px)";
  return grid("The city", [...tiles, ...around.map(free)], { name: "city", track });
}
