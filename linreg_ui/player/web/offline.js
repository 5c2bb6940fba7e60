// Starts the player in an exported page, from the data that the page carries.

import { receive } from "./ahead.js";
import { Player } from "./player.js";
import { unpack } from "./unpack.js";

for (const { textContent } of document.querySelectorAll("script[data-packet]")) {
  const message = unpack(Uint8Array.from(atob(textContent), (byte) => byte.charCodeAt(0)));
  if ("channels" in message) {
    receive(message);
    continue;
  }
  // There is no Python here to answer a gesture, so only those with runs sent ahead are left.
  for (const panel of message.panels) {
    const gesture = panel.gesture === "points" ? "line" : panel.gesture;
    const followed = message.handles && ["start", "line"].includes(gesture);
    panel.gesture = followed || gesture === "hover" ? gesture : "";
  }
  new Player(document.body, () => {}).show({ ...message, paging: false, near: null });
}
