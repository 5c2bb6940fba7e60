// Numbers as text, and the slots in Python's markup that show a channel's current value.

import { write } from "./dom.js";

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const GROUPED = new Intl.NumberFormat("en-US", { maximumFractionDigits: 20 });

/** Five digits, or four below 1. The same rule as `number` in text.py.
 * @param {number} value */
export function number(value) {
  if (!Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  const sign = value < 0 ? "−" : "";
  if (size !== 0 && (size < 1e-4 || size >= 1e7)) {
    const [mantissa, exponent] = size.toExponential(3).split("e");
    const power = String(+exponent)
      .replace("-", "⁻")
      .replace(/\d/g, (digit) => RAISED[+digit]);
    return `${sign}${+mantissa}×10${power}`;
  }
  const rounded = size >= 1e5 ? Math.round(size) : +size.toPrecision(size < 1 ? 4 : 5);
  return sign + GROUPED.format(rounded);
}

/** @param {number} value @param {number} digits More than `number` shows. */
function longNumber(value, digits) {
  if (!(Math.abs(value) >= 1e-4 && Math.abs(value) < 1e15)) return number(value);
  return GROUPED.format(+value.toPrecision(digits)).replace("-", "−");
}

/** @param {number} epoch */
export function epochText(epoch) {
  return Number.isInteger(epoch) ? GROUPED.format(epoch) : epoch.toFixed(epoch < 0.1 ? 4 : 2);
}

/** @type {Record<string, (value: number, text: string) => string>} */
const FORMS = {
  plain: (_, text) => text,
  epoch: epochText,
  signed: (value, text) => (value < 0 ? `− ${text.slice(1)}` : `+ ${text}`),
  bracketed: (_, text) => (/[−×]/.test(text) ? `(${text})` : text),
  cell: (value, text) => (Number.isNaN(value) ? "\u00a0" : text),
};

/** @param {Iterable<HTMLElement>} slots @param {Moment[]} moments */
export function fillSlots(slots, moments) {
  for (const slot of slots) {
    const { channel = "", track = "0", form = "plain", digits } = slot.dataset;
    const { ifNegative, ifPositive } = slot.dataset;
    const moment = moments[+track];
    const value = moment?.track[channel]?.[moment.index];
    if (value === undefined) write(slot, "…");
    else if (ifNegative) write(slot, (value < 0 ? ifNegative : value > 0 && ifPositive) || "");
    else write(slot, FORMS[form](value, digits ? longNumber(value, +digits) : number(value)));
  }
}
