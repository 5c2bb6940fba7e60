// The player shows a scene that Python computed. It draws and reports gestures, and knows no
// gradient, loss or optimizer.

import { Controls } from "./controls.js";
import { element, fill, write } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { lookOf } from "./look.js";
import { Panel } from "./panel.js";
import { fillSlots } from "./text.js";
import { Timeline } from "./timeline.js";

export class Player {
  /** @type {Scene | null} */
  scene = null;
  timeline = new Timeline();
  /** @type {Map<string, Panel>} */
  panels = new Map();
  presenting = false;
  /** @type {import("./alpha.js").Preview | null} */
  #preview = null;
  /** @type {string | null} */
  #enlarged = null;
  /** @type {HTMLElement[]} */
  #slots = [];
  /** What the last frame showed; null asks for a new one. @type {string | null} */
  #drawn = null;
  #request = 0;
  #then = 0;
  /** Frames since the scene arrived. */
  #frames = 0;
  #life = new AbortController();

  /** @param {Element} parent @param {Send} send */
  constructor(parent, send) {
    this.send = send;
    const { signal } = this.#life;
    this.root = element("div", "de-player", parent);
    this.root.dataset.testid = "player";
    this.root.role = "group";
    this.root.ariaLabel = "Gradient descent player";
    this.card = element("div", "de-card", this.root);
    this.header = element("div", "de-header", this.root);
    this.grid = element("div", "de-grid", this.root);
    this.controls = new Controls(this);
    this.summary = element("p", "de-summary", this.root);
    this.summary.role = "status";
    this.look = lookOf(this.root);

    this.root.onclick = ({ target }) => {
      const button = target instanceof Element && target.closest("[data-send]");
      if (button) this.send(JSON.parse(button.getAttribute("data-send") ?? ""));
    };
    listenToKeys(this, signal);
    addEventListener("resize", () => this.#fit(), { signal });
    document.addEventListener(
      "fullscreenchange",
      () => document.fullscreenElement || this.present(false),
      { signal },
    );
    this.#request = requestAnimationFrame((now) => this.#tick(now));
  }

  /** @param {Scene} scene */
  show(scene) {
    const newCue = scene.cue.id !== this.scene?.cue.id || scene.cue.page !== this.scene.cue.page;
    this.scene = scene;
    this.#frames = 0;
    if (!this.controls.alpha.held) this.#preview = null;
    fill(this.card, scene.card);
    this.grid.style.setProperty("--areas", scene.areas.map((row) => `"${row}"`).join(" "));
    this.grid.style.setProperty("--rows", scene.rows);
    this.#showPanels(scene.panels);
    this.controls.alpha.show(scene);
    this.setPreview(this.#preview, false);
    if (newCue) {
      this.timeline.seek(scene.cue.epoch);
      if (scene.cue.play && !matchMedia("(prefers-reduced-motion: reduce)").matches)
        this.timeline.toggle();
      if (scene.cue.present) this.present(true);
      if (scene.cue.panel) this.enlarge(scene.cue.panel);
    }
    this.#fit();
    this.draw();
  }

  /** @param {PanelSpec[]} specs */
  #showPanels(specs) {
    for (const [id, panel] of this.panels) {
      if (specs.some((spec) => spec.id === id)) continue;
      panel.destroy();
      this.panels.delete(id);
    }
    specs.forEach((spec, index) => {
      const panel =
        this.panels.get(spec.id) ??
        new Panel(spec, this.send, (id) => this.enlarge(this.#enlarged ? null : id));
      this.panels.set(spec.id, panel);
      if (this.grid.children[index] !== panel.root)
        this.grid.insertBefore(panel.root, this.grid.children[index]);
      panel.show(spec);
    });
    this.enlarge(this.panels.has(this.#enlarged ?? "") ? this.#enlarged : null);
  }

  /** Show a run from the α ladder in place of the scene's own, or stop doing so.
   * @param {import("./alpha.js").Preview | null} preview */
  setPreview(preview, draw = true) {
    if (!this.scene) return;
    this.#preview = preview;
    this.timeline.setStops(preview?.track.epoch ?? this.scene.stops);
    fill(this.header, this.scene.header);
    this.#slots = [
      .../** @type {NodeListOf<HTMLElement>} */ (this.root.querySelectorAll("[data-channel]")),
    ];
    this.root.classList.toggle("de-previewing", !!preview);
    const verdict = this.header.querySelector(".de-preview");
    if (verdict) fill(verdict, preview?.verdict ?? "");
    this.#drawn = null;
    if (draw) this.draw();
  }

  /** @param {string | null} id */
  enlarge(id) {
    this.#enlarged = id;
    this.root.classList.toggle("de-single", !!id);
    for (const panel of this.panels.values()) panel.arrange(id);
  }

  /** The style sheet fills the window; real full screen comes on top where it is allowed.
   * @param {boolean} on */
  present(on) {
    if (on === this.presenting) return;
    this.presenting = on;
    this.root.classList.toggle("de-presenting", on);
    if (on) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    this.#fit();
  }

  /** Take the rest of the window's height, and follow the theme. */
  #fit() {
    let top = this.root.getBoundingClientRect().top;
    for (let up = this.root.parentElement; up; up = up.parentElement) top += up.scrollTop;
    this.root.style.setProperty("--top", `${Math.round(top)}px`);
    this.look = lookOf(this.root);
    for (const panel of this.panels.values()) panel.measure();
  }

  /** @param {number} now */
  #tick(now) {
    this.#request = requestAnimationFrame((next) => this.#tick(next));
    // A stall slows the run down; it does not skip part of it.
    if (this.timeline.playing) this.timeline.advance(Math.min(0.1, (now - this.#then) / 1000));
    this.#then = now;
    // No event tells of a notice that appears above the player, or of a new theme.
    if (++this.#frames % 15 === 0) this.#fit();
    this.draw();
  }

  /** Draw whatever has changed since the last frame. */
  draw() {
    const { scene, timeline, look } = this;
    if (!scene) return;
    const panels = [...this.panels.values()];
    // A 3D figure is slow to build, so the flat panels reach the screen first.
    for (const panel of panels) if (!panel.solid || this.#frames > 1) panel.refresh(look);
    const ready = !panels.some((panel) => panel.waiting);
    const state = [
      timeline.epoch,
      timeline.playing,
      ready,
      this.controls.alpha.ready,
      this.presenting,
    ].join();
    const moved = state !== this.#drawn;
    this.#drawn = state;
    const moments = (this.#preview ? [this.#preview.track] : scene.tracks).map((track) =>
      timeline.moment(track),
    );
    for (const panel of panels)
      if (moved || panel.dirty) panel.draw(moments, look, !!this.#preview);
    if (!moved) return;

    fillSlots(this.#slots, moments);
    this.controls.draw();
    const { track, index } = moments[0];
    Object.assign(this.root.dataset, {
      epoch: timeline.shown,
      alpha: this.#preview?.alpha ?? scene.alpha ?? "",
      m: track.m?.[index] ?? "",
      b: track.b?.[index] ?? "",
      loss: track.loss?.[index] ?? "",
      status: this.#preview?.status ?? scene.status,
      playing: timeline.playing,
      ready,
      ladder: this.controls.alpha.ready,
    });
    write(this.summary, timeline.playing ? "Playing." : `Paused at ${this.caption.join(". ")}`);
  }

  /** The cue that brings this view back. @returns {Partial<Cue>} */
  get playhead() {
    const { epoch, playing: play } = this.timeline;
    return { ...this.scene?.cue, epoch, play, present: this.presenting, panel: this.#enlarged };
  }

  /** The frame in words: the epoch, then each line of the header. */
  get caption() {
    const lines = [...this.header.querySelectorAll("[data-caption]")].map(
      (line) => line.textContent,
    );
    return [this.controls.epoch.textContent, ...lines].map((line) =>
      (line ?? "").replace(/\s+/g, " ").trim(),
    );
  }

  destroy() {
    cancelAnimationFrame(this.#request);
    this.#life.abort();
    for (const panel of this.panels.values()) panel.destroy();
    this.root.remove();
  }
}
