// One panel: a title bar, and under it either a chart with a canvas on top, or plain markup.

import { Chart } from "./chart.js";
import { dress, element, fill, iconButton, write } from "./dom.js";
import { circle, drawMarks } from "./marks.js";
import { projectionOf } from "./plotly-internals.js";
import { Pointer } from "./pointer.js";
import { epochText, number } from "./text.js";
import { floorIndex } from "./timeline.js";

const NO_WEBGL =
  "The 3D view needs WebGL, which is off in this browser. The other panels work without it.";

export class Panel {
  /** @type {Projection | null} */
  projection = null;
  /** The canvas needs drawing even though the playhead stands still. */
  dirty = true;
  size = [0, 0];
  /** The least number of canvas pixels for each CSS pixel. A saved picture wants more. */
  sharpness = 0;
  #view = 0;
  #labels = "";

  /** @param {PanelSpec} spec @param {Send} send @param {(id: string) => void} enlarge */
  constructor(spec, send, enlarge) {
    this.spec = spec;
    this.send = send;
    this.root = element("section", "de-panel");
    this.root.dataset.panel = this.root.style.gridArea = spec.id;
    const bar = element("div", "de-bar", this.root);
    this.title = element("div", "de-title", bar);
    this.legend = element("div", "de-legend", bar);
    this.tabs = element("div", "de-tabs", bar);
    this.enlarge = iconButton(bar, "enlarge", "Enlarge", () => enlarge(spec.id));
    this.body = element("div", "de-body", this.root);
    this.html = element("div", "de-html", this.body);
    this.area = element("div", "de-area", this.body);
    this.area.role = "img";
    this.chart = new Chart(element("div", "de-plot", this.area));
    this.canvas = element("canvas", "de-marks", this.area);
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.tip = element("div", "de-tip", this.body);
    this.tip.hidden = true;
    this.pointer = new Pointer(this, this.area);
    this.area.ondblclick = () => this.spec.points || this.chart.reset();

    const tools = element("div", "de-tools", this.body);
    iconButton(tools, "left", "Turn left", () => this.chart.turn(0.3)).classList.add("de-turn");
    iconButton(tools, "right", "Turn right", () => this.chart.turn(-0.3)).classList.add("de-turn");
    iconButton(tools, "in", "Zoom in", () => this.chart.zoom(0.5));
    iconButton(tools, "out", "Zoom out", () => this.chart.zoom(2));
    iconButton(tools, "reset", "Reset the view", () => this.chart.reset());

    this.observer = new ResizeObserver(() => this.measure());
    this.observer.observe(this.body);
  }

  get view() {
    return this.spec.views[this.#view];
  }

  get solid() {
    return this.root.dataset.kind === "solid";
  }

  /** Is the chart of this scene still to be drawn? */
  get waiting() {
    return !!this.view && !!this.size[0] && !this.chart.shows(this.spec, this.view);
  }

  measure() {
    this.size = [this.body.clientWidth, this.body.clientHeight];
  }

  /** @param {PanelSpec} spec */
  show(spec) {
    this.spec = spec;
    this.dirty = true;
    fill(this.title, spec.title);
    fill(this.legend, spec.legend);
    this.root.ariaLabel = this.title.textContent;
    this.area.ariaLabel = spec.description;
    this.area.dataset.gesture = spec.gesture;
    this.pointer.answered(spec);
    const labels = spec.views.length > 1 ? spec.views.map((view) => view.label) : [];
    if (labels.join() !== this.#labels) {
      this.#labels = labels.join();
      this.#view = 0;
      this.tabs.replaceChildren();
      labels.forEach((label, index) => {
        const tab = element("button", "", this.tabs);
        tab.textContent = label;
        tab.onclick = () => {
          this.#view = index;
          this.show(this.spec);
        };
      });
    }
    [...this.tabs.children].forEach(
      (tab, index) => (tab.ariaPressed = String(index === this.#view)),
    );
    this.#showBody();
  }

  #showBody() {
    const chart = this.view && !this.chart.failed;
    this.root.dataset.kind = !chart
      ? "text"
      : this.view.layout.includes('"camera"')
        ? "solid"
        : "flat";
    fill(this.html, this.chart.failed ? `<p class="de-empty">${NO_WEBGL}</p>` : this.spec.html);
    this.html.tabIndex = chart ? -1 : 0;
  }

  /** @param {string | null} enlarged The id of the one panel that is showing, if any. */
  arrange(enlarged) {
    const alone = enlarged === this.spec.id;
    this.root.hidden = !!enlarged && !alone;
    dress(this.enlarge, alone ? "shrink" : "enlarge", alone ? "Show all panels" : "Enlarge");
  }

  /** Bring the chart up to date, and notice where the viewer has moved it. @param {Look} look */
  refresh(look) {
    if (!this.view || !this.size[0] || !this.size[1]) return;
    if (this.chart.update(this.spec, this.view, look, this.size)) {
      this.dirty = true;
      this.#showBody();
    }
    const projection = projectionOf(this.chart.plot);
    this.dirty ||= projection?.signature !== this.projection?.signature;
    this.projection = projection;
  }

  /** @param {Moment[]} moments @param {Look} look @param {boolean} ahead */
  draw(moments, look, ahead) {
    const { canvas, context, projection } = this;
    this.dirty = false;
    if (!projection || !this.view || !this.size[0] || this.waiting) return;
    const [width, height] = this.size.map((side) =>
      Math.round(side * Math.max(this.sharpness, devicePixelRatio)),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context.setTransform(width / this.size[0], 0, 0, height / this.size[1], 0, 0);
    context.clearRect(0, 0, this.size[0], this.size[1]);
    drawMarks(
      { context, projection, look, heads: [], ahead: ahead || !!this.pointer.hover },
      this.view.marks,
      moments,
    );
    this.pointer.draw(context, look);
    this.#drawHover(moments, look);
  }

  /** The value of each trail at the epoch under the pointer. @param {Moment[]} moments @param {Look} look */
  #drawHover(moments, look) {
    const { context, projection, tip } = this;
    const at = this.pointer.hover;
    if (tip.hidden !== !at) tip.hidden = !at;
    if (!at || !projection?.flat) return;
    const epoch = Math.round(projection.flat.data(at[0], at[1])[0]);
    const lines = this.view.marks.flatMap((mark) => {
      const { track } = moments[mark.track];
      const [index, series] = [
        floorIndex(track.epoch, epoch),
        track[mark.at[1].terms[0]?.[0] ?? ""],
      ];
      if (mark.kind !== "trail" || !series) return [];
      const [x, y] = [projection.unit[0](track.epoch[index]), projection.unit[1](series[index])];
      context.beginPath();
      circle(context, projection.pixel(x, Math.min(y, 1), 0), 0.3 * look.size);
      context.fillStyle = look.color("ink");
      context.fill();
      return [`${mark.value} at epoch ${epochText(track.epoch[index])}: ${number(series[index])}`];
    });
    write(tip, lines.join("\n"));
  }

  destroy() {
    this.observer.disconnect();
    this.chart.destroy();
    this.root.remove();
  }
}
