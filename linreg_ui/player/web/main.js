// Connects the player to Streamlit. Streamlit calls `render` again whenever the data changes.

import { receive } from "./ahead.js";
import { Player } from "./player.js";
import { remote } from "./remote.js";
import { hosted, keep, last, recall, send } from "./tab.js";
import { unpack } from "./unpack.js";

/** @type {Player | null} A page has one player. */
let player = null;

/** @param {Cue} cue */
const nameOf = ({ page, id }) => `playhead ${page} ${id}`;

/** So that a picture comes back as it was left. */
function keepPlayhead() {
  if (player?.scene) keep(nameOf(player.scene.cue), JSON.stringify(player.playhead));
}
addEventListener("pagehide", keepPlayhead);

// The host has badges over the bottom corner, and keys reach a frame only once it has the focus.
if (hosted) {
  document.documentElement.classList.add("de-hosted");
  focus();
}

/** @param {Component} component */
export function render({ data, parentElement, setTriggerValue }) {
  if (data.kind)
    return remote(parentElement, player, data, (message) => setTriggerValue("message", message));
  const scene = unpack(data);
  if ("channels" in scene) return receive(scene);
  const before = player?.root.parentElement === parentElement ? player.scene?.cue : undefined;
  if (!before || nameOf(before) !== nameOf(scene.cue)) {
    keepPlayhead();
    // Picking other data or another lesson plays it afresh.
    const returns = before?.page !== scene.cue.page || last !== "action";
    scene.cue = JSON.parse((returns && recall(nameOf(scene.cue))) || "null") ?? scene.cue;
  }
  if (!before || !player) {
    player?.destroy();
    player = new Player(parentElement, send);
  }
  player.show(scene);
}

/** @param {HTMLElement} parentElement */
export function unmount(parentElement) {
  if (player?.root.parentElement !== parentElement) return;
  keepPlayhead();
  player.destroy();
  player = null;
}
