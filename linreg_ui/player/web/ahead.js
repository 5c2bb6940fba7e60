// Runs that Python sent ahead, so that a drag is followed without asking it. They are only looked
// up or interpolated here. The release of a drag asks Python for the exact run.

/** @type {Map<string, Ladder | Grid>} The latest for each setting. */
const latest = new Map();

/** They arrive on their own, after the scene that they belong to. @param {Ladder | Grid} runs */
export const receive = (runs) => void latest.set(runs.setting, runs);

/** @param {string} setting @param {string} [id] */
const find = (setting, id) => (latest.get(setting)?.id === id ? latest.get(setting) : undefined);

/** @param {Slider} slider */
export const ladderOf = ({ setting, ladder }) =>
  /** @type {Ladder | undefined} */ (find(setting, ladder));

/** @param {Handles?} [handles] */
export const gridOf = (handles) => /** @type {Grid | undefined} */ (find("start", handles?.grid));

/** @param {Ladder} ladder @param {number} index @returns {Preview} */
export function runAtRung({ channels, ends, statuses, verdicts }, index) {
  const [track, status] = [{ ...channels }, statuses[index]];
  for (const name in track) track[name] = track[name].subarray(ends[index - 1] ?? 0, ends[index]);
  return { track, status, verdict: verdicts[status] };
}

/** The three nodes around a place on one side of the grid, each with its weight in the parabola
 * through them (Lagrange). @param {number} at In steps of the grid. @param {number} side */
function nodesAround(at, side) {
  const middle = Math.max(1, Math.min(side - 2, 2 * Math.floor(at / 2) + 1));
  const t = at - middle;
  const weights = [(t * (t - 1)) / 2, 1 - t * t, (t * (t + 1)) / 2];
  return weights.map((weight, i) => [middle - 1 + i, weight]);
}

/** @param {Grid} grid @param {number[]} start @returns {Preview} */
export function runFromStart({ epoch, channels, side, low, high, exact, powers, remark }, start) {
  const shares = start.map((value, axis) => (value - low[axis]) / (high[axis] - low[axis]));
  const [columns, rows] = shares.map((share) => nodesAround(share * (side - 1), side));
  // Outside its grid, an estimate knows only the start itself.
  const known = exact || shares.every((share) => Math.abs(share - 0.5) < 0.52);
  const frames = known ? epoch.length : 1;
  /** @type {Track} */
  const track = { epoch: epoch.subarray(0, frames) };
  for (const [name, values] of Object.entries(channels)) {
    const [sum, power] = [new Float64Array(frames), powers[name] ?? 1];
    for (const [row, up] of rows)
      for (const [column, across] of columns) {
        const first = (row * side + column) * epoch.length;
        for (let i = 0; i < frames; i++) sum[i] += up * across * values[first + i] ** power;
      }
    track[name] = name in powers ? sum.map((value) => Math.max(0, value) ** (1 / power)) : sum;
  }
  return { track, status: "", verdict: known ? remark : "" };
}
