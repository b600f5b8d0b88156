// Where a piece was meant to go: the snuggest place near to where it is. That is only a guess at
// the hand's aim, and the library says whether it may lie there. Lengths are in units.

import { centreOf, cross, distance, dot, isWithin, minus, shifted, sidesOf } from "./plane.js";
import { times, towards, turned } from "./plane.js";

const REACH = 0.42;
/** A gap that still counts as touching, since a traced outline is a little off. */
const TOUCH = 0.06;
/** The shorter sides of an outline are parts of curves. */
const SHORTEST_WALL = 0.2;
const SAME_ANGLE = 0.002;
const MOST_TRIED = 40;

/**
 * The piece's corners, shifted and turned by at most `mostTurn` so that they meet the `figure`, the
 * `others` or the `guides`; or null. The place is in the figure, if there is one, and off the others.
 */
export function snapped(corners, { figure, others, guides, mostTurn }) {
  const centre = centreOf(corners);
  const radius = Math.max(...corners.map((corner) => distance(centre, corner)));
  const walls = [...(figure ?? []), ...others, ...guides]
    .flatMap(sidesOf)
    .filter((wall) => wall.length > SHORTEST_WALL && gapTo(wall, centre) < radius + REACH);
  const places = turnsToAlign(corners, walls, mostTurn).flatMap((turn) => {
    const aligned = turned(corners, turn);
    return shiftsToMeet(aligned, walls).map((shift) => {
      const place = shifted(aligned, shift);
      const effort = 2 * Math.hypot(...shift) + Math.abs(turn);
      return { place, effort, contact: contactOf(place, walls) };
    });
  });
  const best = places
    .filter(({ contact }) => contact > 0)
    .sort((one, other) => other.contact - other.effort - (one.contact - one.effort))
    .slice(0, MOST_TRIED)
    .find(({ place }) => looksFree(place, figure, others));
  return best?.place ?? null;
}

const heightOver = (wall, point) => cross(wall.direction, minus(point, wall.start));
const wayAlong = (wall, point) => dot(wall.direction, minus(point, wall.start));
const closeness = (gap) => Math.max(0, 1 - gap / TOUCH);

function gapTo(wall, point) {
  const way = wayAlong(wall, point);
  return Math.hypot(heightOver(wall, point), Math.max(0, -way, way - wall.length));
}

/** No turn at all, and each that lays a side parallel to a wall. */
function turnsToAlign(corners, walls, mostTurn) {
  const turns = [];
  const add = (turn) =>
    turns.some((known) => Math.abs(known - turn) < SAME_ANGLE) || turns.push(turn);
  for (const { direction } of sidesOf(corners)) {
    for (const wall of walls) {
      const turn = Math.atan(cross(direction, wall.direction) / dot(direction, wall.direction));
      if (Math.abs(turn) <= mostTurn) add(turn);
    }
  }
  add(0);
  return turns;
}

/** Those within reach that bring corners onto the line of one wall, or of two. */
function shiftsToMeet(corners, walls) {
  const pulls = walls
    .flatMap((wall) => corners.map((corner) => [wall.direction, -heightOver(wall, corner)]))
    .filter(([, gap]) => Math.abs(gap) < REACH);
  const shifts = new Map();
  const add = (shift) =>
    Math.hypot(...shift) < REACH && shifts.set(String(times(shift, 500).map(Math.round)), shift);
  pulls.forEach(([one, gap], index) => {
    add(times([-one[1], one[0]], gap));
    for (const [other, otherGap] of pulls.slice(0, index)) {
      const sine = cross(one, other);
      if (Math.abs(sine) < 0.2) continue;
      add(times(minus(times(other, gap), times(one, otherGap)), 1 / sine));
    }
  });
  return [...shifts.values()];
}

/** The length of side that lies along walls, with a little more for each corner that touches. */
function contactOf(corners, walls) {
  let contact = 0;
  for (const { start, end } of sidesOf(corners)) {
    let [toWall, toCorner] = [Infinity, Infinity];
    for (const wall of walls) {
      const ways = [wayAlong(wall, start), wayAlong(wall, end)];
      const shared = Math.min(Math.max(...ways), wall.length) - Math.max(Math.min(...ways), 0);
      const gap = Math.max(Math.abs(heightOver(wall, start)), Math.abs(heightOver(wall, end)));
      contact += Math.max(shared, 0) * closeness(gap);
      toWall = Math.min(toWall, gapTo(wall, start));
      toCorner = Math.min(toCorner, distance(wall.start, start), distance(wall.end, start));
    }
    contact += 0.1 * closeness(toWall) + 0.5 * closeness(toCorner);
  }
  return contact;
}

/** Judged by a few points just inside its border. */
function looksFree(corners, figure, others) {
  const centre = centreOf(corners);
  const probes = sidesOf(corners).flatMap(({ start, end }) => [
    towards(start, centre, 3 * TOUCH),
    towards(centreOf([start, end]), centre, 1.5 * TOUCH),
  ]);
  const isFree = (point) =>
    (!figure || isWithin(figure, point)) && !others.some((other) => isWithin([other], point));
  const pokesIn = (point) => isWithin([probes], point);
  return probes.every(isFree) && !others.flat().some(pokesIn);
}
