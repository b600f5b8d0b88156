// Points are [x, y], with y downwards. A ring is a list of them.

export const plus = ([x, y], [u, v]) => [x + u, y + v];
export const minus = ([x, y], [u, v]) => [x - u, y - v];
export const times = ([x, y], factor) => [x * factor, y * factor];
export const dot = ([x, y], [u, v]) => x * u + y * v;
export const cross = ([x, y], [u, v]) => x * v - y * u;
export const distance = (from, to) => Math.hypot(...minus(to, from));
export const bearing = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);
export const radians = (degrees) => (degrees * Math.PI) / 180;

/** The point that is `length` along the way. */
export const towards = (from, to, length) =>
  plus(from, times(minus(to, from), length / distance(from, to)));

export const centreOf = (ring) => times(ring.reduce(plus), 1 / ring.length);
export const shifted = (ring, shift) => ring.map((point) => plus(point, shift));
export const centredOn = (ring, point) => shifted(ring, minus(point, centreOf(ring)));

/** Clockwise, about its centre. */
export function turned(ring, angle) {
  const [centre, cos, sin] = [centreOf(ring), Math.cos(angle), Math.sin(angle)];
  const spokes = ring.map((point) => minus(point, centre));
  return spokes.map(([x, y]) => plus(centre, [x * cos - y * sin, x * sin + y * cos]));
}

/** Left for right, about its centre. */
export function flipped(ring) {
  const [middle] = centreOf(ring);
  return ring.map(([x, y]) => [2 * middle - x, y]);
}

export function sidesOf(ring) {
  return ring.map((start, index) => {
    const end = ring[(index + 1) % ring.length];
    const length = distance(start, end);
    return { start, end, length, direction: times(minus(end, start), 1 / length) };
  });
}

export function boxOf(points) {
  const extreme = (pick) => [0, 1].map((axis) => pick(...points.map((point) => point[axis])));
  const [least, most] = [extreme(Math.min), extreme(Math.max)];
  return { least, middle: centreOf([least, most]), span: Math.max(...minus(most, least)) };
}

/** A ring within another is a hole. */
export function isWithin(rings, [x, y]) {
  let isInside = false;
  for (const ring of rings) {
    let [lastX, lastY] = ring.at(-1);
    for (const [nextX, nextY] of ring) {
      const isLevel = lastY > y !== nextY > y;
      if (isLevel && x < lastX + ((nextX - lastX) * (y - lastY)) / (nextY - lastY)) {
        isInside = !isInside;
      }
      [lastX, lastY] = [nextX, nextY];
    }
  }
  return isInside;
}

export const pathOf = (rings) => rings.map((ring) => `M${ring.join("L")}Z`).join("");
