// Pictures of the player: the current frame, or the frames of a clip.

import { element } from "./dom.js";

/** @typedef {import("./player.js").Player} Player */

const PICTURE_SCALE = 2;
const CLIP_FRAMES = 60;
const CLIP_WIDTH = 1100;

/** Prepare the charts once, and return a function that paints the frame on screen.
 * @param {Player} player @param {(width: number) => number} scaleFor */
async function painter(player, scaleFor) {
  const { look } = player;
  const grid = player.grid.getBoundingClientRect();
  const [margin, line] = [look.size, 1.6 * look.size];
  const top = 1.5 * margin + line * Math.max(1, player.caption.length - 1);
  const [width, height] = [grid.width + 2 * margin, grid.height + top + margin];
  const scale = scaleFor(width);
  const panels = player.panels.filter((panel) => !panel.root.hidden);
  /** @type {HTMLImageElement[]} */
  const stills = [];
  for (const [i, { chart, view, size }] of panels.entries()) {
    if (!view) continue;
    const src = await Plotly.toImage(chart.plot, { width: size[0], height: size[1], scale });
    await (stills[i] = element("img", "", null, { src })).decode();
  }
  const canvas = element("canvas", "", null, { width: width * scale, height: height * scale });
  const [dx, dy] = [margin - grid.left, top - grid.top];
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(scale, scale);

  /** Paint an element's text where the browser laid it out.
   * @param {Element} parent */
  function paintText(parent) {
    const within = parent.getBoundingClientRect();
    const walker = document.createTreeWalker(parent, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const style = getComputedStyle(node.parentElement ?? parent);
      context.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
      context.fillStyle = style.color;
      for (const word of (node.textContent ?? "").matchAll(/\S+/g)) {
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        const box = range.getBoundingClientRect();
        const middle = box.top + box.height / 2;
        if (!box.width || middle > within.bottom || box.right > within.right + 1) continue;
        context.fillText(word[0], box.left + dx, box.bottom + dy - box.height / 4);
      }
    }
  }

  return () => {
    context.fillStyle = look.color("paper");
    context.fillRect(0, 0, width, height);
    context.fillStyle = look.color("ink");
    const [epoch, first = "", ...rest] = player.caption;
    [`${epoch}     ${first}`, ...rest].forEach((text, row) => {
      context.font = `${row ? 400 : 600} ${(row ? 1 : 1.15) * look.size}px ${look.font}`;
      context.fillText(text, margin, margin + line * (row + 0.6), grid.width);
    });
    panels.forEach((panel, i) => {
      [panel.title, panel.legend, panel.outside, panel.html].forEach(paintText);
      panel.draw(player.moments, look, false, Math.max(scale, devicePixelRatio));
      panel.dirty = true;
      const box = panel.body.getBoundingClientRect();
      const layers = stills[i] ? [panel.backdrop.canvas, stills[i], panel.canvas] : [];
      for (const layer of layers.filter(({ hidden }) => !hidden))
        context.drawImage(layer, box.left + dx, box.top + dy, box.width, box.height);
    });
    return canvas.toDataURL("image/png");
  };
}

/** The frame on screen, as the data address of a PNG. @param {Player} player */
export const picture = async (player) => (await painter(player, () => PICTURE_SCALE))();

/** The whole run, paced as in play. @param {Player} player @param {(share: number) => void} progress */
export async function clipFrames(player, progress) {
  const { timeline } = player;
  const paint = await painter(player, (width) => Math.min(1, CLIP_WIDTH / width));
  const [before, frames] = [timeline.epoch, /** @type {string[]} */ ([])];
  for (let frame = 0; frame < CLIP_FRAMES; frame++) {
    timeline.seek(timeline.epochAt(frame / (CLIP_FRAMES - 1)));
    player.draw();
    frames.push(paint());
    progress(frame / CLIP_FRAMES);
    await new Promise((resume) => setTimeout(resume));
  }
  timeline.seek(before);
  return frames;
}
