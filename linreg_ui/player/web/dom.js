// Small helpers for the player's own markup.

/** @type {Record<string, string>} */
const ICONS = {
  first: "M6 5v14M19 5l-9 7 9 7z",
  back: "M15 5l-7 7 7 7",
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M5 5l9 7-9 7z",
  enlarge: "M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6",
  shrink: "M20 10h-6V4M14 10l6-6M4 14h6v6M10 14l-6 6",
  present: "M3 5h18v11H3zM12 16v4M8 20h8",
  close: "M6 6l12 12M18 6L6 18",
  help: "M8.5 9a3.5 3.5 0 1 1 5 3.2c-1 .5-1.5 1.2-1.5 2.3M12 19v.01",
  in: "M12 5v14M5 12h14",
  out: "M5 12h14",
  left: "M9 14L4 9l5-5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  right: "M15 14l5-5-5-5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  all: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  field: "M3 3l7 7M10 5v5H5M21 21l-7-7M14 19v-5h5",
  equal: "M5 9h14M5 15h14",
  reset: "M4 11l8-7 8 7M6 10v10h12V10",
};

/** @template {keyof HTMLElementTagNameMap} K @param {K} tag @param {string} className
 * @param {Element?} parent @param {object} [properties] */
export function element(tag, className, parent, properties) {
  const made = document.createElement(tag);
  Object.assign(made, { className }, properties);
  parent?.append(made);
  return made;
}

/** @param {HTMLElement} button @param {string} icon @param {string} label */
export function dress(button, icon, label) {
  if (button.title === label) return;
  button.title = button.ariaLabel = label;
  button.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[icon]}"/></svg>`;
}

/** @param {Element} parent @param {string} icon @param {string} label @param {() => void} onclick */
export function iconButton(parent, icon, label, onclick, kind = "") {
  const button = element("button", `de-icon ${kind}`, parent, { onclick });
  dress(button, icon, label);
  return button;
}

/** @type {WeakMap<Element, string>} */
const filled = new WeakMap();

/** Set markup that Python built and escaped, unless it is there already.
 * @param {Element} target @param {string} html */
export function fill(target, html) {
  if (filled.get(target) === html) return;
  const focused = target.contains(document.activeElement);
  filled.set(target, html);
  target.innerHTML = html;
  // The pressed button is gone; the keyboard carries on from the one that took its place.
  if (focused) /** @type {HTMLElement?} */ (target.querySelector(".de-main"))?.focus();
}

/** @param {Element} target @param {string} text */
export function write(target, text) {
  if (target.textContent === text) return;
  // Keeping the node spares the browser a new look at all the styles around it.
  if (text && target.childNodes.length === 1 && target.firstChild instanceof Text)
    target.firstChild.data = text;
  else target.textContent = text;
}
