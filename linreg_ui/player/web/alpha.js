// The α slider. A drag shows runs from a ladder that Python computed beforehand, and the release
// asks Python for the exact run.

import { element, write } from "./dom.js";
import { number } from "./text.js";

/** @type {{latest: Ladder | null}} It arrives on its own, after the scene that it belongs to. */
export const ladders = { latest: null };

const MEANINGS = { best: "arrives first from this start", limit: "and above diverges" };

export class AlphaSlider {
  /** @type {Slider | null} */
  #slider = null;
  #alpha = 0;
  held = false;

  /** @param {Element} parent @param {(preview: Preview | null) => void} preview @param {Send} send */
  constructor(parent, preview, send) {
    this.root = element("div", "de-alpha", parent);
    this.label = element("span", "de-alpha-value", this.root);
    const rail = element("div", "de-rail", this.root);
    this.best = element("span", "de-best", rail, { textContent: "fastest" });
    this.limit = element("span", "de-limit", rail, { textContent: "limit" });
    this.input = element("input", "", rail, { type: "range", ariaLabel: "Alpha slider" });
    this.input.oninput = () => {
      this.#name(this.#chosen);
      preview(this.#rung(this.input.valueAsNumber));
    };
    this.input.onchange = () =>
      this.#chosen === this.#alpha ? preview(null) : send({ choose: { alpha: this.#chosen } });
    this.input.onpointerdown = () => (this.held = true);
    this.input.onpointerup = this.input.onpointercancel = () => (this.held = false);
  }

  get #chosen() {
    return this.#slider?.alphas[this.input.valueAsNumber] ?? this.#alpha;
  }

  /** With it, a drag is followed without asking Python. */
  get ladder() {
    return ladders.latest?.id === this.#slider?.ladder ? ladders.latest : null;
  }

  /** @param {number} index @returns {Preview | null} */
  #rung(index) {
    if (!this.ladder) return null;
    const { channels, ends, statuses, verdicts } = this.ladder;
    const [track, status] = [{ ...channels }, statuses[index]];
    for (const name in track) track[name] = track[name].subarray(ends[index - 1] ?? 0, ends[index]);
    return { alpha: this.#chosen, track, status, verdict: verdicts[status] };
  }

  /** @param {number} alpha */
  #name(alpha) {
    this.input.ariaValueText = number(alpha);
    write(this.label, `α ${number(alpha)}`);
  }

  /** @param {Scene} scene */
  show({ slider, alpha }) {
    this.root.hidden = !slider;
    this.#slider = slider;
    if (!slider || alpha === null) return;
    this.#alpha = alpha;
    const [{ alphas }, last] = [slider, slider.alphas.length - 1];
    for (const mark of /** @type {const} */ (["best", "limit"])) {
      const value = slider[mark];
      this[mark].hidden = value === null;
      if (value === null) continue;
      const share = Math.log(value / alphas[0]) / Math.log(alphas[last] / alphas[0]);
      this[mark].style.setProperty("--at", String(share));
      this[mark].title = `α = ${number(value)} ${MEANINGS[mark]}`;
    }
    if (this.held) return;
    const gaps = alphas.map((rung) => Math.abs(Math.log(rung / alpha)));
    Object.assign(this.input, { max: last, value: gaps.indexOf(Math.min(...gaps)) });
    this.#name(alpha);
  }
}
