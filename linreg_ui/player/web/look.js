// Colours and type come from the style sheet, so that Plotly, the canvas and the text agree.

/** The colours found so far, which hold for as long as the key does.
 * @type {{key: string, colors: Record<string, string>}} */
let known = { key: "", colors: {} };

/** @param {HTMLElement} root @param {Look} [before] Returned if it still holds. @returns {Look} */
export function lookOf(root, before) {
  const style = getComputedStyle(root);
  const key = [style.colorScheme, style.backgroundColor, style.color, style.fontSize].join();
  if (key === before?.key) return before;
  if (key !== known.key) known = { key, colors: {} };
  const { colors } = known;
  /** Only a real property tells which half of a light-dark() applies. @param {string} name */
  const resolve = (name) => {
    root.style.borderTopColor = `var(--de-${name})`;
    return style.borderTopColor;
  };
  const [font, size] = [style.fontFamily, parseFloat(style.fontSize)];
  return { key, font, size, color: (name) => (colors[name] ??= resolve(name)) };
}

/** Parse part of a Plotly figure. In it, `{"$color": name}` stands for one of our colours,
 * and `{"$size": pixels}` for a size that grows with the type.
 * @param {string} json @param {Look} look */
export function parseThemed(json, look) {
  return JSON.parse(json, (_, value) => {
    if (value?.$color) return look.color(value.$color);
    return value?.$size ? (value.$size * look.size) / 14 : value;
  });
}

const RULE = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** @param {string} text @param {string} font */
const widthOf = (text, font) => Object.assign(RULE, { font }).measureText(text).width;

/** Text that is cut to a width, if need be, and never within an entity such as &amp;.
 * @param {string} text @param {string} font @param {number} width */
export function fitted(text, font, width) {
  if (widthOf(text, font) <= width) return text;
  const letters = text.match(/&\w+;|./gu) ?? [];
  while (letters.length > 1 && widthOf(`${letters.join("")}…`, font) > width) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}

/** Give a flat chart its margins, and cut its text to fit. Where a margin is too narrow, Plotly
 * widens it, but has to draw the chart twice.
 * @param {any} layout @param {Look} look @param {number[]} size */
export function fitText(layout, { font: family, size: em }, [width, height]) {
  const [{ xaxis, yaxis }, font] = [layout, `${0.95 * em}px ${family}`];
  yaxis.ticktext &&= yaxis.ticktext.map((/** @type {string} */ t) => fitted(t, font, 0.36 * width));
  const [low, high] = yaxis.range;
  // A guess at the widest label. Small numbers all get the same room, so that panels line up.
  const small = yaxis.type !== "log" && high - low > 4 && Math.max(-low, high) < 1000;
  const powers = yaxis.type !== "log" && yaxis.exponentformat === "power";
  const usual = small ? "−00" : powers ? "0.0×100" : "−000k";
  const labels = Math.max(...(yaxis.ticktext ?? [usual]).map((t = "") => widthOf(t, font)));
  const [l, b] = [
    labels + (yaxis.title.text ? 2.1 : 0.7) * em,
    (xaxis.title.text ? 3.2 : 1.9) * em,
  ];
  const [r, t] = [em, 0.5 * em];
  layout.margin = { l, r, t, b };
  // A title is centred on its axis, and may reach into the nearer margin.
  xaxis.title.text = fitted(xaxis.title.text, font, width - l);
  yaxis.title.text = fitted(yaxis.title.text, font, height - b);
}

/** The parts of a Plotly layout that follow the theme and the size of the type.
 * @param {Look} look */
export function template({ color, font, size }) {
  const axis = {
    gridcolor: color("grid"),
    zerolinecolor: color("zero"),
    automargin: true,
    nticks: 7,
    tickangle: 0,
    tickfont: { size: 0.9 * size, color: color("muted") },
    ticklabelstandoff: 3,
    title: { standoff: 0.25 * size, font: { size: 0.95 * size } },
  };
  return {
    layout: {
      font: { family: font, size: 0.95 * size, color: color("ink") },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      margin: { l: 0, r: 0, t: 0, b: 0 },
      showlegend: false,
      hoverlabel: { bgcolor: color("paper"), font: { family: font, size, color: color("ink") } },
      xaxis: { ...axis, ticklabelstandoff: 6 },
      yaxis: axis,
    },
  };
}
