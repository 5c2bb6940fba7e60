// Colours and type come from the style sheet, so that Plotly, the canvas and the text agree.

/** @param {HTMLElement} root @returns {Look} */
export function lookOf(root) {
  const style = getComputedStyle(root);
  const [red, green, blue] = (style.backgroundColor.match(/[\d.]+/g) ?? []).map(Number);
  root.classList.toggle("de-dark", red + green + blue < 384);
  /** @type {Record<string, string>} */
  const known = { paper: style.backgroundColor, ink: style.color };
  return {
    font: style.fontFamily,
    size: parseFloat(style.fontSize),
    color: (name) => (known[name] ??= style.getPropertyValue(`--de-${name}`).trim()),
    key: [style.backgroundColor, style.color, style.fontSize].join(),
  };
}

/** Parse part of a Plotly figure. In it, `{"$color": name}` stands for one of our colours,
 * and `{"$size": pixels}` for a size that grows with the type.
 * @param {string} json @param {Look} look */
export function parseThemed(json, look) {
  return JSON.parse(json, (_, value) =>
    value?.$color
      ? look.color(value.$color)
      : value?.$size
        ? (value.$size * look.size) / 14
        : value,
  );
}

/** The parts of a Plotly layout that follow the theme and the size of the type.
 * @param {Look} look @param {boolean} solid */
export function template({ color, font, size }, solid) {
  const axis = { gridcolor: color("grid"), zerolinecolor: color("edge"), linecolor: color("edge") };
  const flat = {
    ...axis,
    automargin: true,
    title: { standoff: 0.4 * size },
    nticks: 7,
    ticklabelstandoff: 3,
  };
  const deep = {
    ...axis,
    nticks: 4,
    showspikes: false,
    gridcolor: color("edge"),
    tickfont: { size: Math.min(0.85 * size, 13) },
    tickangle: 0,
    title: { font: { size: 0.95 * size } },
  };
  const [l, r, t, b] = solid ? [0, 0, 0, 0] : [2.6, 1, 0.5, 1.6].map((ems) => ems * size);
  return {
    layout: {
      font: { family: font, size: 0.95 * size, color: color("ink") },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      margin: { l, r, t, b },
      showlegend: false,
      hoverlabel: { bgcolor: color("paper"), font: { family: font, size, color: color("ink") } },
      xaxis: flat,
      yaxis: flat,
      scene: { xaxis: deep, yaxis: deep, zaxis: deep },
    },
  };
}
