// Draws the moving marks of one panel for one moment.

import { arrowhead, between, clip, distance, dots, edge, inside, stroke } from "./pen.js";
import { epochText, number } from "./text.js";
import { floorIndex } from "./timeline.js";

/** The first steps of a trail get a bead each, for as long as the beads do not touch. */
const BEADS = 40;
const SWINGS = 5;
/** Radii, in ems. A start's ring has room for a head inside, and the star shows around one. */
const [HEAD, RING, STAR] = [0.42, 0.72, 1.05];
const RIM = 0.18;

/** @param {Moment} moment @param {string | null} channel */
function valueAt({ track, index, blend }, channel) {
  if (channel === null) return 1;
  const series = track[channel];
  if (!series) return NaN;
  return blend ? series[index] + blend * (series[index + 1] - series[index]) : series[index];
}

/** Points in unit coordinates. A shape that is a single value serves every point.
 * @param {Moving[]} axes @param {Moment} moment @param {Pick<Stage, "projection">} stage */
export function locate(axes, moment, { projection }) {
  const shapes = axes.flatMap(({ terms }) => terms.map(([, shape]) => shape));
  const length = Math.max(0, ...shapes.map((s) => (typeof s === "number" ? 1 : s.length)));
  const points = Array.from({ length }, () => [0, 0, 0]);
  for (const [axis, { terms }] of axes.entries()) {
    for (const [channel, shape] of terms) {
      const weight = valueAt(moment, channel);
      for (let i = 0; i < length; i++)
        points[i][axis] += weight * (typeof shape === "number" ? shape : shape[i]);
    }
    for (const point of points) point[axis] = projection.unit[axis](point[axis]);
  }
  return points;
}

/** The channels that a trail follows. @param {Mark} mark @param {Track} track */
const channelsOf = (mark, track) => mark.at.map(({ terms }) => track[terms[0][0] ?? ""]);

/** @typedef {{at: number[][], to: number[][], mark: Mark, moment: Moment}} Placed */

