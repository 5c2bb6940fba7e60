// Keeps this tab's state, and carries gestures to Python. controls/tab.py is the other side.

// Every page loads this module, and none need wait for that one.
import("./drop.js");

/** Community Cloud puts the app in a frame of its own page, whose address follows the app's. */
export const hosted = !!frameElement && parent === top;
/** @param {Window} view */
const loadOf = (view) =>
  /** @type {PerformanceNavigationTiming} */ (view.performance.getEntriesByType("navigation")[0]);
const load = loadOf(window);
// Any other page loads its frame from the same link each time, and may have several frames.
const embedded = self !== top && !hosted;
const PREFIX = `descent ${embedded ? load.name : ""}\n`;

/** @type {Record<string, string>} What this tab keeps, also where the browser lends no storage. */
const kept = {};
/** @type {[number, Gesture][]} The gestures that Python has not yet heard. */
let gestures = [];
let [count, restoring] = [0, false];
/** What the address is: a new link, a place in the history, or a frame's old link again. */
let opening = embedded ? "again" : loadOf(parent).type === "navigate" ? "link" : "history";
/** @type {"load" | "action" | "travel"} What the visitor did last. To travel is to go Back or Forward. */
export let last = "load";
/** The query that the last travel led to. A late answer can put an older one in the address. */
let arrivedAt = "";
/** @type {((message: object) => void) | undefined} */
let post;
/** @type {string[]} */
let pages = [];

/** Storage can be full or forbidden. The app then asks for what is missing. @param {() => void} act */
function attempt(act) {
  try {
    act();
  } catch {}
}

/** @param {string} name @param {string} [text] */
export function keep(name, text) {
  if (kept[name] === text) return;
  delete kept[name];
  attempt(() => sessionStorage.removeItem(PREFIX + name));
  if (text === undefined) return;
  kept[name] = text;
  attempt(() => sessionStorage.setItem(PREFIX + name, text));
}

/** @param {string} name */
export const recall = (name) => kept[name];

/** @type {Send} */
export function send(gesture) {
  gestures.push([++count, gesture]);
  post?.({ id: kept.id, gestures, opening, saved: restoring && kept });
  return count;
}

/** Offer Python all that the tab has kept. It takes it if it has lost its own. */
function restore() {
  restoring = !!kept.id;
  if (restoring) send({ travelled: last === "travel" && arrivedAt });
}

/** @param {TabMessage} data @param {(name: string, value: unknown) => void} setStateValue */
export function render(data, setStateValue) {
  if (data.kind === "post") {
    const isFirst = !post;
    post = (message) => setStateValue("message", message);
    return isFirst && restore();
  }
  if (data.id !== (kept.id ?? data.id)) return restoring || restore();
  keep("id", data.id);
  if (data.kind === "part") return keep(`part ${data.name}`, data.text);
  keep("settings", data.text);
  for (const name in kept)
    if (name.startsWith("part ") && !data.parts.includes(name.slice(5))) keep(name);
  gestures = gestures.filter(([number]) => number > data.heard);
  pages = data.pages;
  if (!restoring) opening = "history";
  // The last message travels with every rerun, so replace one that holds the files.
  else if (!gestures.length) {
    [restoring, opening] = [false, "history"];
    send({ travelled: last === "travel" && arrivedAt });
  }
}

attempt(() => {
  for (const [key, text] of Object.entries(sessionStorage))
    if (key.startsWith(PREFIX)) kept[key.slice(PREFIX.length)] = text;
});
// A link says itself where to play from.
if (opening === "link") for (const name in kept) if (name.startsWith("playhead")) keep(name);

// Streamlit adds an entry to the history for a page, another for its settings, and more for
// answers that arrive after Back. Here, one action of the visitor's makes one entry.
let [acted, waiting] = [false, 0];
for (const type of ["pointerdown", "keydown", "input", "drop"])
  addEventListener(type, () => ([acted, last] = [true, "action"]), true);
addEventListener("popstate", () => {
  [acted, last, arrivedAt] = [false, "travel", location.search];
  clearTimeout(waiting);
});
history.pushState = (state, title, url) => {
  const moved = new URL(url ?? "", location.href).pathname !== location.pathname;
  const method = acted || (moved && last !== "travel") ? "pushState" : "replaceState";
  const write = () => {
    acted = false;
    History.prototype[method].call(history, state, title, url);
  };
  clearTimeout(waiting);
  // A page's query can come just before its path, and must not land on the page before.
  if (moved) write();
  else waiting = setTimeout(write, 30);
};

// On a phone the pages are listed in the sidebar, which would stay open over the one picked.
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-testid=stSidebarNavLink]"))
    /** @type {HTMLElement?} */ (
      document.querySelector("[data-testid=stSidebarCollapseButton] button")
    )?.click();
});

/** Streamlit keeps the theme under the address that was loaded, so give it to the other pages. */
function shareTheme() {
  /** @param {string} path */
  const key = (path) => `stActiveTheme-${path}-v2`;
  const theme = localStorage.getItem(key(new URL(load.name).pathname));
  for (const page of theme ? ["./", ...pages] : [])
    localStorage.setItem(key(new URL(page, load.name).pathname), theme ?? "");
}

const app = /** @type {HTMLElement} */ (document.querySelector("[data-test-connection-state]"));
new MutationObserver((changes) => {
  setTimeout(attempt, 100, shareTheme);
  const reconnected = changes.some(({ attributeName }) => attributeName !== "class");
  if (reconnected && app.dataset.testConnectionState === "CONNECTED") restore();
}).observe(app, { attributeFilter: ["class", "data-test-connection-state"] });
