// Where the piece in hand comes down when a cell is pointed at.

import { SQUARES } from "../../grids.js";
import { WHOLE, boundsOf, keyOf, middleOf, moved, placeOf, placedShape } from "../../shapes.js";
import { boardChart } from "./board.js";

export function landing(tables, parts, place) {
  const chart = boardChart(tables);
  if (chart.grid === SQUARES) return wrapped(tables, moved(parts, ...place));
  const free = new Set(chart.grid.shapeOf(tables.board).map(keyOf));
  for (const part of (tables.placements ?? []).flatMap(placedShape)) free.delete(keyOf(part));
  const ways = waysOnto(chart.whole(place), parts);
  return ways.find((way) => way.every((part) => free.has(keyOf(part)))) ?? ways[0];
}

/** Each of its cells in turn on the `target`: the lowest first, and from the middle outwards. */
function waysOnto(target, parts) {
  const middle = placeOf(middleOf(parts));
  const height = (part) => (part.length > 3 ? part[0] : 0);
  const distance = (part) => Math.hypot(...middle.map((at, axis) => part[axis] - at));
  const alike = parts.filter((part) => part.at(-1) === target.at(-1));
  return (alike.length ? alike : parts)
    .toSorted((one, other) => height(one) - height(other) || distance(one) - distance(other))
    .map((part) => moved(parts, ...placeOf(part).map((at, axis) => target[axis] - at)))
    .map((way) => way.map((part) => part.with(-1, WHOLE)));
}

function wrapped({ board, wrap }, parts) {
  if (!wrap) return parts;
  const [, , rows, columns] = boundsOf(SQUARES.shapeOf(board));
  const round = (at, period) => ((at % period) + period) % period;
  return parts.map(([row, column, mask]) => [
    wrap === "columns" ? row : round(row, rows),
    wrap === "rows" ? column : round(column, columns),
    mask,
  ]);
}
