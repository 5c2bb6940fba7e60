// The slider of one setting, such as α. A drag shows the runs of its ladder.

import { ladderOf, runAtRung } from "./ahead.js";
import { element, write } from "./dom.js";
import { number } from "./text.js";

export class SettingSlider {
  held = false;

  /** @param {Element} parent @param {Slider} spec @param {import("./player.js").Player} player */
  constructor(parent, spec, player) {
    this.spec = spec;
    this.root = element("div", `de-slider de-${spec.setting}`, parent);
    this.label = element("span", "de-slider-value", this.root);
    const rail = element("div", "de-rail", this.root);
    this.marks = element("div", "", rail);
    const input = element("input", "", rail, { type: "range", ariaLabel: spec.label });
    this.input = input;
    input.oninput = () => {
      const ladder = ladderOf(this.spec);
      const run = ladder && runAtRung(ladder, input.valueAsNumber);
      this.#name(this.#chosen);
      player.setPreview(run ? { ...run, [spec.setting]: this.#chosen } : null, this);
    };
    input.onchange = () => player.send({ choose: { [spec.setting]: this.#chosen } });
    input.onpointerdown = () => (this.held = true);
    input.onpointerup = input.onpointercancel = () => (this.held = false);
  }

  get #chosen() {
    return this.spec.rungs[this.input.valueAsNumber];
  }

  /** @param {number} value */
  #name(value) {
    this.input.ariaValueText = number(value);
    write(this.label, `${this.spec.symbol} ${number(value)}`);
  }

  /** @param {Slider} spec */
  show(spec) {
    const same = JSON.stringify(spec.marks) === JSON.stringify(this.spec.marks);
    this.spec = spec;
    if (same && this.marks.firstChild) return;
    this.marks.replaceChildren();
    for (const { kind, share, label, meaning } of spec.marks) {
      const mark = element("div", `de-${kind}`, this.marks);
      mark.style.setProperty("--at", String(share));
      element("span", "", mark, { textContent: label, title: meaning });
    }
  }

  /** Go to the scene's own value. */
  rest() {
    Object.assign(this.input, { max: this.spec.rungs.length - 1, value: this.spec.nearest });
    this.#name(this.spec.value);
  }
}
