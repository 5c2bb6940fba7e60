// Paints what stands still under a chart: data points, contours, a field of arrows, 3D axes.

import { arrowhead, cleared, distance, dots, inside } from "./pen.js";
import { drawRulers } from "./rulers.js";
import { number } from "./text.js";

/** Past the last contour, each one is this much larger than the one before. */
const GROWTH = 1.3;

export class Backdrop {
  /** The field of arrows is switched on. */
  field = false;
  /** The dots in unit coordinates. @type {number[][]} */
  points = [];
  /** The contours on screen that have a label. @type {[Path2D, string][]} */
  #labelled = [];
  #painted = "";

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
  }

  /** @param {BackdropSpec | null} spec @param {Projection} projection @param {Look} look
   * @param {number[]} size @param {number} sharpness */
  paint(spec, projection, look, size, sharpness) {
    const from = [spec?.key, projection.signature, look.key, size, sharpness, this.field].join();
    if (from === this.#painted) return;
    [this.#painted, this.points, this.#labelled] = [from, [], []];
    this.canvas.hidden = !spec;
    if (!spec) return;
    const context = cleared(this.canvas, size, sharpness);
    const sheet = { context, projection, look };
    context.save();
    if (spec.rulers.length) drawRulers(sheet, spec.rulers, size);
    if (spec.dots) this.points = drawDots(sheet, spec.dots);
    if (spec.contours) this.#labelled = drawContours(sheet, spec.contours);
    if (spec.arrows && this.field) drawArrows(sheet, spec.arrows);
    context.restore();
  }

  /** The data point or the contour at a pixel, in words.
   * @param {BackdropSpec | null} spec @param {Projection} projection @param {number[]} pixel */
  describe(spec, projection, pixel) {
    const gaps = this.points.map((point) => distance(projection.pixel(point), pixel));
    const i = gaps.indexOf(Math.min(...gaps));
    if (spec?.dots && gaps[i] < 9) return `(${number(spec.dots.x[i])}, ${number(spec.dots.y[i])})`;
    const context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    const [x, y] = pixel.map((value) => value * context.getTransform().a);
    context.lineWidth = 8;
    return this.#labelled.find(([path]) => context.isPointInStroke(path, x, y))?.[1] ?? "";
  }
}

/** A point outside the plot leaves an arrowhead on the edge. @param {Sheet} sheet @param {Dots} spec */
function drawDots(sheet, { x, y, radius, opacity }) {
  const { context, projection, look } = sheet;
  const points = Array.from(x, (_, i) => [projection.unit[0](x[i]), projection.unit[1](y[i]), 0]);
  context.fillStyle = look.color("data");
  context.globalAlpha = opacity;
  dots(context, points.filter(inside).map(projection.pixel), (radius * look.size) / 14);
  for (const point of points.filter((point) => !inside(point))) {
    const edge = projection.pixel(point.map((value) => Math.max(0, Math.min(1, value))));
    const beyond = projection.pixel(point);
    arrowhead(sheet, [edge.map((value, axis) => 2 * value - beyond[axis]), edge], 0.55);
  }
  return points;
}

/** A band of the colour scale inside each contour. In a wider view, the scale moves out with it.
 * @param {Sheet} sheet @param {Contours} spec */
function drawContours({ context, projection, look }, { x, y, labels, centre, half }) {
  const { unit, pixel, flat } = projection;
  const [left, top, width, height] = flat?.box ?? [];
  const middle = unit.map((along, axis) => along(centre[axis]));
  const zooms = middle.map(
    (at, axis) => Math.max(at, 1 - at) / (unit[axis](centre[axis] + half[axis]) - at),
  );
  const shift = Math.max(0, Math.ceil(Math.log(Math.max(...zooms)) / Math.log(GROWTH) - 0.01));
  const last = labels.length - 1;
  context.clip(new Path2D(`M${left} ${top}h${width}v${height}H${left}z`));
  context.fillStyle = look.color(`level${last}`);
  context.fillRect(left, top, width, height);
  context.strokeStyle = look.color("contour");
  context.lineWidth = look.size / 16;
  /** @type {[Path2D, string][]} */
  const labelled = [];
  for (let level = last; level >= 0; level--) {
    const ring = Math.min(last, level + shift);
    const [path, scale] = [new Path2D(), GROWTH ** (level + shift - ring)];
    for (let i = 0; i < x[ring].length; i++) {
      const point = [unit[0](x[ring][i]), unit[1](y[ring][i])];
      const [px, py] = pixel(point.map((at, axis) => middle[axis] + scale * (at - middle[axis])));
      path.lineTo(px, py);
    }
    context.fillStyle = look.color(`level${level}`);
    context.fill(path);
    context.stroke(path);
    if (scale === 1) labelled.push([path, labels[ring]]);
  }
  return labelled;
}

/** The longest arrow is the steepest. Lengths go by the square root, so that gentle ones show.
 * @param {Sheet} sheet @param {Arrows} spec */
function drawArrows(sheet, { x, y, dx, dy }) {
  const { context, projection, look } = sheet;
  /** @param {number} u @param {number} v */
  const place = (u, v) => projection.pixel([projection.unit[0](u), projection.unit[1](v)]);
  const pairs = Array.from(x, (_, i) => [place(x[i], y[i]), place(x[i] + dx[i], y[i] + dy[i])]);
  const longest = Math.max(...pairs.map(([from, to]) => distance(from, to)));
  const room = Math.min(0.75 * distance(pairs[0][0], pairs[1][0]), 2.4 * look.size);
  context.lineCap = context.lineJoin = "round";
  context.fillStyle = look.color("gradient");
  for (const [from, to] of room > 5 ? pairs : []) {
    const length = distance(from, to);
    const reach = room * Math.max(0.4, Math.sqrt(length / longest));
    if (!length) continue;
    const [tail, neck, tip] = [-0.5, 0.2, 0.5].map((share) =>
      from.map((at, axis) => at + (share * reach * (to[axis] - at)) / length),
    );
    const shaft = new Path2D(`M${tail}L${neck}`);
    Object.assign(context, { strokeStyle: look.color("paper"), lineWidth: look.size / 5 });
    context.stroke(shaft);
    arrowhead(sheet, [tail, tip], 0.45, 0.1);
    Object.assign(context, { strokeStyle: context.fillStyle, lineWidth: look.size / 10 });
    context.stroke(shaft);
  }
}
