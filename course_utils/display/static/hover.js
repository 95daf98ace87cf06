// The values of the point under the pointer, or under a finger's tap.
import { make } from "./dom.js";
import { pixels, UNIT } from "./marks.js";

/** @import { Axis, Plot } from "./types" */

const REACH = { mouse: 10, other: 22 }; // pixels

/** @param {HTMLElement} picture @returns {(plots: Plot[]) => void} to be told what has been drawn */
export function hover(picture) {
  const tip = picture.appendChild(make("div", "tip"));
  /** @type {Plot[]} */
  let shown = [];
  tip.hidden = true;

  /** @param {PointerEvent} event */
  function point(event) {
    const { left, top, width } = picture.getBoundingClientRect();
    const reach = event.pointerType === "mouse" ? REACH.mouse : REACH.other;
    const found = nearest(shown, event.clientX - left, event.clientY - top, reach);
    tip.hidden = !found || (event.type === "pointermove" && event.buttons > 0);
    if (!found) return;
    tip.textContent = found.lines.filter(Boolean).join("\n");
    const x = Math.max(Math.min(found.x - tip.offsetWidth / 2, width - tip.offsetWidth), 0);
    const y = found.y - tip.offsetHeight - 14;
    tip.style.translate = `${Math.round(x)}px ${Math.round(y < 0 ? found.y + 18 : y)}px`;
  }
  picture.addEventListener("pointermove", point);
  picture.addEventListener("pointerdown", point);
  picture.addEventListener("pointerleave", (event) => {
    tip.hidden ||= event.pointerType === "mouse";
  });
  return (plots) => {
    shown = plots;
    if (!tip.hidden) tip.hidden = true;
  };
}

/** Of points in the same place, the one on top. @param {Plot[]} plots @param {number} x @param {number} y @param {number} reach */
function nearest(plots, x, y, reach) {
  let found;
  for (const { panel, box } of plots) {
    for (const mark of panel.marks) {
      if (mark.kind !== "points" || panel.bare) continue;
      const at = pixels(mark.xy, box);
      for (let k = 0; k < at.length; k += 2) {
        const distance = Math.hypot(at[k] - x, at[k + 1] - y);
        if (distance > (found?.distance ?? reach)) continue;
        const readings = [panel.x, panel.y].map((axis, j) => reading(axis, mark.xy[k + j], mark.values?.[k + j]));
        found = { distance, x: at[k], y: at[k + 1], lines: [mark.label, ...readings] };
      }
    }
  }
  return found;
}

/** With no more digits than the place can vouch for. @param {Axis} axis @param {number} place @param {number} [value] */
function reading(axis, place, value) {
  const [low, high] = axis.limits;
  let text;
  if (axis.named && axis.ticks.every(([, name]) => Number.isNaN(Number(name)))) {
    text = axis.ticks.reduce((a, b) => (Math.abs(b[0] - place) < Math.abs(a[0] - place) ? b : a))[1].replace("\n", " ");
  } else if (value !== undefined) text = number(value, 4);
  else if (axis.log) text = number(low * (high / low) ** (place / UNIT), Math.abs(Math.log10(high / low)) > 4 ? 2 : 3);
  else {
    const step = 10 ** Math.ceil(Math.log10(Math.abs(high - low) / 2500));
    text = number(Math.round((low + ((high - low) * place) / UNIT) / step) * step, 12);
  }
  return axis.label ? `${axis.label}: ${text}` : text;
}

/** As locale/numbers.py writes one. @param {number} value @param {number} digits */
function number(value, digits) {
  const [mantissa, power] = value
    .toExponential(digits - 1)
    .split("e")
    .map(Number);
  const raised = [...`${power}`].map((sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(sign)] ?? "⁻").join("");
  const plain = (value || 0).toLocaleString("en", { maximumSignificantDigits: digits });
  return (power >= -4 && power < 6 ? plain : `${mantissa}×10${raised}`).replace("-", "−");
}
