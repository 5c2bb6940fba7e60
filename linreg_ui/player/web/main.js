// Connects the player to Streamlit. Streamlit calls `render` again whenever the data changes.

import { ladders } from "./alpha.js";
import { Player } from "./player.js";
import { remote } from "./remote.js";
import { keep, recall, send } from "./tab.js";
import { unpack } from "./unpack.js";

/** @type {Player | null} A page has one player. */
let player = null;

/** So that a page comes back as it was left. */
function keepPlayhead() {
  if (player?.scene) keep(`playhead ${player.scene.cue.page}`, JSON.stringify(player.playhead));
}
addEventListener("pagehide", keepPlayhead);

// Community Cloud puts the app in a frame of its own page, with badges over the bottom corner.
if (frameElement && parent === top) {
  document.documentElement.classList.add("de-hosted");
  focus();
}

/** @param {Component} component */
export function render({ data, parentElement, setTriggerValue }) {
  if (data.kind)
    return remote(parentElement, player, data, (message) => setTriggerValue("message", message));
  const scene = unpack(data);
  if (scene.kind === "ladder") return void (ladders.latest = scene);
  if (player?.root.parentElement !== parentElement || player.scene?.cue.page !== scene.cue.page)
    keepPlayhead();
  if (player?.root.parentElement !== parentElement) {
    player?.destroy();
    player = new Player(parentElement, send);
  }
  const name = `playhead ${scene.cue.page}`;
  const before = JSON.parse(recall(name) ?? "null");
  if (before?.id === scene.cue.id) {
    scene.cue = before;
    keep(name);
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