/** @type {Record<Mark["kind"], (stage: Stage, placed: Placed) => void>} */
const KINDS = {
  trail(stage, { at: [now], mark, moment: { track, index } }) {
    const { context, projection, look } = stage;
    const [[xs, ys, zs], [ux, uy, uz]] = [channelsOf(mark, track), projection.unit];
    if (!xs || !ys) return;
    /** @param {number} i */
    const point = (i) => [ux(xs[i]), uy(ys[i]), zs ? uz(zs[i]) : 0];
    context.globalAlpha = 0.6;
    if (stage.ahead) stroke(stage, xs.length - index, (i) => point(index + i));
    // A path that has left for good gets only a few more swings: the rest would paint over
    // the whole plot.
    let last = index;
    while (!inside(now) && last > 0 && !inside(point(last))) last--;
    const length = Math.min(SWINGS, index + 1 - last) + 1;
    const tail = Array.from({ length }, (_, i) => (last + i > index ? now : point(last + i)));
    context.globalAlpha = mark.opacity;
    stroke(stage, last + length, (i) => (i < last ? point(i) : tail[i - last]));

    context.globalAlpha = 1;
    const radius = 0.19 * look.size;
    for (let i = 0; i <= Math.min(last, BEADS); i++) {
      const bead = projection.pixel(point(i));
      if (i && distance(bead, projection.pixel(point(i - 1))) < 2 * radius) break;
      if (inside(point(i))) dots(context, [bead], radius);
    }

    if (inside(now)) return void stage.heads.push([now, mark]);
    const crossings = tail.slice(1).map((next, i) => clip(tail[i], next));
    const way = crossings.findLast(Boolean) ?? clip([0.5, 0.5, projection.flat ? 0 : 0.5], now);
    if (way) arrowhead(stage, way.map(projection.pixel), 1.3, RIM);
  },

  line(stage, { at, mark }) {
    stroke(stage, at.length, (i) => at[i]);
    const visible = mark.label && clip(at[0], at[at.length - 1]);
    // Labels are staggered along their lines, which often lie on top of each other.
    if (visible)
      stage.heads.push([between(visible[0], visible[1], 0.95 - 0.06 * mark.track), mark]);
  },

  segments(stage, { at, to }) {
    stage.context.lineCap = "butt";
    stroke(stage, 2 * at.length, (i) => (i % 2 ? to : at)[Math.floor(i / 2)], 2);
  },

  arrow(stage, { at: [start], to: [end] }) {
    const { projection, look } = stage;
    const part = inside(start) && clip(start, end);
    if (!part) return;
    const [from, to] = part.map(projection.pixel);
    const ems = distance(from, to) / look.size;
    if (!(ems > 0.001)) return;
    /** @param {number} along Ems from the start. */
    const point = (along) => between(from, to, along / ems);
    /** @param {number} along */
    const covered = (along) =>
      stage.landmarks.some(({ at, radius }) => distance(point(along), at) < radius);
    // The arrow stops short of a landmark, and begins outside of one.
    let [tail, tip] = [HEAD, ems];
    while (covered(tail)) tail += 0.1;
    while (covered(tip) && tip > tail) tip -= 0.1;
    if (tip < tail + 0.9) {
      // So short a step shows only its direction. On the star, there is nowhere left to point.
      const arrived = stage.landmarks.some(
        ({ at, radius }) => radius >= STAR * look.size && distance(from, at) < radius + look.size,
      );
      if (!arrived) arrowhead(stage, [from, point(tail + 0.9)], 0.85, RIM);
      return;
    }
    stroke(stage, 2, (i) => between(start, part[1], (i ? tip - 0.55 : tail) / ems));
    arrowhead(stage, [from, point(tip)], 0.85, stage.cased ? RIM : 0);
  },

  star(stage, { at: [point] }) {
    if (!inside(point)) return;
    const { context, projection, look } = stage;
    const [at, radius] = [projection.pixel(point), STAR * look.size];
    context.beginPath();
    for (let corner = 0; corner < 10; corner++) {
      const [angle, reach] = [(corner * Math.PI) / 5, corner % 2 ? 0.48 * radius : radius];
      context.lineTo(at[0] + reach * Math.sin(angle), at[1] - reach * Math.cos(angle));
    }
    context.closePath();
    edge(stage, RIM * look.size);
    context.fill();
    stage.landmarks.push({ at, radius });
  },

  start(stage, { mark, moment }) {
    const [point] = locate(mark.at, { ...moment, index: 0, blend: 0 }, stage);
    if (!inside(point)) return;
    const { context, projection, look, landmarks } = stage;
    const at = projection.pixel(point);
    let radius = RING * look.size;
    // Near the star, the ring draws in to pass beside it, or else goes around it.
    const [star] = landmarks;
    if (star?.radius > radius) {
      const gap = distance(at, star.at);
      const beside = Math.min(radius, gap - 0.8 * star.radius);
      radius = beside > 0.3 * look.size ? beside : gap + 1.2 * star.radius;
    }
    context.beginPath();
    context.arc(at[0], at[1], radius, 0, 2 * Math.PI);
    edge(stage, context.lineWidth + (RIM * look.size) / 1.5);
    context.stroke();
    landmarks.push({ at, radius: (RING + RIM) * look.size });
  },

  squares({ context, projection }, { at, to }) {
    const [left, top, width, height] = projection.flat?.box ?? [];
    context.save();
    context.clip(new Path2D(`M${left} ${top}h${width}v${height}H${left}z`));
    context.beginPath();
    at.map(projection.pixel).forEach(([x, y], i) => {
      const side = Math.max(-1e4, Math.min(1e4, projection.pixel(to[i])[1] - y));
      context.rect(x, Math.min(y, y + side), -Math.abs(side), Math.abs(side));
    });
    context.stroke();
    context.globalAlpha *= 0.22;
    context.fill();
    context.restore();
  },

  dots({ context, projection, look }, { at, mark, moment }) {
    const [points, radius] = [at.filter(inside), context.lineWidth];
    dots(context, points.map(projection.pixel), radius);
    if (!mark.label || !points.length) return;
    const value = moment.track[mark.value]?.[moment.index];
    const text = mark.label + (value === undefined ? "" : number(value));
    const [onRight, onTop] = [points[0][0] > 0.5, points[0][1] > 0.85];
    let [x, y] = projection.pixel(points[0]);
    x += (onRight ? -1.5 : 1.5) * radius;
    y += (onTop ? 1.4 : -0.6) * look.size;
    context.font = `700 ${look.size}px ${look.font}`;
    context.textAlign = onRight ? "right" : "left";
    context.strokeStyle = look.color("paper");
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  },
};

