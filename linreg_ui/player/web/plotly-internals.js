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

/** @param {any} x @param {any} y @returns {Projection} */
function flat(x, y) {
  const box = [x._offset, y._offset, x._length, y._length];
  const [left, top, width, height] = box;
  return {
    unit: [unitOf(x), unitOf(y)],
    pixel: ([u, v]) => [left + u * width, top + (1 - v) * height],
    signature: String([box, x.range, y.range]),
    flat: { box, data: ([px, py]) => [x.p2c(px - left), y.p2c(py - top)] },
  };
}

/** @param {any} plot @returns {Projection} */
function solid(plot) {
  const { glplot, dataScale, container } = sceneOf(plot);
  const { model, view, projection } = glplot.cameraParams;
  const axes = ["xaxis", "yaxis", "zaxis"].map((name) => plot._fullLayout.scene[name]);
  const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = container;
  // Read from the bottom: the unit cube, data units, Plotly's world, clip space, pixels.
  const m = new DOMMatrix()
    .translate(offsetLeft + offsetWidth / 2, offsetTop + offsetHeight / 2)
    .scale(offsetWidth / 2, -offsetHeight / 2)
    .multiply(new DOMMatrix(projection).multiply(new DOMMatrix(view)))
    .multiply(new DOMMatrix(model).scale(...dataScale))
    .translate(...axes.map(({ range }) => range[0]))
    .scale(...axes.map(({ range }) => range[1] - range[0]))
    .toFloat64Array();
  /** @param {number[]} point @param {number} row */
  const times = ([u, v, w], row) => u * m[row] + v * m[4 + row] + w * m[8 + row] + m[12 + row];
  return {
    unit: axes.map(unitOf),
    pixel: (point) => [times(point, 0) / times(point, 3), times(point, 1) / times(point, 3)],
    signature: Array.from(m, (entry) => entry.toFixed(3)).join(),
  };
}

/** Where the viewer has turned a 3D plot to, even in the middle of a drag. @param {any} plot */
export const cameraOf = (plot) => (sceneOf(plot)?.glplot ? sceneOf(plot).getCamera() : null);

/** The size of a 3D plot's box, which is what zooming changes. @param {any} plot */
export const boxOf = (plot) => sceneOf(plot)?.glplot?.getAspectratio();

/** Off the page, a 3D plot would shrink its canvas to nothing. @param {any} plot @param {boolean} on */
export function followSize(plot, on) {
  const glplot = sceneOf(plot)?.glplot;
  if (glplot) glplot.autoResize = on;
}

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
