// The α slider. A drag shows runs from a ladder that Python computed beforehand, and the release
// asks Python for the exact run.

import { element, write } from "./dom.js";
import { number } from "./text.js";

/** @typedef {{alpha: number, track: Track, status: string, verdict: string}} Preview */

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
    this.rail = element("div", "de-rail", this.root);
    this.best = element("span", "de-best", this.rail);
    this.limit = element("span", "de-limit", this.rail);
    this.best.textContent = "fastest";
    this.limit.textContent = "limit";
    const input = (this.input = element("input", "", this.rail));
    input.type = "range";
    input.ariaLabel = "Alpha slider";

    input.oninput = () => {
      this.#name(this.#chosen);
      preview(this.#rung(input.valueAsNumber));
    };
    input.onchange = () =>
      this.#chosen === this.#alpha ? preview(null) : send({ choose: { alpha: this.#chosen } });
    input.onpointerdown = () => (this.held = true);
    input.onpointerup = input.onpointercancel = () => (this.held = false);
  }

  get #chosen() {
    return this.#slider?.alphas[this.input.valueAsNumber] ?? this.#alpha;
  }

  /** Can a drag be followed without asking Python? */
  get ready() {
    return !!this.#slider && ladders.latest?.id === this.#slider.ladder;
  }

  /** @param {number} index @returns {Preview | null} */
  #rung(index) {
    if (!this.ready || !ladders.latest) return null;
    const { channels, ends, statuses, verdicts } = ladders.latest;
    const track = Object.fromEntries(
      Object.entries(channels).map(([name, all]) => [
        name,
        all.subarray(ends[index - 1] ?? 0, ends[index]),
      ]),
    );
    return {
      alpha: this.#chosen,
      track,
      status: statuses[index],
      verdict: verdicts[statuses[index]],
    };
  }

  /** @param {number} alpha */
  #name(alpha) {
    write(this.label, `α ${number(alpha)}`);
    this.input.ariaValueText = number(alpha);
  }

  /** @param {Scene} scene */
  show({ slider, alpha }) {
    this.root.hidden = !slider;
    this.#slider = slider;
    if (!slider || alpha === null) return;
    this.#alpha = alpha;
    const { alphas } = slider;
    const last = alphas.length - 1;
    /** @param {number} value */
    const share = (value) => Math.log(value / alphas[0]) / Math.log(alphas[last] / alphas[0]);
    for (const mark of /** @type {const} */ (["best", "limit"])) {
      const value = slider[mark];
      this[mark].hidden = value === null;
      if (value === null) continue;
      this[mark].style.setProperty("--at", String(share(value)));
      this[mark].title = `α = ${number(value)} ${MEANINGS[mark]}`;
    }
    if (this.held) return;
    const gaps = Array.from(alphas, (rung) => Math.abs(Math.log(rung / alpha)));
    this.input.max = String(last);
    this.input.value = String(gaps.indexOf(Math.min(...gaps)));
    this.#name(alpha);
  }
}
