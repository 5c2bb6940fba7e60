// Moves the start: by its dot on the map, or by tilting and lifting the line. A handle is what a
// finger or the keyboard takes hold of. A mouse can take the line anywhere.

import { gridOf, runFromStart } from "./ahead.js";
import { element } from "./dom.js";
import { locate } from "./marks.js";
import { between, clip, distance, inside } from "./pen.js";

/** `along` is a handle's place on the part of the line that is in view. */
const HANDLES = [
  { kind: "start", along: 0, label: "Start on the map. The arrow keys move it." },
  { kind: "tilt", along: 0.1, label: "Left end of the line. The arrow keys tilt it." },
  { kind: "lift", along: 0.5, label: "Middle of the line. The arrow keys lift it." },
  { kind: "tilt", along: 0.9, label: "Right end of the line. The arrow keys tilt it." },
];
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** Python hears of the keys once they have rested this long. */
const KEY_REST_MS = 250;

/** @typedef {{kind: string, node: HTMLElement, along: number}} Handle */

export class StartHandles {
  /** @type {((pixel: number[]) => number[]) | null} While held: the start for a pointer's place. */
  #startFor = null;
  /** @type {number[]} */
  #start = [];
  #resume = false;
  /** @type {number[] | null} Where the keys have taken the handle. */
  #keyed = null;
  #timer = 0;

  /** @param {import("./panel.js").Panel} panel @param {import("./player.js").Player} player */
  constructor(panel, player) {
    this.panel = panel;
    this.player = player;
    /** @type {Handle[]} */
    this.all = HANDLES.map(({ kind, along, label }) => {
      const about = { ariaLabel: label, hidden: true };
      const handle = { kind, along, node: element("button", "de-handle", panel.body, about) };
      handle.node.dataset.handle = kind;
      handle.node.onkeydown = (event) => this.#press(handle, event);
      handle.node.onblur = () => this.#keyed && this.release();
      return handle;
    });
  }

  get held() {
    return !!this.#startFor;
  }

  /** Does the picture follow without Python? */
  get followed() {
    return !!gridOf(this.player.scene?.handles);
  }

