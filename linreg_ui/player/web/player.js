// The player shows a scene that Python computed. It draws and reports gestures, and knows no
// gradient, loss or optimizer.

import { gridOf, ladderOf } from "./ahead.js";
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
  timeline = new Timeline((near) => this.send({ choose: { near } }));
  /** @type {Panel[]} */
  panels = [];
  presenting = false;
  /** @type {Preview | null} */
  #preview = null;
  /** @type {{held: boolean} | null} What the preview follows. */
  #control = null;
  /** The number of the last gesture that was sent. */
  #asked = 0;
  /** @type {string | null} */
  #enlarged = null;
  /** What the last frame showed. */
  #drawn = "";
  /** Frames since the scene arrived. */
  #frames = 0;
  #life = new AbortController();

  /** @param {Element} parent @param {Send} send */
  constructor(parent, send) {
    /** @type {Send} */
    this.send = (gesture) => void (this.#asked = send(gesture) ?? 0);
    const about = { role: "group", ariaLabel: "Gradient descent player" };
    this.root = element("div", "de-player", parent, about);
    this.root.dataset.testid = "player";
    this.card = element("div", "de-card", this.root);
    this.header = element("div", "de-header", this.root);
    this.grid = element("div", "de-grid", this.root);
    this.controls = new Controls(this);
    this.summary = element("p", "de-summary", this.root, { role: "status" });
    this.look = lookOf(this.root);

    this.root.onclick = ({ target }) => {
      const button = target instanceof Element && target.closest("[data-send]");
      if (button) send(JSON.parse(button.getAttribute("data-send") ?? ""));
    };
    const { signal } = this.#life;
    listenToKeys(this, signal);
    const leave = () => document.fullscreenElement || this.present(false);
    addEventListener("fullscreenchange", leave, { signal });
    requestAnimationFrame((now) => this.#tick(now, now));
  }

  /** @param {Scene} scene */
  show(scene) {
    const { cue } = scene;
    const newCue = cue.id !== this.scene?.cue.id || cue.page !== this.scene.cue.page;
    this.scene = scene;
    this.#frames = 0;
    fill(this.card, scene.card);
    fill(this.header, scene.header);
    this.grid.style.gridTemplateAreas = scene.areas.map((row) => `"${row}"`).join(" ");
    this.grid.style.gridTemplateRows = scene.rows;
    this.#showPanels(scene.panels);
    this.controls.show(scene.sliders);
    if (newCue) {
      this.timeline.follow(scene.tracks);
      this.timeline.seek(cue.epoch);
      if (cue.play && !matchMedia("(prefers-reduced-motion: reduce)").matches)
        this.timeline.toggle();
      if (cue.present) this.present(true);
      this.controls.speed.value = String((this.timeline.speed = cue.speed ?? this.timeline.speed));
      for (const panel of cue.views ? this.panels : []) {
        panel.choice = cue.views?.[panel.spec.id] ?? 0;
        panel.backdrop.field = !!cue.fields?.includes(panel.spec.id);
        panel.show(panel.spec);
      }
    }
    this.enlarge((newCue && cue.panel) || this.#enlarged);
    // A scene from before the end of a drag must not pull the picture back.
    const early = !newCue && (this.#control?.held || scene.heard < this.#asked);
    this.setPreview(early ? this.#preview : null, early ? this.#control : null);
    this.timeline.receive(scene, newCue && !cue.play ? cue.epoch : null);
    this.draw();
  }

  /** @param {PanelSpec[]} specs */
  #showPanels(specs) {
    for (const panel of this.panels)
      if (!specs.some(({ id }) => id === panel.spec.id)) panel.destroy();
    this.panels = specs.map((spec, index) => {
      const panel =
        this.panels.find((old) => old.spec.id === spec.id) ??
        new Panel(spec, this, () => this.enlarge(this.#enlarged ? null : spec.id));
      const there = this.grid.children[index];
      if (there !== panel.root) this.grid.insertBefore(panel.root, there);
      panel.show(spec);
      panel.pointer.answered(spec);
      return panel;
    });
  }

  /** From the next frame, show a run that was sent ahead in place of the scene's, or stop doing so.
   * @param {Preview | null} preview @param {{held: boolean} | null} control */
  setPreview(preview, control) {
    [this.#preview, this.#control] = [preview, control];
    // Such a run differs from the scene's in one setting only.
    for (const slider of this.controls.sliders)
      if (slider !== control && !slider.held) slider.rest();
    this.timeline.follow(this.#tracks);
    this.root.classList.toggle("de-previewing", !!preview);
    const verdict = this.header.querySelector(".de-preview");
    if (verdict) fill(verdict, preview?.verdict ?? "");
    this.#drawn = "";
  }

  /** Show one panel alone, or all if none has this id. @param {string | null} id */
  enlarge(id) {
    this.#enlarged = this.panels.some((panel) => panel.spec.id === id) ? id : null;
    this.root.classList.toggle("de-single", !!this.#enlarged);
    for (const panel of this.panels) panel.arrange(this.#enlarged);
  }

  /** The style sheet fills the window; real full screen comes on top where it is allowed. */
  present(on = !this.presenting) {
    if (on === this.presenting) return;
    this.presenting = on;
    this.root.classList.toggle("de-presenting", on);
    document.body.classList.toggle("de-on-stage", on);
    if (on) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  /** Take the rest of the window's height, and follow the theme. Each frame does so, because no
   * event tells of a notice that appears above the player, or of a new theme. */
  #fit() {
    const below = document.getElementsByClassName("st-key-below");
    this.root.classList.toggle("de-above-more", below.length > 0);
    let top = this.root.getBoundingClientRect().top;
    for (let up = this.root.parentElement; up; up = up.parentElement) top += up.scrollTop;
    this.root.style.setProperty("--top", `${Math.round(top)}px`);
    this.look = lookOf(this.root, this.look);
    for (const panel of this.panels) panel.size = [panel.body.clientWidth, panel.body.clientHeight];
  }

  /** @param {number} now @param {number} then */
  #tick(now, then) {
    if (this.#life.signal.aborted) return;
    requestAnimationFrame((next) => this.#tick(next, now));
    // A stall slows the run down; it does not skip part of it.
    if (this.timeline.playing) this.timeline.advance(Math.min(0.1, (now - then) / 1000));
    this.#frames++;
    this.draw();
  }

  get #tracks() {
    return this.#preview ? [this.#preview.track] : (this.scene?.tracks ?? []);
  }

  get moments() {
    return this.#tracks.map((track) => this.timeline.moment(track));
  }

  /** Draw whatever has changed since the last frame. */
  draw() {
    if (!this.scene) return;
    // Empty slots take less room, and the charts would be drawn for a size that does not last.
    if (!this.#frames) fillSlots(this.root.querySelectorAll("[data-channel]"), this.moments);
    this.#fit();
    const { scene, panels, moments, look } = this;
    const { epoch, shown, playing } = this.timeline;
    // A 3D figure is slow to build, so the flat panels reach the screen first.
    for (const panel of panels)
      if (panel.root.dataset.kind === "flat" || this.#frames > 1) panel.refresh(look);
    const ready = !panels.some((panel) => panel.waiting);
    const ladder = scene.sliders.length > 0 && scene.sliders.every(ladderOf);
    const starts = !!gridOf(scene.handles);
    const state = [epoch, playing, ready, ladder, starts, this.presenting].join();
    const moved = state !== this.#drawn;
    this.#drawn = state;
    for (const panel of panels)
      if (moved || panel.dirty) panel.draw(moments, look, !!this.#preview);
    if (!moved) return;

    fillSlots(this.root.querySelectorAll("[data-channel]"), moments);
    this.controls.draw();
    const settings = Object.fromEntries(scene.sliders.map((one) => [one.setting, one.value]));
    const { alpha, momentum = "", status } = { ...scene, ...settings, ...this.#preview };
    const { track, index } = moments[0];
    const [m, b, loss] = ["m", "b", "loss"].map((channel) => track[channel]?.[index] ?? "");
    const facts = { epoch: shown, alpha: alpha ?? "", momentum, m, b, loss, status, playing };
    Object.assign(this.root.dataset, facts, { ready, ladder, starts });
    write(this.summary, playing ? "Playing." : `Paused at ${this.caption.join(". ")}`);
  }

  /** The cue that brings this view back. @returns {Partial<Cue>} */
  get playhead() {
    const { epoch, playing: play, speed } = this.timeline;
    const views = Object.fromEntries(this.panels.map(({ spec, choice }) => [spec.id, choice]));
    const fields = this.panels.filter(({ backdrop }) => backdrop.field).map(({ spec }) => spec.id);
    const look = { present: this.presenting, panel: this.#enlarged, speed, views, fields };
    return { ...this.scene?.cue, epoch, play, ...look };
  }

  /** The frame in words: the epoch, then each line of the header. */
  get caption() {
    const lines = [this.controls.epoch, ...this.header.querySelectorAll("[data-caption]")];
    return lines.map((line) => line.textContent.replace(/\s+/g, " ").trim());
  }

  destroy() {
    this.#life.abort();
    document.body.classList.remove("de-on-stage");
    for (const panel of this.panels) panel.destroy();
    this.root.remove();
  }
}
