// Turns the pointer on a panel into gestures for Python: a start, a pick, or edited points.

import { distance, dots } from "./pen.js";

/** While a drag goes on, Python hears of it when it has answered, or after this long. */
const PATIENCE_MS = 300;

export class Pointer {
  /** @type {number[] | null} Where the pointer hovers, in pixels. */
  hover = null;
  /** @type {number[][]} The points being edited, in data units. */
  #points = [];
  /** Counts edits, so that a late answer from Python cannot undo a newer one. */
  #stroke = 0;
  /** @type {{from: number[], at: number[], moved: boolean, point: number, fresh: boolean} | null} */
  #drag = null;
  #sentAt = 0;

  /** @param {import("./panel.js").Panel} panel @param {Send} send */
  constructor(panel, send) {
    const { area } = (this.panel = panel);
    this.send = send;
    area.onpointerdown = (event) => this.#down(event);
    area.onpointermove = (event) => this.#move(event);
    area.onpointerup = () => this.#up();
    area.onpointercancel = area.onpointerleave = () => (this.hover = this.#drag = null);
    for (const type of ["down", "move", "up", "cancel", "leave"])
      area.addEventListener(`pointer${type}`, () => (panel.dirty ||= !!panel.spec.gesture));
  }

  /** Python has answered with a new scene. @param {PanelSpec} spec */
  answered({ points }) {
    this.#sentAt = 0;
    if (!points) this.#points = [];
    else if (!this.#drag && points.stroke >= this.#stroke)
      this.#points = Array.from(points.x, (x, i) => [x, points.y[i]]);
  }

  /** The event's place, held inside the plot. @param {PointerEvent} event */
  #place(event) {
    const box = this.panel.projection?.flat?.box;
    if (!box) return null;
    const { left, top } = this.panel.area.getBoundingClientRect();
    const raw = [event.clientX - left, event.clientY - top];
    const at = raw.map((value, axis) =>
      Math.max(box[axis], Math.min(box[axis] + box[axis + 2], value)),
    );
    return { at, within: at[0] === raw[0] && at[1] === raw[1] };
  }

  /** Data units, with no more digits than a pixel can tell apart. @param {number[]} at */
  #data([x, y]) {
    const data = this.panel.projection?.flat?.data;
    if (!data) return [NaN, NaN];
    const beside = data([x + 1, y + 1]);
    return data([x, y]).map((value, axis) => {
      const power = Math.floor(Math.log10(Math.abs(beside[axis] - value)));
      return Number.isFinite(power) ? +`${Math.round(value / 10 ** power)}e${power}` : value;
    });
  }

  /** @param {number[]} point */
  #pixel([x, y]) {
    const view = this.panel.projection;
    return view ? view.pixel([view.unit[0](x), view.unit[1](y)]) : [NaN, NaN];
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { gesture, points } = this.panel.spec;
    const place = this.#place(event);
    if (gesture === "hover") return this.#move(event);
    if (!gesture || !place?.within || event.button) return;
    const { at } = place;
    let [point, fresh] = [-1, false];
    if (points) {
      const gaps = this.#points.map((p) => distance(this.#pixel(p), at));
      const nearest = Math.min(...gaps);
      fresh = nearest > (event.pointerType === "touch" ? 20 : 10);
      if (fresh && gaps.length >= points.most) return this.send({ points: null, stroke: 0 });
      point = fresh ? this.#points.push(this.#data(at)) - 1 : gaps.indexOf(nearest);
      this.#stroke = Math.max(this.#stroke, points.stroke) + 1;
    }
    this.#drag = { from: at, at, moved: false, point, fresh };
    this.panel.area.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [place, drag] = [this.#place(event), this.#drag];
    if (!place) return;
    const [touch, hovers] = [event.pointerType === "touch", this.panel.spec.gesture === "hover"];
    this.hover = hovers && place.within && (touch || !event.buttons) ? place.at : null;
    if (!drag) return;
    drag.at = place.at;
    drag.moved ||= distance(drag.from, drag.at) > 4;
    if (!drag.moved) return;
    if (drag.point >= 0) this.#points[drag.point] = this.#data(drag.at);
    // A finger that moves up or down may turn out to be scrolling the page.
    const sure = !touch || drag.point >= 0;
    if (sure && performance.now() - this.#sentAt > PATIENCE_MS) this.#report(drag.at);
  }

  #up() {
    const drag = this.#drag;
    if (!drag) return;
    this.#drag = null;
    if (drag.point >= 0 && !drag.moved && !drag.fresh) this.#points.splice(drag.point, 1);
    this.#report(drag.at);
  }

  /** @param {number[]} at */
  #report(at) {
    const { gesture, points } = this.panel.spec;
    this.#sentAt = performance.now();
    this.send(
      points ? { points: [...this.#points], stroke: this.#stroke } : { [gesture]: this.#data(at) },
    );
  }

  /** @param {Stage} stage */
  draw({ context, look }) {
    const pixels = this.#points.map((point) => this.#pixel(point));
    context.fillStyle = look.color("data");
    dots(context, pixels, (pixels.length > 60 ? 0.27 : 0.42) * look.size);
    if (!this.#drag) return;
    context.beginPath();
    context.arc(this.#drag.at[0], this.#drag.at[1], 0.8 * look.size, 0, 2 * Math.PI);
    context.lineWidth = 2;
    context.strokeStyle = look.color("ink");
    context.stroke();
  }
}