  /** The pixels of the ends of the line in view, if this panel lets it be moved. */
  get #line() {
    const [{ projection, spec }, { scene, moments }] = [this.panel, this.player];
    if (scene?.handles?.up !== "v" || !projection || !["line", "points"].includes(spec.gesture))
      return null;
    const [from, to] = locate(scene.handles.line.at, moments[0], { projection });
    return clip(from, to)?.map(projection.pixel) ?? null;
  }

  /** The pixel of the start, if this panel lets it be moved. */
  get #dot() {
    const [{ projection, spec }, [{ track }]] = [this.panel, this.player.moments];
    if (!projection || spec.gesture !== "start") return null;
    const up = track[this.player.scene?.handles?.up ?? "v"];
    const point = [projection.unit[0](track.u[0]), projection.unit[1](up[0]), 0];
    return projection.pixel(
      inside(point) ? point : point.map((at) => Math.max(0, Math.min(1, at))),
    );
  }

  /** @param {Handle} handle */
  #placeOf({ kind, along }, line = this.#line) {
    return kind === "start" ? this.#dot : line && between(line[0], line[1], along);
  }

  /** What a pointer at this pixel would take hold of. @param {number[]} at @param {number} reach */
  near(at, reach) {
    if (this.panel.spec.gesture === "start") return this.all[0];
    const line = this.#line;
    if (!line) return null;
    const along = shareAlong(line, at);
    if (!(distance(between(line[0], line[1], along), at) <= reach)) return null;
    return this.all[along < 0.3 ? 1 : along > 0.7 ? 3 : 2];
  }

  /** @param {Handle} handle @param {number[]} from The pointer's pixel. */
  grab({ kind }, from) {
    const { timeline } = this.player;
    if (this.#keyed) this.release();
    this.#startFor = kind === "start" ? (at) => this.#data(at) : this.#holdLine(kind, from);
    this.#resume = kind !== "start" && timeline.playing;
    if (kind !== "start") timeline.seek(timeline.epoch);
  }

  /** The line on screen becomes the start, and then keeps to the pointer.
   * @param {string} kind @param {number[]} from @returns {((at: number[]) => number[]) | null} */
  #holdLine(kind, from) {
    const [line, handles] = [this.#line, this.player.scene?.handles];
    if (!line || !handles) return null;
    const { track, index, blend } = this.player.moments[0];
    const place = (/** @type {number} */ i) => [track.u[i], track.v[i]];
    const before = blend ? between(place(index), place(index + 1), blend) : place(index);
    const grip = between(line[0], line[1], shareAlong(line, from));
    const [[x0, y0], [x1, y1], [gripX]] = [...line, grip].map((at) => this.#data(at));
    const [pivot, slope, side] = [
      (x0 + x1) / 2,
      (y1 - y0) / (x1 - x0),
      Math.sign(gripX - (x0 + x1) / 2),
    ];
    return (at) => {
      const [x, y] = this.#data(at.map((value, axis) => value - from[axis] + grip[axis]));
      const gap = y - (y0 + slope * (x - x0));
      // A tilt turns the line about its middle. Too short a lever would flip it over.
      const lever = side * Math.max(side * (x - pivot), Math.abs(gripX - pivot) / 4);
      const [tilt, lift] = kind === "tilt" ? [gap / lever, (-pivot * gap) / lever] : [0, gap];
      return before.map(
        (value, i) => value + tilt * handles.per_slope[i] + lift * handles.per_height[i],
      );
    };
  }

  /** @param {number[]} pixel */
  #data(pixel) {
    return this.panel.projection?.flat?.data(pixel) ?? [NaN, NaN];
  }

  /** @param {number[]} at */
  move(at) {
    const [start, grid] = [this.#startFor?.(at), gridOf(this.player.scene?.handles)];
    if (!start?.every(Number.isFinite)) return;
    this.#start = start;
    if (this.panel.spec.gesture !== "start") this.player.timeline.seek(0);
    if (grid) this.player.setPreview(runFromStart(grid, start), this);
  }

  report() {
    if (this.#start.length) this.player.send({ start: this.#start });
  }

  release() {
    this.report();
    this.#letGo();
  }

  /** The browser took the finger for scrolling. */
  cancel() {
    if (this.#start.length) this.player.setPreview(null, this);
    this.#letGo();
  }

  #letGo() {
    clearTimeout(this.#timer);
    if (this.#resume && !this.player.timeline.playing) this.player.timeline.toggle();
    [this.#startFor, this.#keyed, this.#start, this.#resume] = [null, null, [], false];
  }

  /** A key is a short drag. @param {Handle} handle @param {KeyboardEvent} event */
  #press(handle, event) {
    const [arrow, box] = [ARROWS[event.key], this.panel.projection?.flat?.box];
    const from = this.#keyed ?? this.#placeOf(handle);
    if (!arrow || !box || !from || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!this.#keyed) this.grab(handle, from);
    // The line moves only up and down. As on a slider, right means up.
    const way = handle.kind === "start" ? arrow : [0, arrow[1] - arrow[0]];
    const share = event.shiftKey ? 0.01 : 0.04;
    this.#keyed = from.map((value, axis) => {
      const moved = value + way[axis] * share * box[axis + 2];
      return Math.max(box[axis], Math.min(box[axis] + box[axis + 2], moved));
    });
    this.move(this.#keyed);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.release(), KEY_REST_MS);
  }

  /** Put each handle in its place. @param {Handle | null} active The one under the pointer. */
  draw(active) {
    const line = this.#line;
    for (const handle of this.all) {
      const [{ node }, at] = [handle, this.#placeOf(handle, line)];
      if (node.hidden !== !at) node.hidden = !at;
      if (at) node.style.transform = `translate(${at[0]}px, ${at[1]}px)`;
      node.classList.toggle("de-active", handle === active);
    }
    this.panel.area.classList.toggle("de-grabbable", !!active && active.kind !== "start");
  }
}

/** How far along a segment its nearest point lies, 0…1. @param {number[][]} ends @param {number[]} at */
function shareAlong([from, to], [x, y]) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  return Math.max(0, Math.min(1, ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy)));
}
