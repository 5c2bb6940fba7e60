// The only script that travels with each message. It fetches the rest, once for the page.
// component.py fills in the names. The addresses are relative, so that a path prefix works.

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

/** @param {Component} component */
export default function (component) {
  const page = /** @type {{descentPlayer?: Promise<typeof import("./main.js")>}} */ (globalThis);
  const ready = (page.descentPlayer ??= Promise.all([
    import(`${PLAYER}/main.js`),
    // Plotly holds the page up for a while. The tab's state should be on its way by then.
    import(`${PLAYER}/tab.js`)
      .then(() => new Promise((resume) => setTimeout(resume, 20)))
      .then(() => load("script", { src: `${PLOTLY}/plotly.min.js` })),
    ..."$SHEETS"
      .split(" ")
      .map((name) => load("link", { rel: "stylesheet", href: `${PLAYER}/${name}` })),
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
