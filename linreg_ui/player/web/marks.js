// Draws the moving marks of one panel for one moment.

import { Pen, clip, inside } from "./pen.js";
import { number } from "./text.js";

/**
 * @typedef {object} Stage
 * @property {CanvasRenderingContext2D} context
 * @property {Projection} projection
 * @property {Look} look
 * @property {[number[], Mark][]} heads Drawn last, so that no line runs through them.
 * @property {boolean} ahead Also show, faintly, where each trail will go.
 */

/** The first steps of a trail get a bead each, for as long as the beads do not touch. */
const BEADS = 40;
const SWINGS = 5;

/** @param {Moment} moment @param {string | null} channel */
function valueAt({ track, index, blend }, channel) {
  if (channel === null) return 1;
  const series = track[channel];
  if (!series) return NaN;
  return blend ? series[index] + blend * (series[index + 1] - series[index]) : series[index];
}

/** @param {Moving} moving @param {Moment} moment @returns {number[]} */
function evaluate({ terms, each }, moment) {
  if (each.length) return each.map((channel) => valueAt(moment, channel));
  const count = Math.max(
    ...terms.map(([, shape]) => (typeof shape === "number" ? 1 : shape.length)),
  );
  const sum = new Array(count).fill(0);
  for (const [channel, shape] of terms) {
    const weight = valueAt(moment, channel);
    for (let i = 0; i < count; i++)
      sum[i] += weight * (typeof shape === "number" ? shape : shape[i]);
  }
  return sum;
}

/** Points in unit coordinates. A single value serves every point.
 * @param {Moving[]} axes @param {Moment} moment @param {Projection} projection */
function locate(axes, moment, { unit }) {
  const columns = axes.map((moving) => evaluate(moving, moment));
  return Array.from({ length: Math.max(...columns.map((column) => column.length)) }, (_, i) =>
    [0, 1, 2].map((axis) => (columns[axis] ? unit[axis](columns[axis][i] ?? columns[axis][0]) : 0)),
  );
}

/** @param {Stage} stage @param {number[]} p */
const pixel = ({ projection }, p) => projection.pixel(p[0], p[1], p[2]);

