// Draws a polyline given in unit coordinates. It cuts the line off at the edge of the plot, and
// skips what would not change a pixel, so 10,000 epochs cost little more than 100.

/** Farther out than this, a crossing cannot be placed to the pixel. */
const FAR = 1e12;

/** @param {number[]} p */
export const inside = (p) =>
  p[0] >= 0 && p[0] <= 1 && p[1] >= 0 && p[1] <= 1 && p[2] >= 0 && p[2] <= 1;

/** The part of a segment that is inside the unit cube (Liang–Barsky).
 * @param {number[]} from @param {number[]} to @returns {number[][] | null} */
export function clip(from, to) {
  let [enter, leave] = [0, 1];
  for (let axis = 0; axis < 3; axis++) {
    const change = to[axis] - from[axis];
    if (Number.isNaN(change) || Math.min(Math.abs(from[axis]), Math.abs(to[axis])) > FAR)
      return null;
    if (change === 0) {
      if (from[axis] < 0 || from[axis] > 1) return null;
      continue;
    }
    const [a, b] = [-from[axis] / change, (1 - from[axis]) / change];
    enter = Math.max(enter, Math.min(a, b));
    leave = Math.min(leave, Math.max(a, b));
  }
  if (enter > leave) return null;
  return [enter, leave].map((t) => from.map((value, axis) => value + t * (to[axis] - value)));
}

export class Pen {
  /** @type {number[] | null} */
  #last = null;
  #x = NaN;
  #y = NaN;
  /** @type {Set<number>} Long strokes so far: a zig-zag repeats them thousands of times. */
  #drawn = new Set();

  /** @param {CanvasRenderingContext2D} context @param {Projection} projection */
  constructor(context, projection) {
    this.context = context;
    this.projection = projection;
    context.beginPath();
  }

  /** @param {number[]} point */
  moveTo(point) {
    this.#last = point;
    if (inside(point)) this.#jump(point);
  }

  /** @param {number[]} point */
  lineTo(point) {
    const last = this.#last;
    if (!last) return this.moveTo(point);
    this.#last = point;
    if (inside(last) && inside(point)) return this.#draw(point);
    const part = clip(last, point);
    if (!part) return;
    if (!inside(last)) this.#jump(part[0]);
    this.#draw(part[1]);
  }

  /** @param {number[]} p */
  #jump(p) {
    [this.#x, this.#y] = this.projection.pixel(p[0], p[1], p[2]);
    this.context.moveTo(this.#x, this.#y);
  }

  /** @param {number[]} p */
  #draw(p) {
    const to = this.projection.pixel(p[0], p[1], p[2]);
    const length = Math.abs(to[0] - this.#x) + Math.abs(to[1] - this.#y);
    if (length < 1.5) return;
    let repeated = false;
    if (length > 6) {
      const stroke =
        (((this.#x >> 1) * 4096 + (this.#y >> 1)) * 4096 + (to[0] >> 1)) * 4096 + (to[1] >> 1);
      repeated = this.#drawn.has(stroke);
      this.#drawn.add(stroke);
    }
    this.#x = to[0];
    this.#y = to[1];
    if (repeated) this.context.moveTo(to[0], to[1]);
    else this.context.lineTo(to[0], to[1]);
  }
}
