// One panel: a title bar, and under it either a chart with a canvas on top, or plain markup.

import { Chart } from "./chart.js";
import { dress, element, fill, iconButton, write } from "./dom.js";
import { drawMarks, drawValuesAt } from "./marks.js";
import { projectionOf } from "./plotly-internals.js";
import { Pointer } from "./pointer.js";

const TURN = new DOMMatrix().rotate(17);
const NO_WEBGL =
  "The 3D view needs WebGL, which is off in this browser. The other panels work without it.";

export class Panel {
  /** @type {Projection | null} */
  projection = null;
  /** The canvas needs drawing even though the playhead stands still. */
  dirty = true;
  size = [0, 0];
  /** Which of its views is showing. */
  choice = 0;

  /** @param {PanelSpec} spec @param {Send} send @param {() => void} enlarge */
  constructor(spec, send, enlarge) {
    this.spec = spec;
    this.root = element("section", "de-panel", null);
    this.root.dataset.panel = this.root.style.gridArea = spec.id;
    const bar = element("div", "de-bar", this.root);
    this.title = element("div", "de-title", bar);
    this.legend = element("div", "de-legend", bar);
    this.tabs = element("div", "de-tabs", bar);
    this.enlarge = iconButton(bar, "enlarge", "Enlarge", enlarge);
    this.body = element("div", "de-body", this.root);
    this.html = element("div", "de-html", this.body, { tabIndex: 0 });
    this.area = element("div", "de-area", this.body, { role: "img" });
    const chart = (this.chart = new Chart(element("div", "de-plot", this.area)));
    this.canvas = element("canvas", "de-marks", this.area);
    this.tip = element("div", "de-tip", this.body);
    this.pointer = new Pointer(this, send);
    this.area.ondblclick = () => this.spec.points || chart.reset();

    const tools = element("div", "de-tools", this.body);
    iconButton(tools, "left", "Turn left", () => chart.moveEye(TURN), "de-turn");
    iconButton(tools, "right", "Turn right", () => chart.moveEye(TURN.inverse()), "de-turn");
    iconButton(tools, "in", "Zoom in", () => chart.zoom(0.5));
    iconButton(tools, "out", "Zoom out", () => chart.zoom(2));
    iconButton(tools, "reset", "Reset the view", () => chart.reset());
  }

  /** The chart to show, if there is one and the browser can draw it. */
  get view() {
    return this.chart.failed ? undefined : this.spec.views[this.choice];
  }

  /** Is the chart of this scene still to be drawn? */
  get waiting() {
    return !!this.view && !!this.size[0] && !this.chart.shows(this.spec, this.view);
  }

  /** @param {PanelSpec} spec */
  show(spec) {
    this.spec = spec;
    this.dirty = true;
    this.#showTabs(spec.views.length > 1 ? spec.views.map((view) => view.label) : []);
    fill(this.title, spec.title);
    fill(this.legend, spec.legend);
    fill(this.html, this.chart.failed ? `<p class="de-empty">${NO_WEBGL}</p>` : spec.html);
    const kind = this.view?.layout.includes('"camera"') ? "solid" : "flat";
    this.root.dataset.kind = this.view ? kind : "text";
    this.root.ariaLabel = this.title.textContent;
    this.area.ariaLabel = spec.description;
    this.area.dataset.gesture = spec.gesture;
  }

  /** @param {string[]} labels */
  #showTabs(labels) {
    if (labels.join("") !== this.tabs.textContent) {
      this.choice = 0;
      this.tabs.replaceChildren();
      for (const [index, textContent] of labels.entries())
        element("button", "de-tab", this.tabs, { textContent }).onclick = () => {
          this.choice = index;
          this.show(this.spec);
        };
    }
    [...this.tabs.children].forEach((tab, i) => (tab.ariaPressed = String(i === this.choice)));
  }

  /** @param {string | null} enlarged The id of the one panel that is showing, if any. */
  arrange(enlarged) {
    const alone = enlarged === this.spec.id;
    this.root.hidden = !!enlarged && !alone;
    dress(this.enlarge, alone ? "shrink" : "enlarge", alone ? "Show all panels" : "Enlarge");
  }

  /** Bring the chart up to date, and notice where the viewer has moved it. @param {Look} look */
  refresh(look) {
    if (!this.view || this.size.includes(0)) return;
    if (this.chart.update(this.spec, this.view, look, this.size)) this.show(this.spec);
    const projection = projectionOf(this.chart.plot);
    this.dirty ||= projection?.signature !== this.projection?.signature;
    this.projection = projection;
  }

  /** @param {Moment[]} moments @param {Look} look @param {boolean} ahead */
  draw(moments, look, ahead, sharpness = devicePixelRatio) {
    const { canvas, projection, view, size } = this;
    this.dirty = false;
    if (!projection || !view || !size[0] || this.waiting) return;
    const [width, height] = size.map((side) => Math.round(side * sharpness));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.setTransform(width / size[0], 0, 0, height / size[1], 0, 0);
    context.clearRect(0, 0, size[0], size[1]);
    const { hover } = this.pointer;
    const stage = { context, projection, look, heads: [], ahead: ahead || !!hover };
    drawMarks(stage, view.marks, moments);
    this.pointer.draw(stage);
    write(this.tip, hover ? drawValuesAt(stage, view.marks, moments, hover) : "");
  }

  destroy() {
    this.chart.destroy();
    this.root.remove();
  }
}
