// The Share and Export dialogs reach the player through this: only it knows the frame on screen.

import { clipFrames, picture } from "./capture.js";
import { element } from "./dom.js";

const CLIP = "Clip for slides (GIF)";
/** @type {HTMLButtonElement | undefined} */
let gif;

/** @param {string} href @param {string} download */
const save = (href, download) => element("a", "", null, { href, download }).click();

/** @param {HTMLElement} parent @param {import("./player.js").Player | null} player
 * @param {{kind: "epoch" | "pictures" | "clip", clip: string}} data @param {Send} send */
export function remote(parent, player, { kind, clip }, send) {
  if (!player || parent.querySelector(".de-remote")) return;
  if (kind === "clip") {
    if (gif?.disabled && clip) save(`data:image/gif;base64,${clip}`, "descent.gif");
    return Object.assign(gif ?? {}, { disabled: false, textContent: CLIP });
  }
  const row = element("div", "de-remote", parent);
  player.timeline.seek(player.timeline.epoch);
  if (kind === "epoch") return send({ epoch: player.timeline.shown });
  const png = element("button", "de-button", row, { textContent: "This frame (PNG)" });
  png.onclick = async () => save(await picture(player), "descent.png");
  const button = (gif = element("button", "de-button", row, { textContent: CLIP }));
  button.onclick = async () => {
    button.disabled = true;
    const frames = await clipFrames(
      player,
      (share) => (button.textContent = `Recording… ${Math.round(100 * share)}%`),
    );
    button.textContent = "Putting the clip together…";
    send({ frames });
  };
}
