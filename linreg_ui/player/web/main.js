// Connects the player to Streamlit. Streamlit calls `render` again whenever the data changes.

import { ladders } from "./alpha.js";
import { acceptCommas } from "./commas.js";
import { Player } from "./player.js";
import { remote } from "./remote.js";
import { unpack } from "./unpack.js";

acceptCommas();

/** @type {Player | null} A page has one player. */
let player = null;

/** @param {{data: any, parentElement: HTMLElement, setTriggerValue: (name: string, value: unknown) => void}} component */
export function render({ data, parentElement, setTriggerValue }) {
  /** @type {Send} */
  const send = (gesture) => setTriggerValue("gesture", gesture);
  if (!data) return;
  if (data.ask) return remote(parentElement, player, data, send);
  const message = unpack(data);
  if (message.kind === "ladder") return void (ladders.latest = message);
  if (player?.root.parentElement !== parentElement) {
    player?.destroy();
    player = new Player(parentElement);
  }
  player.send = send;
  player.show(message);
}

/** @param {HTMLElement} parentElement */
export function unmount(parentElement) {
  if (player?.root.parentElement !== parentElement) return;
  player.destroy();
  player = null;
}
