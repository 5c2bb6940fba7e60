// The Share and Export dialogs reach the player through this: only it knows the frame on screen.

import { clipFrames, picture } from "./capture.js";
import { element } from "./dom.js";

/** @param {string} address @param {string} name */
function save(address, name) {
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
}

/**
 * @param {HTMLElement} parent
 * @param {import("./player.js").Player | null} player
 * @param {{ask: "epoch" | "pictures", clip?: string, answer?: number}} data
 * @param {Send} send
 */
export function remote(parent, player, { ask, clip, answer }, send) {
  if (!parent.querySelector(".de-remote")) {
    const row = element("div", "de-remote", parent);
    player?.timeline.seek(player.timeline.epoch);
    if (ask === "epoch") return send({ epoch: player?.timeline.shown ?? 0 });
    if (!player) return;
    const [png, gif] = [element("button", "de-button", row), element("button", "de-button", row)];
    png.textContent = "This frame (PNG)";
    png.onclick = async () => save(await picture(player), "descent.png");
    gif.onclick = async () => {
      gif.disabled = true;
      const frames = await clipFrames(
        player,
        (share) => (gif.textContent = `Recording… ${Math.round(100 * share)}%`),
      );
      gif.textContent = "Putting the clip together…";
      send({ frames });
    };
  }
  const gif = parent.querySelector("button + button");
  if (!(gif instanceof HTMLButtonElement) || gif.dataset.answer === String(answer)) return;
  if (gif.disabled && clip) save(`data:image/gif;base64,${clip}`, "descent.gif");
  Object.assign(gif, { disabled: false, textContent: "Clip for slides (GIF)" }).dataset.answer =
    String(answer);
}
