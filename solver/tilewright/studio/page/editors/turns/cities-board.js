// A Cities neighbourhood to point at.

import { h } from "../../core/view.js";
import { TERRAINS } from "./cities.js";
import { grid, placeInWords, placesAround } from "./grid.js";

/** @import { Desk } from "../../core/desk.js" */
/** @import { Tables } from "../../core/editor.js" */
/** @import { Cell, Place } from "./grid.js" */

/**
 * @typedef {object} Space
 * @property {Place} at
 * @property {Tables} tile The placement of the tile that it is on.
 * @property {number} index The place of its letter in that tile's drawing.
 */

/** A tile's corners clockwise, each as its row, its column and its place in a drawing. */
const CORNERS = [
  [0, 0, 0],
  [0, 1, 1],
  [1, 1, 4],
  [1, 0, 3],
];
/** @type {Record<string, string>} */
const SIGNS = { park: "♣", water: "≈", wild: "✱" };

/** @type {(tables: Tables) => Tables[]} */
export const laidTiles = ({ placements = [] }) =>
  placements.filter((/** @type {Tables} */ it) => it.at);

/** @type {(tables: Tables, kind: "building" | "feature", at: Place) => Tables | undefined} */
export const standingOn = ({ placements = [] }, kind, at) =>
  placements.find((/** @type {Tables} */ it) => it[kind] && `${it.space}` === `${at}`);

/**
 * A tile's drawing after some quarter turns clockwise.
 * @param {string} drawing
 * @param {number} turns
 */
export function turned(drawing, turns) {
  const letters = [...drawing];
  CORNERS.forEach(
    ([, , from], corner) => (letters[CORNERS[(corner + turns) % 4][2]] = drawing[from]),
  );
  return letters.join("");
}

/** @type {(tile: Tables) => Space[]} */
export const spacesOf = (tile) =>
  CORNERS.map(([, , index], corner) => {
    const [down, right] = CORNERS[(corner + tile.turns) % 4];
    return { at: [2 * tile.at[0] + down, 2 * tile.at[1] + right], tile, index };
  });

/**
 * @param {Desk} desk
 * @param {Tables} tables
 * @param {(space: Space) => unknown} onSpace
 * @param {false | ((at: Place) => unknown)} onFreePlace With it, the places for a tile are shown.
 */
export function neighbourhood(desk, tables, onSpace, onFreePlace) {
  /** @type {(space: Space) => Cell} */
  function cell(space) {
    const { at, tile, index } = space;
    const [stack, item] = [standingOn(tables, "building", at), standingOn(tables, "feature", at)];
    const letter = tables.tiles[tile.piece][index];
    const isWild = item?.feature === "wild";
    const terrain = isWild ? "wild" : String(TERRAINS.find((it) => it[0] === letter));
    const style = `background: ${desk.catalogue.hues[stack?.building]}`;
    const feature = item && !isWild && item.feature.split(":").at(-1);
    const edges = `${at[0] % 2 ? "" : "top"} ${at[1] % 2 ? "" : "left"}`;
    return {
      at,
      label: placeInWords(at),
      onPress: () => onSpace(space),
      props: { class: `${terrain} ${edges}`, title: feature || terrain },
      content: stack
        ? h("b.sign", { style, "data-hue": stack.building }, stack.height)
        : feature
          ? h("small", null, feature)
          : SIGNS[terrain],
    };
  }

  /** @type {(at: Place) => Cell} */
  const free = (at) => ({
    at: [2 * at[0], 2 * at[1]],
    span: 2,
    label: `Free place at tile ${placeInWords(at).toLowerCase()}`,
    onPress: () => onFreePlace && onFreePlace(at),
    props: { class: "free" },
    content: "+",
  });
  const tiles = laidTiles(tables);
  const around = onFreePlace
    ? placesWithinSize(
        tables,
        tiles.map(({ at }) => at),
      )
    : [];
  const cells = [...tiles.flatMap(spacesOf).map(cell), ...around.map(free)];
  const looks = { name: "neighbourhood", track: () => "minmax(28px, 52px)", hasRulers: true };
  return cells.length > 0 && grid("The neighbourhood", cells, looks);
}

/**
 * A phone has no room for a margin where the neighbourhood is already at its longest.
 * @param {Tables} tables
 * @param {Place[]} laid
 */
function placesWithinSize({ size }, laid) {
  const longest = Math.max(...size.split("x").map(Number));
  return placesAround(laid).filter((place) =>
    laid.every((at) => [0, 1].every((axis) => Math.abs(at[axis] - place[axis]) < longest)),
  );
}
