// One panel: a title bar, and under it either a chart with a canvas on top, or plain markup.

import { Backdrop } from "./backdrop.js";
import { Chart, isSolid } from "./chart.js";
import { dress, element, fill, iconButton, write } from "./dom.js";
import { drawMarks, drawValuesAt, scattered, travelled } from "./marks.js";
import { cleared, inside } from "./pen.js";
import { projectionOf } from "./plotly-internals.js";
import { Pointer } from "./pointer.js";
import { number } from "./text.js";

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
  /** What the last frame showed. @type {Moment[]} */
  #moments = [];

  /** @param {PanelSpec} spec @param {import("./player.js").Player} player
   * @param {() => void} enlarge */
  constructor(spec, player, enlarge) {
    this.spec = spec;
    this.root = element("section", "de-panel", null);
    this.root.dataset.panel = this.root.style.gridArea = spec.id;
    const bar = element("div", "de-bar", this.root);
    this.title = element("div", "de-title", bar);
    this.legend = element("div", "de-legend", bar);
    const showAll = () => this.#showAll();
    const about = { title: "Zoom out to show them", hidden: true, onclick: showAll };
    this.outside = element("button", "de-tab de-outside", bar, about);
    const tools = element("div", "de-tools", bar);
    this.tabs = element("div", "de-tabs", bar);
    this.enlarge = iconButton(bar, "enlarge", "Enlarge", enlarge);
    this.body = element("div", "de-body", this.root);
    this.html = element("div", "de-html", this.body, { tabIndex: 0 });
    this.area = element("div", "de-area", this.body, { role: "img" });
    this.backdrop = new Backdrop(element("canvas", "de-backdrop", this.area));
    const chart = (this.chart = Chart.for(spec, this.area));
    this.canvas = element("canvas", "de-marks", this.area);
    this.tip = element("div", "de-tip", this.body);
    this.pointer = new Pointer(this, player);
    this.area.ondblclick = () => this.spec.points || chart.reset();
    for (const type of /** @type {const} */ (["pointermove", "pointerleave"]))
      this.area.addEventListener(type, (event) => this.#describe(event));

    this.field = iconButton(tools, "field", "Gradient field: arrows point downhill", () => {
      this.backdrop.field = !this.backdrop.field;
      this.show(this.spec);
    });
    this.equal = iconButton(tools, "equal", "Equal axes", () => {
      this.choice = 1 - this.choice;
      this.show(this.spec);
    });
    iconButton(tools, "left", "Turn left", () => chart.moveEye(TURN), "de-turn");
    iconButton(tools, "right", "Turn right", () => chart.moveEye(TURN.inverse()), "de-turn");
    iconButton(tools, "in", "Zoom in", () => chart.zoom(0.5));
    iconButton(tools, "out", "Zoom out", () => chart.zoom(2));
    iconButton(tools, "all", "Show everything", showAll, "de-all");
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
    // Two views without a label are a map's: as it fills the panel, and with equal axes.
    const labels = spec.views.length > 1 ? spec.views.map((view) => view.label) : [];
    this.#showTabs(labels.filter(Boolean));
    Object.assign(this.equal, { hidden: labels[0] !== "", ariaPressed: String(!!this.choice) });
    const ariaPressed = String(this.backdrop.field);
    Object.assign(this.field, { hidden: !spec.backdrop?.arrows, ariaPressed });
    fill(this.title, spec.title);
    fill(this.legend, spec.legend);
    fill(this.html, this.chart.failed ? `<p class="de-empty">${NO_WEBGL}</p>` : spec.html);
    const kind = isSolid(this.view) ? "solid" : "flat";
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

  /** The data points of the last frame, in unit coordinates. */
  get #points() {
    const { projection, view } = this;
    if (!projection || !view) return [];
    return this.backdrop.points.concat(scattered(projection, view.marks, this.#moments));
  }

  #showAll() {
    const { projection, view } = this;
    if (projection && view)
      this.chart.include(this.#points.concat(travelled(projection, view.marks, this.#moments)));
  }

  /** Name the data point or the contour under the pointer. @param {PointerEvent} event */
  #describe({ type, buttons, clientX, clientY }) {
    if (!this.spec.backdrop || !this.projection?.flat) return;
    const { left, top } = this.area.getBoundingClientRect();
    const [at, hovers] = [[clientX - left, clientY - top], type === "pointermove" && !buttons];
    write(this.tip, hovers ? this.backdrop.describe(this.spec.backdrop, this.projection, at) : "");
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
    const { backdrop } = this.spec;
    this.backdrop.paint(backdrop, projection, look, size, sharpness);
    const context = cleared(canvas, size, sharpness);
    const { hover } = this.pointer;
    const cased = view.marks.some(({ kind }) => kind === "star");
    const stage = {
      context,
      projection,
      look,
      heads: [],
      landmarks: [],
      cased,
      ahead: ahead || !!hover,
    };
    drawMarks(stage, view.marks, moments);
    this.pointer.draw(stage);
    if (!backdrop) write(this.tip, hover ? drawValuesAt(stage, view.marks, moments, hover) : "");
    this.#moments = moments;
    const outside = this.#points.filter((point) => !inside(point)).length;
    this.outside.hidden = !outside;
    write(this.outside, `${number(outside)} outside`);
  }

  destroy() {
    this.chart.park();
    this.root.remove();
  }
}
