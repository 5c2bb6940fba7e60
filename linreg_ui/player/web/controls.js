// The bar under the panels: transport, scrubber, α slider, speed, presenter mode and help.

import { AlphaSlider } from "./alpha.js";
import { dress, element, iconButton, write } from "./dom.js";
import { KEY_HELP } from "./keys.js";
import { epochText } from "./text.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const SCRUB_STEPS = 2000;

export class Controls {
  /** @param {import("./player.js").Player} player */
  constructor(player) {
    const { timeline } = player;
    this.player = player;
    this.root = element("div", "de-controls", player.root);
    const transport = element("div", "de-transport", this.root);
    iconButton(transport, "first", "First epoch", () => timeline.seek(0));
    iconButton(transport, "back", "Step back", () => timeline.step(-1));
    this.play = iconButton(transport, "play", "Play", () => timeline.toggle());
    this.play.classList.add("de-play");
    iconButton(transport, "forward", "Step forward", () => timeline.step(1));
    iconButton(transport, "last", "Last epoch", () => timeline.seek(Infinity));

    const time = element("div", "de-time", this.root);
    const scrub = (this.scrub = element("input", "de-scrub", time));
    Object.assign(scrub, { type: "range", max: SCRUB_STEPS, ariaLabel: "Epoch" });
    scrub.oninput = () => timeline.seek(timeline.epochAt(scrub.valueAsNumber / SCRUB_STEPS));
    this.epoch = element("span", "de-epoch", time);

    this.alpha = new AlphaSlider(this.root, (preview) => player.setPreview(preview), player.send);

    const extras = element("div", "de-extras", this.root);
    const speed = element("select", "", extras);
    speed.ariaLabel = speed.title = "Speed";
    for (const factor of SPEEDS)
      speed.add(new Option(`${factor}×`, String(factor), false, factor === 1));
    speed.onchange = () => (timeline.speed = +speed.value);
    this.present = iconButton(extras, "present", "Present", () =>
      player.present(!player.presenting),
    );
    iconButton(extras, "help", "Keys", () => this.toggleHelp());

    this.help = element("dialog", "de-help", player.root);
    this.help.ariaLabel = "Keys";
    const rows = KEY_HELP.map(
      ([keys, effect]) => `<tr><th><kbd>${keys}</kbd></th><td>${effect}</td></tr>`,
    );
    this.help.innerHTML = `<table>${rows.join("")}</table><button class="de-button">Close</button>`;
    this.help.onclick = () => this.help.close();
  }

  toggleHelp() {
    if (this.help.open) this.help.close();
    else this.help.showModal();
  }

  draw() {
    const { timeline, presenting } = this.player;
    const { playing, shown, last } = timeline;
    dress(this.play, playing ? "pause" : "play", playing ? "Pause" : "Play");
    dress(
      this.present,
      presenting ? "close" : "present",
      presenting ? "Stop presenting" : "Present",
    );
    this.scrub.value = String(Math.round(timeline.progress * SCRUB_STEPS));
    write(this.epoch, `epoch ${epochText(shown)} / ${epochText(last)}`);
    if (!playing) this.scrub.ariaValueText = this.epoch.textContent;
  }
}
