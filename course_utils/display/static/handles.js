// Things to drag in the picture. Each moves one or two sliders, which do the same for a keyboard.
import { make } from "./dom.js";
import { pixels } from "./marks.js";

/** @import { Hands, Lab, Plot } from "./types" */
/** @typedef {{at: number[], tracks: [number, number[]][]}} Grip in pixels; each track is that of one control */

/** @param {HTMLElement} picture @param {Lab} lab @param {Hands} hands @returns {(plots: Plot[]) => void} */
export function handles(picture, lab, hands) {
  /** @type {Grip[]} */
  let grips = [];
  /** @type {HTMLElement[]} kept from frame to frame, since one may be in the hand */
  const rings = [];

  /** @param {number} k */
  function ring(k) {
    const element = picture.appendChild(make("div", "handle"));
    /** @type {((event: PointerEvent) => void) | undefined} */
    let follow;
    element.ariaHidden = "true";
    element.addEventListener("pointerenter", () => hands.near(grips[k].tracks[0][0]));
    element.addEventListener("mousedown", (event) => event.preventDefault()); // or the page's text is selected
    element.addEventListener("pointerdown", (down) => {
      if (down.button) return;
      const { at, tracks } = grips[k];
      element.setPointerCapture(down.pointerId);
      follow = (event) => {
        const to = [at[0] + event.clientX - down.clientX, at[1] + event.clientY - down.clientY];
        hands.move(new Map(tracks.map(([control, track]) => [control, closest(track, to)])));
      };
    });
    element.addEventListener("pointermove", (event) => follow?.(event));
    element.addEventListener("lostpointercapture", () => {
      follow = undefined;
    });
    return element;
  }

  return (plots) => {
    grips = plots.flatMap(({ panel, box }) =>
      panel.handles.map(({ xy, tracks }) => ({
        at: pixels(xy, box),
        tracks: Object.entries(tracks).map(([name, track]) => {
          /** @type {[number, number[]]} */
          const tied = [lab.controls.findIndex((control) => control.name === name), pixels(track, box)];
          return tied;
        }),
      })),
    );
    for (const [k, { at, tracks }] of grips.entries()) {
      rings[k] ??= ring(k);
      const labels = tracks.map(([control]) => lab.controls[control].label).join(", ");
      const title = lab.words.drag.replace("{controls}", () => labels);
      const ways = tracks.map(([, track]) => way(track)).join(" ");
      rings[k].style.translate = `${at[0]}px ${at[1]}px`;
      if (rings[k].title !== title) rings[k].title = title;
      if (rings[k].dataset.ways !== ways) rings[k].dataset.ways = ways;
    }
    for (const [k, element] of rings.entries()) element.classList.toggle("hml-spare", k >= grips.length);
  };
}

/** The place along a track that is nearest to a point. @param {number[]} track @param {number[]} to */
function closest(track, [x, y]) {
  const distances = track.filter((_, k) => k % 2).map((up, k) => Math.hypot(track[2 * k] - x, up - y));
  return distances.indexOf(Math.min(...distances));
}

/** The ways in which it runs far. @param {number[]} track */
function way(track) {
  const [across, up] = [0, 1].map((axis) => {
    const places = track.filter((_, k) => k % 2 === axis);
    return Math.max(...places) - Math.min(...places);
  });
  return [across > up / 2 && "across", up > across / 2 && "up"].filter(Boolean).join(" ");
}