/** @param {CanvasRenderingContext2D} context @param {number[]} at @param {number} radius */
export function circle(context, [x, y], radius) {
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

/** @param {Stage} stage @param {number[]} from @param {number[]} tip @param {number} size */
function arrowhead({ context }, from, tip, size) {
  const angle = Math.atan2(tip[1] - from[1], tip[0] - from[0]);
  context.beginPath();
  context.moveTo(tip[0], tip[1]);
  for (const turn of [-0.45, 0.45]) {
    context.lineTo(tip[0] - size * Math.cos(angle + turn), tip[1] - size * Math.sin(angle + turn));
  }
  context.fill();
}

/** A dot with a rim, which may hold a run's number.
 * @param {Stage} stage @param {number[]} point @param {string} label */
function head(stage, point, label) {
  const { context, look } = stage;
  const [x, y] = pixel(stage, point);
  context.beginPath();
  circle(context, [x, y], (label ? 0.62 : 0.45) * look.size);
  context.fill();
  context.lineWidth = look.size / 9;
  context.strokeStyle = context.fillStyle = look.color("paper");
  context.stroke();
  context.font = `700 ${0.85 * look.size}px ${look.font}`;
  context.textAlign = "center";
  context.fillText(label, x, y + 0.3 * look.size);
}

/** @type {Record<Mark["kind"], (stage: Stage, mark: Mark, moment: Moment) => void>} */
const KINDS = {
  trail(stage, mark, moment) {
    const { context, projection } = stage;
    const [xs, ys, zs] = mark.at.map(({ terms }) => moment.track[terms[0][0] ?? ""]);
    if (!xs || !ys) return;
    const [ux, uy, uz] = projection.unit;
    /** @param {number} i */
    const point = (i) => [ux(xs[i]), uy(ys[i]), zs ? uz(zs[i]) : 0];
    if (stage.ahead) {
      const pen = new Pen(context, projection);
      for (let i = moment.index; i < xs.length; i++) pen.lineTo(point(i));
      context.globalAlpha = 0.3;
      context.stroke();
      context.globalAlpha = mark.opacity;
    }
    const [now] = locate(mark.at, moment, projection);
    // A path that has left for good gets only a few more swings: the rest would paint over
    // the whole plot.
    let last = moment.index;
    while (!inside(now) && last > 0 && !inside(point(last))) last--;
    const beyond = Array.from({ length: Math.min(SWINGS, moment.index - last) }, (_, i) =>
      point(last + 1 + i),
    );
    const tail = [point(last), ...beyond, ...(beyond.length < SWINGS ? [now] : [])];
    const pen = new Pen(context, projection);
    for (let i = 0; i < last; i++) pen.lineTo(point(i));
    for (const next of tail) pen.lineTo(next);
    context.stroke();

    context.globalAlpha = 1;
    context.beginPath();
    const radius = 0.19 * stage.look.size;
    let before = [Infinity, Infinity];
    for (let i = 0; i <= Math.min(last, BEADS); i++) {
      const at = pixel(stage, point(i));
      if (Math.hypot(at[0] - before[0], at[1] - before[1]) < 2 * radius) break;
      if (inside(point(i))) circle(context, at, radius);
      before = at;
    }
    context.fill();

    if (inside(now)) return void stage.heads.push([now, mark]);
    const crossings = tail.slice(1).map((next, i) => clip(tail[i], next));
    const way = crossings.findLast(Boolean) ?? clip([0.5, 0.5, projection.flat ? 0 : 0.5], now);
    if (way) arrowhead(stage, pixel(stage, way[0]), pixel(stage, way[1]), 1.3 * stage.look.size);
  },

  line(stage, mark, moment) {
    const points = locate(mark.at, moment, stage.projection);
    const pen = new Pen(stage.context, stage.projection);
    for (const point of points) pen.lineTo(point);
    stage.context.stroke();
    const visible = mark.label && clip(points[0], points[points.length - 1]);
    if (!visible) return;
    // Labels are staggered along their lines, which often lie on top of each other.
    const share = 0.95 - 0.06 * mark.track;
    stage.heads.push([
      visible[0].map((from, axis) => from + share * (visible[1][axis] - from)),
      mark,
    ]);
  },

  segments({ context, projection }, mark, moment) {
    const ends = locate(mark.to, moment, projection);
    context.lineCap = "butt";
    const pen = new Pen(context, projection);
    locate(mark.at, moment, projection).forEach((start, i) => {
      pen.moveTo(start);
      pen.lineTo(ends[i]);
    });
    context.stroke();
  },

  arrow(stage, mark, moment) {
    const { context, projection, look } = stage;
    const [[start], [end]] = [mark.at, mark.to].map((axes) => locate(axes, moment, projection));
    const part = inside(start) && clip(start, end);
    if (!part) return;
    const [from, to] = part.map((point) => pixel(stage, point));
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (!(length > 0.01)) return;
    /** @param {number} reach */
    const along = (reach) =>
      from.map((value, axis) => value + (reach / length) * (to[axis] - value));
    // A step that would end under the dot shows only its direction, on the dot's rim.
    if (length < look.size) return arrowhead(stage, from, along(look.size), 0.55 * look.size);
    const [x, y] = along(length - 0.6 * look.size);
    context.beginPath();
    context.moveTo(from[0], from[1]);
    context.lineTo(x, y);
    context.stroke();
    arrowhead(stage, from, to, 0.85 * look.size);
  },

  squares(stage, mark, moment) {
    const { context, projection } = stage;
    const ends = locate(mark.to, moment, projection);
    context.beginPath();
    locate(mark.at, moment, projection).forEach((start, i) => {
      const [x, y] = pixel(stage, start);
      const side = Math.max(-1e4, Math.min(1e4, pixel(stage, ends[i])[1] - y));
      context.rect(x, Math.min(y, y + side), -Math.abs(side), Math.abs(side));
    });
    context.save();
    const [left, top, width, height] = projection.flat?.box ?? [0, 0, 0, 0];
    const frame = new Path2D();
    frame.rect(left, top, width, height);
    context.clip(frame);
    context.stroke();
    context.globalAlpha *= 0.22;
    context.fill();
    context.restore();
  },

  dots(stage, mark, moment) {
    const { context, projection, look } = stage;
    const points = locate(mark.at, moment, projection).filter(inside);
    const radius = context.lineWidth;
    for (const point of points) {
      context.beginPath();
      circle(context, pixel(stage, point), radius);
      context.fill();
    }
    if (!mark.label || !points.length) return;
    const [x, y] = pixel(stage, points[0]);
    const value = moment.track[mark.value]?.[moment.index];
    const text = mark.label + (value === undefined ? "" : number(value));
    const [onRight, onTop] = [points[0][0] > 0.5, points[0][1] > 0.85];
    const at = [x + (onRight ? -1.5 : 1.5) * radius, y + (onTop ? 1.4 : -0.6) * look.size];
    context.font = `700 ${look.size}px ${look.font}`;
    context.textAlign = onRight ? "right" : "left";
    context.strokeStyle = look.color("paper");
    context.strokeText(text, at[0], at[1]);
    context.fillText(text, at[0], at[1]);
  },
};

/** @param {Stage} stage @param {Mark[]} marks @param {Moment[]} moments */
export function drawMarks(stage, marks, moments) {
  const { context, look } = stage;
  for (const mark of marks) {
    context.strokeStyle = context.fillStyle = look.color(mark.color);
    context.lineWidth = (mark.size * look.size) / 14;
    context.globalAlpha = mark.opacity;
    context.lineJoin = "bevel";
    context.lineCap = mark.dash.length ? "butt" : "round";
    context.setLineDash(mark.dash.map((length) => length * context.lineWidth));
    KINDS[mark.kind](stage, mark, moments[mark.track]);
  }
  context.globalAlpha = 1;
  context.setLineDash([]);
  for (const [point, { color, label }] of stage.heads) {
    context.fillStyle = look.color(color);
    head(stage, point, label);
  }
}
