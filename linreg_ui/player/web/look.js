// Colours and type come from the style sheet, so that Plotly, the canvas and the text agree.

/** @param {HTMLElement} root @param {Look} [before] Returned if it still holds. @returns {Look} */
export function lookOf(root, before) {
  const style = getComputedStyle(root);
  const key = [style.colorScheme, style.backgroundColor, style.color, style.fontSize].join();
  if (key === before?.key) return before;
  /** @type {Record<string, string>} */
  const known = {};
  /** Only a real property tells which half of a light-dark() applies. @param {string} name */
  const resolve = (name) => {
    root.style.borderTopColor = `var(--de-${name})`;
    return style.borderTopColor;
  };
  const [font, size] = [style.fontFamily, parseFloat(style.fontSize)];
  return { key, font, size, color: (name) => (known[name] ??= resolve(name)) };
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

/** The parts of a Plotly layout that follow the theme and the size of the type.
 * @param {Look} look @param {boolean} solid */
export function template({ color, font, size }, solid) {
  const axis = { gridcolor: color("edge"), zerolinecolor: color("edge") };
  const spacing = { automargin: true, title: { standoff: 0.4 * size }, ticklabelstandoff: 3 };
  const flat = { ...axis, ...spacing, gridcolor: color("grid"), nticks: 7 };
  const ticks = { nticks: 4, tickangle: 0, tickfont: { size: Math.min(0.85 * size, 13) } };
  const deep = { ...axis, ...ticks, showspikes: false, title: { font: { size: 0.95 * size } } };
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
