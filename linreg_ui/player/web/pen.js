// Strokes and dots. A point is given in unit coordinates, which run from 0 to 1 across the plot.

/** Farther out than this, a crossing cannot be placed to the pixel. */
const FAR = 1e12;

/** @param {number[]} p */
export const inside = (p) =>
  p[0] >= 0 && p[0] <= 1 && p[1] >= 0 && p[1] <= 1 && p[2] >= 0 && p[2] <= 1;

/** The part of a segment that is inside the unit cube (Liang–Barsky).
 * @param {number[]} from @param {number[]} to @returns {number[][] | null} */
export function clip(from, to) {
  if (inside(from) && inside(to)) return [from, to];
  let [enter, leave] = [0, 1];
  for (let axis = 0; axis < 3; axis++) {
    const change = to[axis] - from[axis];
    if (!(Math.min(Math.abs(from[axis]), Math.abs(to[axis])) <= FAR)) return null;
    if (change === 0) {
      if (from[axis] < 0 || from[axis] > 1) return null;
      continue;
    }
    const [a, b] = [-from[axis] / change, (1 - from[axis]) / change];
    enter = Math.max(enter, Math.min(a, b));
    leave = Math.min(leave, Math.max(a, b));
  }
  return enter <= leave ? [between(from, to, enter), between(from, to, leave)] : null;
}

/** @param {number[]} from @param {number[]} to @param {number} share */
export const between = (from, to, share) =>
  from.map((value, axis) => value + share * (to[axis] - value));

/** @param {number[]} a @param {number[]} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Begin a path, and return a function that extends it to a point, or with `lift` moves there.
 * It cuts lines off at the edge of the plot, and skips what would not change a pixel, so 10,000
 * epochs cost little more than 100. @param {Stage} stage */
export function pen({ context, projection }) {
  /** @type {Set<number>} Long strokes so far: a zig-zag repeats them thousands of times. */
  const drawn = new Set();
  let [last, x, y] = [[NaN, NaN, NaN], NaN, NaN];
  context.beginPath();
  return (/** @type {number[]} */ point, lift = false) => {
    const from = lift ? point : last;
    last = point;
    const jumps = lift || !inside(from);
    if (jumps || !inside(point)) {
      const part = clip(from, point);
      if (!part) return;
      if (jumps) [x, y] = projection.pixel(part[0]);
      if (jumps) context.moveTo(x, y);
      point = part[1];
    }
    const to = projection.pixel(point);
    const length = Math.abs(to[0] - x) + Math.abs(to[1] - y);
    if (length < 1.5) return;
    const key = (((x >> 1) * 4096 + (y >> 1)) * 4096 + (to[0] >> 1)) * 4096 + (to[1] >> 1);
    if (length > 6 && drawn.has(key)) context.moveTo(to[0], to[1]);
    else context.lineTo(to[0], to[1]);
    if (length > 6) drawn.add(key);
    [x, y] = to;
  };
}

/** One line through `count` points.
 * @param {Stage} stage @param {number} count @param {(i: number) => number[]} point */
export function stroke(stage, count, point) {
  const lineTo = pen(stage);
  for (let i = 0; i < count; i++) lineTo(point(i), i === 0);
  stage.context.stroke();
}

/** @param {CanvasRenderingContext2D} context @param {number[][]} pixels @param {number} radius */
export function dots(context, pixels, radius) {
  for (const [x, y] of pixels) {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }
}
