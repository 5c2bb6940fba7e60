// The keys work anywhere on the page, except where the focused control needs them itself.

const KEYS = [
  ["Space", "Play or pause"],
  ["← →", "One epoch back or forward, or on the blackboard one batch"],
  ["Home End", "First or last epoch"],
  ["PageUp PageDown", "A clicker: back or forward, by epoch or by scene"],
  ["Tab, then ← ↑ → ↓", "Move the start, tilt or lift the line, or move a slider"],
  ["Shift + arrow", "Move the start or the line in finer steps"],
  ["1 … 6", "Show one panel alone"],
  ["0", "Show all panels"],
  ["P", "Presenter mode on or off"],
  ["Esc", "Leave presenter mode"],
  ["?", "This list"],
].map(([keys, effect]) => `<tr><th><kbd>${keys}</kbd></th><td>${effect}</td></tr>`);
export const KEY_HELP = `<table>${KEYS.join("")}</table>`;

const TYPING =
  "textarea, [contenteditable=true], [role=dialog], [role=listbox], [role=menu], [role=grid], " +
  "[data-testid=stDataFrame], input:not([type=range], [type=checkbox], [type=radio], [type=file])";
const PRESSABLE = "button, a, summary, select, input:not([type=range]), [role=button]";
const STEERABLE = "select, input:not(.de-scrub), [role=slider], [role=radio], [role=tab], .de-html";

/** @param {import("./player.js").Player} player @param {AbortSignal} signal */
export function listenToKeys(player, signal) {
  const [{ timeline }, { help }] = [player, player.controls];
  /** @param {1 | -1} direction */
  const page = (direction) =>
    player.scene?.paging ? player.send({ page: direction }) : timeline.step(direction, 1);
  /** @type {Record<string, () => void>} */
  const actions = {
    " ": () => timeline.toggle(),
    ArrowLeft: () => timeline.step(-1),
    ArrowRight: () => timeline.step(1),
    Home: () => timeline.seek(0),
    End: () => timeline.seek(Infinity),
    PageUp: () => page(-1),
    PageDown: () => page(1),
    p: () => player.present(),
    P: () => player.present(),
    "?": () => (help.open ? help.close() : help.showModal()),
  };
  for (let digit = 0; digit <= 6; digit++)
    actions[digit] = () => player.enlarge(player.scene?.panels[digit - 1]?.id ?? null);

  // A control that was only clicked keeps the focus, but does not need the keys.
  let tabbed = false;
  addEventListener("pointerdown", () => (tabbed = false), { signal, capture: true });
  addEventListener("keydown", press, { signal, capture: true });

  /** @param {KeyboardEvent} event */
  function press(event) {
    const { key, target } = event;
    tabbed ||= key === "Tab";
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    // A list that was just picked from has closed, and a field has no use for a clicker.
    const idle =
      (!tabbed && target.matches("[role=combobox][aria-expanded=false]")) ||
      (key.startsWith("Page") && target.matches("[type=text]:not([role])"));
    if ((target.closest(TYPING) && !idle) || (help.open && key !== "?")) return;
    if (key === "Escape") return player.presenting ? player.present(false) : player.enlarge(null);
    if (tabbed && key === " " && target.closest(PRESSABLE)) return;
    if (tabbed && /^(Arrow|Home|End)/.test(key) && target.closest(STEERABLE)) return;
    if (key.startsWith("Arrow") && target.matches(".de-handle")) return;
    if (!(key in actions)) return;
    event.preventDefault();
    event.stopPropagation();
    actions[key]();
  }
}
