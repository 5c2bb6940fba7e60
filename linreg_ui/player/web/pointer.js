// Turns the pointer on a panel into gestures for Python: a start, a pick, or edited points.

import { StartHandles } from "./handles.js";
import { distance, dots } from "./pen.js";

/** Python hears of a drag that cannot be followed here when it has answered, or after this long. */
const PATIENCE_MS = 300;

/** How far from a point or the line a pointer still takes it, in pixels. */
const REACH = { mouse: 10, touch: 20 };

/** A drag holds one of the `point`s, or a `handle`, or else only picks a place.
 * @typedef {import("./handles.js").Handle} Handle
 * @typedef {{from: number[], at: number[], moved: boolean, point: number, fresh: boolean,
 *   handle: Handle | null, mayScroll: boolean}} Drag */

export class Pointer {
  /** @type {number[] | null} Where the pointer hovers, in pixels. */
  hover = null;
  /** @type {number[][]} The points being edited, in data units. */
  #points = [];
  /** Counts edits, so that a late answer from Python cannot undo a newer one. */
  #stroke = 0;
  /** @type {Drag | null} */
  #drag = null;
  /** @type {number[] | null} Where a mouse rests, which may be on something to take hold of. */
  #resting = null;
  #sentAt = 0;

  /** @param {import("./panel.js").Panel} panel @param {import("./player.js").Player} player */
  constructor(panel, player) {
    const { area } = (this.panel = panel);
    this.send = player.send;
    this.handles = new StartHandles(panel, player);
    area.onpointerdown = (event) => this.#down(event, null);
    for (const handle of this.handles.all)
      handle.node.onpointerdown = (event) => this.#down(event, handle);
    area.onpointermove = (event) => this.#move(event);
    area.onpointerup = () => this.#up();
    area.onpointercancel = area.onpointerleave = () => {
      if (this.#drag?.handle) this.handles.cancel();
      this.hover = this.#resting = this.#drag = null;
    };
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

  /** The index of the editable point within reach, or −1. @param {number[]} at @param {number} reach */
  #pointNear(at, reach) {
    const gaps =
      this.panel.spec.gesture === "points"
        ? this.#points.map((p) => distance(this.#pixel(p), at))
        : [];
    return Math.min(...gaps) <= reach ? gaps.indexOf(Math.min(...gaps)) : -1;
  }

  /** Take a point for editing. For −1 that is a new one, if there is room. @param {Drag} drag */
  #edit(drag) {
    const { points, gesture } = this.panel.spec;
    if (!points || gesture !== "points") return false;
    drag.fresh = drag.point < 0;
    if (drag.fresh && this.#points.length >= points.most) {
      this.send({ points: null, stroke: 0 });
      return false;
    }
    if (drag.fresh) drag.point = this.#points.push(this.#data(drag.from)) - 1;
    this.#stroke = Math.max(this.#stroke, points.stroke) + 1;
    return true;
  }

  /** @param {PointerEvent} event @param {Handle | null} touched */
  #down(event, touched) {
    const [{ gesture }, place] = [this.panel.spec, this.#place(event)];
    if (gesture === "hover") return this.#move(event);
    if (!gesture || !place || !(place.within || touched) || event.button || this.#drag) return;
    const [{ at }, touch] = [place, event.pointerType === "touch"];
    const point = this.#pointNear(at, touch ? REACH.touch : REACH.mouse);
    // Off the handles, a finger that moves up or down is scrolling the page.
    const mayScroll = touch && !touched && gesture !== "points";
    const near = touch && gesture !== "start" ? null : this.handles.near(at, REACH.mouse);
    const handle = point < 0 ? (touched ?? near) : null;
    const drag = { from: at, at, moved: false, point, fresh: false, handle, mayScroll };
    if (!handle && gesture !== "pick" && !this.#edit(drag)) return;
    this.#drag = drag;
    this.panel.area.setPointerCapture(event.pointerId);
    if (!handle) return;
    // Plotly would begin to zoom.
    if (gesture === "line") event.preventDefault();
    this.handles.grab(handle, at);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [place, drag] = [this.#place(event), this.#drag];
    if (!place) return;
    const [touch, hovers] = [event.pointerType === "touch", this.panel.spec.gesture === "hover"];
    this.hover = hovers && place.within && (touch || !event.buttons) ? place.at : null;
    this.#resting = place.within && !touch && !event.buttons ? place.at : null;
    if (!drag) return;
    drag.at = place.at;
    drag.moved ||= distance(drag.from, drag.at) > 4;
    if (!drag.moved) return;
    if (drag.point >= 0) this.#points[drag.point] = this.#data(drag.at);
    if (drag.handle) this.handles.move(drag.at);
    const waits = drag.mayScroll || (drag.handle && this.handles.followed);
    if (!waits && performance.now() - this.#sentAt > PATIENCE_MS) this.#report(drag);
  }

  #up() {
    const drag = this.#drag;
    if (!drag) return;
    this.#drag = null;
    if (drag.handle && (drag.moved || drag.handle.kind === "start")) {
      this.handles.move(drag.at);
      return this.handles.release();
    }
    if (drag.handle) {
      // A click on the line adds a point there, like a click anywhere else.
      this.handles.cancel();
      drag.handle = null;
      if (!this.#edit(drag)) return;
    }
    if (drag.point >= 0 && !drag.moved && !drag.fresh) this.#points.splice(drag.point, 1);
    this.#report(drag);
  }

  /** @param {Drag} drag */
  #report({ at, handle, point }) {
    this.#sentAt = performance.now();
    if (handle) this.handles.report();
    else if (point >= 0) this.send({ points: [...this.#points], stroke: this.#stroke });
    else this.send({ pick: this.#data(at) });
  }

  /** @param {Stage} stage */
  draw({ context, look }) {
    const [drag, at] = [this.#drag, this.#resting];
    const free = at && this.#pointNear(at, REACH.mouse) < 0;
    this.handles.draw(drag ? drag.handle : free ? this.handles.near(at, REACH.mouse) : null);
    const pixels = this.#points.map((point) => this.#pixel(point));
    context.fillStyle = look.color("data");
    dots(context, pixels, (pixels.length > 60 ? 0.27 : 0.42) * look.size);
    if (!drag || drag.handle) return;
    context.beginPath();
    context.arc(drag.at[0], drag.at[1], 0.8 * look.size, 0, 2 * Math.PI);
    context.lineWidth = 2;
    context.strokeStyle = look.color("ink");
    context.stroke();
  }
}