/** @param {Stage} stage @param {Mark[]} marks @param {Moment[]} moments */
export function drawMarks(stage, marks, moments) {
  const { context, projection, look } = stage;
  context.lineJoin = "bevel";
  for (const mark of marks) {
    context.strokeStyle = context.fillStyle = look.color(mark.color);
    context.lineWidth = (mark.size * look.size) / 14;
    context.globalAlpha = mark.opacity;
    context.lineCap = mark.dash.length ? "butt" : "round";
    context.setLineDash(mark.dash.map((length) => length * context.lineWidth));
    const moment = mark.glides ? moments[mark.track] : { ...moments[mark.track], blend: 0 };
    const [at, to] = [mark.at, mark.to].map((axes) => locate(axes, moment, stage));
    KINDS[mark.kind](stage, { at, to, mark, moment });
  }
  // A head is a dot with a rim, which may hold a run's number.
  context.setLineDash([]);
  const font = `700 ${0.85 * look.size}px ${look.font}`;
  Object.assign(context, { font, textAlign: "center", globalAlpha: 1, lineWidth: look.size / 9 });
  for (const [point, { color, label }] of stage.heads) {
    const [x, y] = projection.pixel(point);
    context.fillStyle = look.color(color);
    dots(context, [[x, y]], (label ? 0.62 : HEAD) * look.size);
    context.strokeStyle = context.fillStyle = look.color("paper");
    context.stroke();
    context.fillText(label, x, y + 0.3 * look.size);
  }
}

/** The points of the marks that show many, in unit coordinates.
 * @param {Projection} projection @param {Mark[]} marks @param {Moment[]} moments */
export const scattered = (projection, marks, moments) =>
  marks
    .filter(({ kind }) => kind === "dots")
    .map((mark) => locate(mark.at, moments[mark.track], { projection }))
    .flatMap((points) => (points.length > 1 ? points : []));

/** Each trail up to the frame on screen, in unit coordinates.
 * @param {Projection} projection @param {Mark[]} marks @param {Moment[]} moments */
export const travelled = ({ unit }, marks, moments) =>
  marks
    .filter(({ kind }) => kind === "trail")
    .flatMap((mark) => {
      const { track, index } = moments[mark.track];
      const [xs, ys] = channelsOf(mark, track);
      return Array.from(xs.subarray(0, index + 1), (x, i) => [unit[0](x), unit[1](ys[i])]);
    });

/** Put a dot on each trail at the epoch under a pixel, and return their values in words.
 * @param {Stage} stage @param {Mark[]} marks @param {Moment[]} moments @param {number[]} pixel */
export function drawValuesAt({ context, projection, look }, marks, moments, pixel) {
  const [[epoch], [ux, uy]] = [projection.flat?.data(pixel) ?? [], projection.unit];
  const lines = [];
  context.fillStyle = look.color("ink");
  for (const mark of marks.filter(({ kind }) => kind === "trail")) {
    const [epochs, values] = channelsOf(mark, moments[mark.track].track);
    if (!values) continue;
    const i = floorIndex(epochs, Math.round(epoch));
    dots(context, [projection.pixel([ux(epochs[i]), Math.min(uy(values[i]), 1)])], 0.3 * look.size);
    lines.push(`${mark.value} at epoch ${epochText(epochs[i])}: ${number(values[i])}`);
  }
  return lines.join("\n");
}
