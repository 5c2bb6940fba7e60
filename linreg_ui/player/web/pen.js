// Strokes and dots. A point is given in unit coordinates, which run from 0 to 1 across the plot.

/** Farther out than this, a crossing cannot be placed to the pixel. */
export const FAR = 1e12;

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

/** Lines through `count` points, `perLine` to each. They are cut off at the edge of the plot, and
 * what would not change a pixel is skipped, so 10,000 epochs cost little more than 100.
 * @param {Stage} stage @param {number} count @param {(i: number) => number[]} pointAt */
export function stroke({ context, projection, look, cased }, count, pointAt, perLine = count) {
  /** @type {Set<number>} Long strokes so far: a zig-zag repeats them thousands of times. */
  const drawn = new Set();
  let [last, x, y] = [[NaN, NaN, NaN], NaN, NaN];
  context.beginPath();
  for (let i = 0; i < count; i++) {
    const [point, starts] = [pointAt(i), i % perLine === 0];
    const part = clip(starts ? point : last, point);
    if (part && (starts || !inside(last))) {
      [x, y] = projection.pixel(part[0]);
      context.moveTo(x, y);
    }
    last = point;
    if (!part) continue;
    const to = projection.pixel(part[1]);
    const length = Math.abs(to[0] - x) + Math.abs(to[1] - y);
    if (length < 1.5) continue;
    const key = (((x >> 1) * 4096 + (y >> 1)) * 4096 + (to[0] >> 1)) * 4096 + (to[1] >> 1);
    if (length > 6 && drawn.has(key)) context.moveTo(to[0], to[1]);
    else context.lineTo(to[0], to[1]);
    if (length > 6) drawn.add(key);
    [x, y] = to;
  }
  if (cased) edge({ context, look }, context.lineWidth + 0.15 * look.size);
  context.stroke();
}

/** Outline the current path in the paper's colour, which sets it off from any ground.
 * @param {Pick<Stage, "context" | "look">} sheet @param {number} lineWidth */
export function edge({ context, look }, lineWidth) {
  context.save();
  Object.assign(context, { strokeStyle: look.color("paper"), lineWidth }).stroke();
  context.restore();
}

/** @param {Sheet} sheet @param {number[][]} pixels From, and tip.
 * @param {number} ems @param {number} rim The width of its edge, in ems. */
export function arrowhead(sheet, [from, [x, y]], ems, rim = 0) {
  const { context, look } = sheet;
  const [angle, size] = [Math.atan2(y - from[1], x - from[0]), ems * look.size];
  context.beginPath();
  context.moveTo(x, y);
  for (const [turn, back] of [
    [-0.42, size],
    [0, 0.68 * size],
    [0.42, size],
  ])
    context.lineTo(x - back * Math.cos(angle + turn), y - back * Math.sin(angle + turn));
  context.closePath();
  if (rim) edge(sheet, rim * look.size);
  context.fill();
}

/** An empty canvas of this size, which is drawn on in CSS pixels.
 * @param {HTMLCanvasElement} canvas @param {number[]} size @param {number} sharpness */
export function cleared(canvas, size, sharpness) {
  const [width, height] = size.map((side) => Math.round(side * sharpness));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(width / size[0], 0, 0, height / size[1], 0, 0);
  context.clearRect(0, 0, size[0], size[1]);
  return context;
}

/** @param {CanvasRenderingContext2D} context @param {number[][]} pixels @param {number} radius */
export function dots(context, pixels, radius) {
  for (const [x, y] of pixels) {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }
}
