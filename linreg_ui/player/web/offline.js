// Starts the player in an exported page, from the data that the page carries.

import { ladders } from "./alpha.js";
import { Player } from "./player.js";
import { unpack } from "./unpack.js";

for (const { textContent } of document.querySelectorAll("script[data-packet]")) {
  const message = unpack(Uint8Array.from(atob(textContent), (byte) => byte.charCodeAt(0)));
  if ("channels" in message) {
    ladders.latest = message;
    continue;
  }
  // There is no Python here to answer a gesture.
  for (const panel of message.panels) if (panel.gesture !== "hover") panel.gesture = "";
  new Player(document.body, () => {}).show({ ...message, paging: false, near: null });
}
