// Everything that reaches into Plotly's private state is here. The browser tests prove that a
// mark lands on Plotly's own point, so a new Plotly version that moves these things fails them.

/** @param {any} plot */
const sceneOf = (plot) => plot._fullLayout?.scene?._scene;

/** @param {any} plot @returns {Projection | null} */
export function projectionOf(plot) {
  const layout = plot._fullLayout;
  if (layout?.scene) return sceneOf(plot)?.glplot ? solid(plot) : null;
  return layout?.xaxis?._length ? flat(layout.xaxis, layout.yaxis) : null;
}

/** @param {any} axis @returns {(value: number) => number} */
function unitOf(axis) {
  const [low, high] = axis.range;
  if (axis.type !== "log") return (value) => (value - low) / (high - low);
  // A loss of exactly zero rests on the floor of a log axis.
  return (value) => Math.max(0, (Math.log10(value) - low) / (high - low));
}

/** @param {any} axis @param {number} unit */
function valueOf(axis, unit) {
  const value = axis.range[0] + unit * (axis.range[1] - axis.range[0]);
  return axis.type === "log" ? 10 ** value : value;
}

/** @param {any} x @param {any} y @returns {Projection} */
function flat(x, y) {
  const [left, top, width, height] = [x._offset, y._offset, x._length, y._length];
  return {
    unit: [unitOf(x), unitOf(y)],
    pixel: ([u, v]) => [left + u * width, top + (1 - v) * height],
    signature: String([left, top, width, height, x.range, y.range]),
    flat: {
      box: [left, top, width, height],
      data: ([px, py]) => [valueOf(x, (px - left) / width), valueOf(y, 1 - (py - top) / height)],
    },
  };
}

/** A column-major 4×4 matrix times a vector. @param {number[]} m @param {number[]} p */
const times = (m, p) =>
  [0, 1, 2, 3].map((i) => m[i] * p[0] + m[4 + i] * p[1] + m[8 + i] * p[2] + m[12 + i] * p[3]);

/** @param {any} plot @returns {Projection} */
function solid(plot) {
  const { glplot, dataScale, container } = sceneOf(plot);
  const { model, view, projection } = glplot.cameraParams;
  const { xaxis, yaxis, zaxis } = plot._fullLayout.scene;
  const axes = [xaxis, yaxis, zaxis];
  const [left, top, width, height] = ["left", "top", "width", "height"].map((side) =>
    parseFloat(container.style[side]),
  );
  /** @param {number[]} point */
  const clipSpace = (point) => times(projection, times(view, times(model, point)));
  // The corner of the axes' box and its three edges, in clip space.
  const o = clipSpace([...axes.map((axis, i) => axis.range[0] * dataScale[i]), 1]);
  const [a, b, c] = axes.map((axis, i) =>
    clipSpace(
      [0, 1, 2, 3].map((j) => (i === j ? (axis.range[1] - axis.range[0]) * dataScale[i] : 0)),
    ),
  );
  return {
    unit: axes.map(unitOf),
    pixel([u, v, w]) {
      const depth = o[3] + u * a[3] + v * b[3] + w * c[3];
      const x = (o[0] + u * a[0] + v * b[0] + w * c[0]) / depth;
      const y = (o[1] + u * a[1] + v * b[1] + w * c[1]) / depth;
      return [left + ((1 + x) * width) / 2, top + ((1 - y) * height) / 2];
    },
    signature: [left, top, width, height, ...o, ...a, ...b, ...c].map((n) => n.toFixed(5)).join(),
  };
}

/** Where the viewer has turned a 3D plot to, even in the middle of a drag. @param {any} plot */
export const cameraOf = (plot) => (sceneOf(plot)?.glplot ? sceneOf(plot).getCamera() : null);

/** The ranges on screen of a 2D plot. @param {any} plot @returns {number[][] | null} */
export function rangesOf(plot) {
  const { xaxis, yaxis, scene } = plot._fullLayout ?? {};
  return xaxis && !scene ? [[...xaxis.range], [...yaxis.range]] : null;
}

/** Browsers allow few WebGL contexts, and Plotly leaves its own to the garbage collector.
 * @param {any} plot */
export function release(plot) {
  if (!plot._fullLayout) return;
  const gl = sceneOf(plot)?.glplot?.gl;
  Plotly.purge(plot);
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
}
