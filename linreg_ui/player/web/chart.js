// What stands still: one Plotly figure, redrawn only when it changed. Zoom and camera survive.

import { element } from "./dom.js";
import { fitText, parseThemed, template } from "./look.js";
import { FAR } from "./pen.js";
import {
  boxOf,
  cameraOf,
  followSize,
  projectionOf,
  rangesOf,
  release,
} from "./plotly-internals.js";
import { fillPanel } from "./rulers.js";

const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  doubleClick: false,
  showTips: false,
};

/** Charts whose panel has left the screen. One that comes back is not drawn again if it shows the
 * same. Each page has its own flat charts. 3D ones are shared, since WebGL contexts are dear.
 * @type {Map<string, Chart>} */
const parked = new Map();

/** @param {View} [view] */
export const isSolid = (view) => !!view?.layout.includes('"camera"');

export class Chart {
  /** @type {unknown[]} What the figure on screen was drawn from. */
  #drawn = [];
  #revision = "";
  #moved = false;
  /** @type {Promise<unknown>} Plotly finishes a drawing a moment after the call. */
  #busy = Promise.resolve();
  /** A 3D figure was asked for and the browser has no WebGL. */
  failed = false;

  plot = /** @type {any} */ (element("div", "de-plot", null));

  #name = "";

  /** @param {PanelSpec} spec @param {HTMLElement} parent */
  static for({ id, views }, parent) {
    const name = isSolid(views[0]) ? id : `${location.pathname} ${id}`;
    const chart = parked.get(name) ?? new Chart();
    parked.delete((chart.#name = name));
    parent.append(chart.plot);
    return chart;
  }

  park() {
    followSize(this.plot, false);
    this.plot.remove();
    if (this.#moved) this.reset();
    parked.set(this.#name, this);
  }

  /** @param {PanelSpec} spec @param {View} view */
  shows(spec, view) {
    return spec.traces === this.#drawn[0] && view.layout === this.#drawn[1];
  }

  /** @param {PanelSpec} spec @param {View} view @param {Look} look @param {number[]} size
   * @returns {boolean} Whether it had to be redrawn. */
  update(spec, view, look, [width, height]) {
    followSize(this.plot, true);
    const from = [spec.traces, view.layout, spec.gesture, look.key, width, height];
    if (from.every((part, i) => part === this.#drawn[i])) return false;
    this.#drawn = from;

    const layout = parseThemed(view.layout, look);
    const revision = layout.scene ? "" : (spec.revision || view.layout) + view.label;
    const ranges = rangesOf(this.plot);
    this.#moved &&= revision === this.#revision;
    this.#revision = revision;
    if (layout.scene) {
      fillPanel(layout, look, [width, height]);
      if (this.#moved) layout.scene.camera = cameraOf(this.plot) ?? layout.scene.camera;
    } else {
      if (this.#moved && ranges) [layout.xaxis.range, layout.yaxis.range] = ranges;
      fitText(layout, look, [width, height]);
      // A drag belongs to our gesture, or on a touch screen to scrolling the page.
      const taken =
        !["", "hover", "line"].includes(spec.gesture) || matchMedia("(pointer: coarse)").matches;
      layout.dragmode = taken ? false : "zoom";
    }
    Object.assign(layout, { width, height, template: template(look) });

    const fresh = !this.plot.on;
    this.#busy = Plotly.react(this.plot, parseThemed(spec.traces, look), layout, CONFIG);
    for (const event of fresh ? ["plotly_relayouting", "plotly_relayout"] : [])
      this.plot.on(event, () => (this.#moved = true));
    this.failed = !!layout.scene && !projectionOf(this.plot);
    if (this.failed) this.#busy.finally(() => release(this.plot));
    return true;
  }

  /** @param {number} factor Below 1 zooms in. */
  zoom(factor) {
    const box = boxOf(this.plot);
    if (!box) return this.#frame([0, 1].map(() => [0.5 - factor / 2, 0.5 + factor / 2]));
    const [x, y, z] = [box.x, box.y, box.z].map((side) => side / factor ** 0.4);
    Plotly.relayout(this.plot, {
      "scene.aspectratio": { x, y, z },
      "scene.camera": cameraOf(this.plot),
    });
  }

  /** Zoom out until these points are in view. @param {number[][]} points In unit coordinates. */
  include(points) {
    const near = points.filter((point) => point.every((value) => Math.abs(value) < FAR));
    this.#frame(
      [0, 1].map((axis) => {
        const low = near.reduce((least, point) => Math.min(least, point[axis]), 0);
        const high = near.reduce((most, point) => Math.max(most, point[axis]), 1);
        const margin = 0.05 * (high - low);
        return [low < 0 ? low - margin : 0, high > 1 ? high + margin : 1];
      }),
    );
  }

  /** @param {number[][]} ends Of each axis of a flat chart, in unit coordinates. */
  #frame(ends) {
    const [x, y] = (rangesOf(this.plot) ?? []).map(([low, high], axis) =>
      ends[axis].map((end) => low + end * (high - low)),
    );
    if (x) Plotly.relayout(this.plot, { "xaxis.range": x, "yaxis.range": y });
  }

  /** @param {DOMMatrix} move */
  moveEye(move) {
    const camera = cameraOf(this.plot);
    if (!camera) return;
    const { x, y, z } = move.transformPoint(camera.eye);
    Plotly.relayout(this.plot, { "scene.camera": { ...camera, eye: { x, y, z } } });
  }

  /** The next update shows the figure as Python sent it. */
  reset() {
    this.#moved = false;
    this.#drawn = [];
  }
}
