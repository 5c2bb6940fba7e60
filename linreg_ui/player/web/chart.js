// What stands still: one Plotly figure, redrawn only when it changed. Zoom and camera survive.

import { parseThemed, template } from "./look.js";
import { cameraOf, projectionOf, rangesOf, release } from "./plotly-internals.js";

const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  doubleClick: false,
  showTips: false,
};

export class Chart {
  /** @type {unknown[]} What the figure on screen was drawn from. */
  #drawn = [];
  #revision = "";
  #moved = false;
  /** @type {Promise<unknown>} Plotly finishes a drawing a moment after the call. */
  #busy = Promise.resolve();
  /** A 3D figure was asked for and the browser has no WebGL. */
  failed = false;

  /** @param {HTMLElement} plot */
  constructor(plot) {
    this.plot = /** @type {any} */ (plot);
  }

  /** @param {PanelSpec} spec @param {View} view */
  shows(spec, view) {
    return spec.traces === this.#drawn[0] && view.layout === this.#drawn[1];
  }

  /** @param {PanelSpec} spec @param {View} view @param {Look} look @param {number[]} size
   * @returns {boolean} Whether it had to be redrawn. */
  update(spec, view, look, [width, height]) {
    const from = [spec.traces, view.layout, spec.gesture, look.key, width, height];
    if (from.every((part, i) => part === this.#drawn[i])) return false;
    this.#drawn = from;

    const layout = parseThemed(view.layout, look);
    const revision = layout.scene ? "" : (spec.revision || view.layout) + view.label;
    const ranges = rangesOf(this.plot);
    this.#moved &&= revision === this.#revision;
    this.#revision = revision;
    if (layout.scene) {
      // In a narrow or a low panel, the labels need the camera further back.
      const { eye } = layout.scene.camera;
      for (const axis of "xyz")
        eye[axis] *= Math.max(1, (1.7 * height) / width, (19 * look.size) / height) ** 0.55;
      layout.scene.camera = (this.#moved && cameraOf(this.plot)) || layout.scene.camera;
    } else {
      if (this.#moved && ranges) [layout.xaxis.range, layout.yaxis.range] = ranges;
      // A drag belongs to our gesture, or on a touch screen to scrolling the page.
      const taken =
        !["", "hover"].includes(spec.gesture) || matchMedia("(pointer: coarse)").matches;
      layout.dragmode = taken ? false : "zoom";
    }
    Object.assign(layout, { width, height, template: template(look, !!layout.scene) });

    const fresh = !this.plot.on;
    this.#busy = Plotly.react(this.plot, parseThemed(spec.traces, look), layout, CONFIG);
    for (const event of fresh ? ["plotly_relayouting", "plotly_relayout"] : [])
      this.plot.on(event, () => (this.#moved = true));
    this.failed = !!layout.scene && !projectionOf(this.plot);
    if (this.failed) this.destroy();
    return true;
  }

  /** @param {number} factor Below 1 zooms in. */
  zoom(factor) {
    const ranges = rangesOf(this.plot);
    if (!ranges) return this.moveEye(new DOMMatrix().scale3d(factor ** 0.4));
    const [x, y] = ranges.map(([low, high]) => {
      const centre = (low + high) / 2;
      return [low, high].map((end) => centre + factor * (end - centre));
    });
    Plotly.relayout(this.plot, { "xaxis.range": x, "yaxis.range": y });
  }

  /** @param {DOMMatrix} move */
  moveEye(move) {
    const camera = cameraOf(this.plot);
    if (!camera) return;
    const { x, y, z } = move.transformPoint(camera.eye);
    Plotly.relayout(this.plot, { "scene.camera": { ...camera, eye: { x, y, z } } });
  }

  destroy() {
    this.#busy.finally(() => release(this.plot));
  }

  /** The next update shows the figure as Python sent it. */
  reset() {
    this.#moved = false;
    this.#drawn = [];
  }
}
