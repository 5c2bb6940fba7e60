// The box of a 3D chart: its size for a panel, and its axes. WebGL's own text is slow and blurred.

import { fitted } from "./look.js";
import { distance } from "./pen.js";

/** The room for the axes' text, in ems: left and right together, above, and below. */
const [BESIDE, ABOVE, BELOW] = [6.6, 0.7, 1.7];

/** Shape the box so that it fills the panel. An orthographic view is 2 units high.
 * Python's aspect ratio gives the greatest height for a depth.
 * @param {{scene: any, meta: number[][]}} layout @param {Look} look @param {number[]} size */
export function fillPanel({ scene, meta: skyline }, look, [width, height]) {
  const { x, y, z } = scene.camera.eye;
  const [level, unit] = [Math.hypot(x, y), 2 / height];
  const [sin, cos, tilt] = [Math.abs(x) / level, Math.abs(y) / level, Math.atan2(z, level)];
  const across = unit * Math.max(look.size, width - BESIDE * look.size);
  const up = unit * Math.max(look.size, height - (ABOVE + BELOW) * look.size);
  // A wide panel gets a shallow box.
  const depth = Math.max(0.55, Math.min(1.3, (1.1 * up) / across));
  // On screen, a point is above the near corner by `floor` × the box's side + `rise` × its height.
  const [farCorners, axisTitle] = [
    [
      [0, 1, 0],
      [1, 1, 0],
    ],
    [0, x > 0 ? 0 : 1, 1.25],
  ];
  const points = [...skyline, ...farCorners, axisTitle].map(([u, v, w]) => ({
    floor: (sin * (x > 0 ? 1 - u : u) + depth * cos * v) * Math.sin(tilt),
    rise: w * Math.cos(tilt),
  }));
  /** @param {number} side @param {number} tall */
  const top = (side, tall) => Math.max(...points.map((p) => p.floor * side + p.rise * tall));
  const tallest = scene.aspectratio.z * depth;
  const side = Math.min(across / (cos + depth * sin), up / top(1, Math.min(tallest, depth / 2)));
  const room = points.filter((p) => p.rise > 0).map((p) => (up - p.floor * side) / p.rise);
  const tall = Math.min(side * tallest, ...room);
  scene.aspectratio = { x: side, y: depth * side, z: tall };
  // The camera aims at the middle of what there is to see, and not at that of the box.
  const spare = top(side, 0) + tall * Math.cos(tilt) - top(side, tall);
  const drop = (spare + unit * look.size * (BELOW - ABOVE)) / 2 / Math.cos(tilt);
  scene.camera.center = { x: 0, y: 0, z: -drop };
  scene.camera.eye.z -= drop;
}

/** A ruled floor with numbers along its two near edges, and an upright axis on the left.
 * @param {Sheet} sheet @param {Ruler[]} rulers @param {number[]} size */
export function drawRulers({ context, projection: { pixel }, look }, rulers, [width, height]) {
  const corners = [0, 1].flatMap((u) => [0, 1].map((v) => [u, v, 0]));
  /** @param {(at: number[]) => number} score */
  const most = (score) => corners.reduce((a, b) => (score(pixel(b)) > score(pixel(a)) ? b : a));
  const [near, leftmost] = [most(([, y]) => y), most(([x]) => -x)];
  const em = look.size;
  /** The boxes of the text so far: left, top, right and bottom. @type {number[][]} */
  const taken = [];

  /** Write beside a pixel, in a direction, unless other text is there.
   * @param {string} text @param {number[]} at @param {number[]} way @param {number} gap */
  function put(text, at, way, gap) {
    const half = [context.measureText(text).width / 2 + 0.15 * em, 0.5 * em];
    const [x, y] = [width, height].map((side, axis) => {
      const middle = at[axis] + way[axis] * (gap + half[axis]);
      return Math.max(half[axis], Math.min(side - half[axis], middle));
    });
    const box = [x - half[0], y - half[1], x + half[0], y + half[1]];
    if (taken.some(([l, t, r, b]) => l < box[2] && box[0] < r && t < box[3] && box[1] < b)) return;
    taken.push(box);
    context.fillText(text, x, y);
  }

  /** @param {number[]} from @param {number[]} to @param {string} color */
  function rule(from, to, color) {
    context.strokeStyle = look.color(color);
    context.stroke(new Path2D(`M${pixel(from)}L${pixel(to)}`));
  }

  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineWidth: 1 });
  for (const [axis, { title, ticks, labels }] of [...rulers.entries()].reverse()) {
    const upright = axis === 2;
    /** @param {number} share */
    const along = (share) => (upright ? leftmost : near).with(axis, share);
    /** @param {number[]} point */
    const opposite = (point) => point.with(1 - axis, 1 - point[1 - axis]);
    const [from, to] = [pixel(along(0)), pixel(along(1))];
    const length = distance(from, to) || 1;
    const normal = [(from[1] - to[1]) / length, (to[0] - from[0]) / length];
    const way = upright ? [-1, 0] : normal.map((value) => value * Math.sign(normal[1]));
    for (const tick of upright ? [] : ticks) rule(along(tick), opposite(along(tick)), "edge");
    if (!upright) rule(opposite(along(0)), opposite(along(1)), "edge");
    rule(along(0), along(1), "muted");

    Object.assign(context, { font: `${0.9 * em}px ${look.font}`, fillStyle: look.color("muted") });
    const widest = Math.max(0, ...labels.map((label) => context.measureText(label).width));
    const name = () => {
      const font = `${0.95 * em}px ${look.font}`;
      context.save();
      Object.assign(context, { font, fillStyle: look.color("ink") });
      const text = fitted(title, font, Math.max(7 * em, 0.7 * length));
      const gap = 0.5 * em + Math.abs(way[0]) * 0.8 * widest + Math.abs(way[1]) * 0.9 * em;
      if (upright) put(text, to, [-0.3, -1], 0.45 * em);
      else put(text, pixel(along(0.5)), way, gap);
      context.restore();
    };
    name();
    ticks.forEach((tick, i) => put(labels[i], pixel(along(tick)), way, 0.25 * em));
  }
}
