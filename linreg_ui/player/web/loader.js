// The only script that travels with each message. It fetches the rest, once for the page.
// component.py fills in the two addresses, which are relative so that a path prefix works.

const [PLAYER, PLOTLY] = ["$PLAYER_AT", "$PLOTLY_AT"].map(
  (path) => new URL(path, document.baseURI).href,
);

/** @param {string} tag @param {object} properties */
const load = (tag, properties) =>
  new Promise((onload, onerror) =>
    document.head.append(
      Object.assign(document.createElement(tag), properties, { onload, onerror }),
    ),
  );

/** Chrome compiles a bare `(function(){…})()` in the background. Inside the two arrow functions
 * that Plotly wraps itself in, the page waits a quarter of a second longer. */
async function loadPlotly() {
  const reply = fetch(`${PLOTLY}/plotly.min.js`);
  // A page's first WebGL context is slow to make, so use the wait for it.
  document
    .createElement("canvas")
    .getContext("webgl")
    ?.getExtension("WEBGL_lose_context")
    ?.loseContext();
  const source = await (await reply).text();
  const body = source.slice(source.indexOf("(()=>{") + 6, source.lastIndexOf("return Plotly;"));
  const script = new Blob(['"use strict";var Plotly=(function(){', body], {
    type: "text/javascript",
  });
  await load("script", { src: URL.createObjectURL(script) });
}

/** @param {Component} component */
export default function (component) {
  const page = /** @type {{descentPlayer?: Promise<typeof import("./main.js")>}} */ (globalThis);
  const ready = (page.descentPlayer ??= Promise.all([
    import(`${PLAYER}/main.js`),
    loadPlotly(),
    load("link", { rel: "stylesheet", href: `${PLAYER}/player.css` }),
  ]).then(([main]) => main));
  const { data, parentElement, setStateValue } = component;
  // The tab's state does not wait for Plotly.
  if (["post", "part", "settings"].includes(data.kind))
    return void import(`${PLAYER}/tab.js`).then((tab) => tab.render(data, setStateValue));
  ready.then(
    (main) => parentElement.isConnected && main.render(component),
    () => (parentElement.textContent = "The player could not be loaded. Please reload the page."),
  );
  return () => void ready.then((main) => main.unmount(parentElement));
}
