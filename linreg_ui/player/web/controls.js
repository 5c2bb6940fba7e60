// The bar under the panels: transport, scrubber, sliders, speed, presenter mode and help.

import { dress, element, iconButton, write } from "./dom.js";
import { KEY_HELP } from "./keys.js";
import { SettingSlider } from "./slider.js";
import { epochText } from "./text.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const SCRUB_STEPS = 2000;

export class Controls {
  /** @type {SettingSlider[]} */
  sliders = [];

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    const { timeline } = (this.player = player);
    const root = element("div", "de-controls", player.root);
    const transport = element("div", "", root);
    iconButton(transport, "first", "First epoch", () => timeline.seek(0));
    iconButton(transport, "back", "Step back", () => timeline.step(-1));
    this.play = iconButton(transport, "play", "Play", () => timeline.toggle(), "de-play");
    iconButton(transport, "forward", "Step forward", () => timeline.step(1));
    iconButton(transport, "last", "Last epoch", () => timeline.seek(Infinity));

    const time = element("div", "de-time", root);
    const range = { type: "range", max: String(SCRUB_STEPS), ariaLabel: "Epoch" };
    const scrub = (this.scrub = element("input", "de-scrub", time, range));
    scrub.oninput = () => timeline.seek(timeline.epochAt(scrub.valueAsNumber / SCRUB_STEPS));
    this.epoch = element("span", "de-epoch", time);
    this.settings = element("div", "de-settings", root);

    const extras = element("div", "", root);
    const speed = element("select", "de-speed", extras, { title: "Speed", ariaLabel: "Speed" });
    this.speed = speed;
    speed.append(...SPEEDS.map((times) => new Option(`${times}×`, `${times}`, false, times === 1)));
    speed.onchange = () => (timeline.speed = +speed.value);
    this.present = iconButton(extras, "present", "Present", () => player.present());
    iconButton(extras, "help", "Keys", () => this.help.showModal());
    this.help = element("dialog", "de-help", player.root, { ariaLabel: "Keys" });
    this.help.innerHTML = `${KEY_HELP}<button class="de-button">Close</button>`;
    this.help.onclick = () => this.help.close();
  }

  /** @param {Slider[]} specs */
  show(specs) {
    const before = this.sliders;
    this.sliders = specs.map((spec) => {
      const slider =
        before.find((old) => old.spec.setting === spec.setting) ??
        new SettingSlider(this.settings, spec, this.player);
      slider.show(spec);
      return slider;
    });
    for (const old of before) if (!this.sliders.includes(old)) old.root.remove();
  }

  draw() {
    const { playing, shown, last, progress } = this.player.timeline;
    dress(this.play, playing ? "pause" : "play", playing ? "Pause" : "Play");
    if (this.player.presenting) dress(this.present, "close", "Stop presenting");
    else dress(this.present, "present", "Present");
    this.scrub.valueAsNumber = progress * SCRUB_STEPS;
    write(this.epoch, `epoch ${epochText(shown)} / ${epochText(last)}`);
    if (!playing) this.scrub.ariaValueText = this.epoch.textContent;
  }
}
