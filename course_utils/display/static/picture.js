// The canvas: as large as the page lets it be, sharp at any pixel ratio, and in the page's theme.
import { make } from "./dom.js";
import { drawRow } from "./panels.js";

/** @import { Frame, Plot } from "./types" */

const [WIDE, NARROW, HIGH] = [900, 560, 360]; // the picture that sizes of letters and markers are meant for

export class Picture {
  canvas = make("canvas", "canvas");
  element = make("div", "picture", this.canvas);
  /** @type {Frame | undefined} */
  #frame;
  #page = { width: 0, height: 0, font: "", dark: false, stacked: false };

  /** @param {(plots: Plot[]) => void} drawn @param {AbortSignal} signal */
  constructor(drawn, signal) {
    this.drawn = drawn;
    this.canvas.role = "img";
    const observer = new ResizeObserver(() => this.#measure());
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
    this.element.addEventListener("transitionend", () => this.#measure()); // lab.css: the text's colour has changed
    const watchRatio = () => {
      this.#measure();
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, {
        once: true,
        signal,
      });
    };
    watchRatio();
  }

  /** @param {Frame} frame */
  show(frame) {
    if (frame.panels.length !== this.#frame?.panels.length) {
      this.element.style.setProperty("--panels", `${frame.panels.length}`);
    }
    this.#frame = frame;
    this.#draw();
  }

  #measure() {
    const style = getComputedStyle(this.element);
    const [red, green, blue] = (style.color.match(/[\d.]+/g) ?? []).map(Number);
    const { clientWidth: width, clientHeight: height } = this.element;
    const stacked = style.getPropertyValue("--stacked").trim() === "1";
    this.#page = { width, height, stacked, font: style.fontFamily, dark: red + green + blue > 400 };
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    this.#draw();
  }

  #draw() {
    const pen = this.canvas.getContext("2d");
    const { width, height, font, dark, stacked } = this.#page;
    if (!pen || !this.#frame || !width || !height) return;
    const { panels, looks } = this.#frame;
    const rows = stacked ? panels.map((panel) => [panel]) : [panels];
    const zoom = stacked ? Math.min(0.5 + width / 1000, 1) : Math.max(Math.min(width / WIDE, height / HIGH), 0.8);
    const [across, down] = [width / zoom, height / zoom / rows.length];
    const lone = panels.length === 1 && panels[0].width <= 1;
    const used = lone ? Math.min(across, 1.25 * NARROW) : across;
    pen.reset();
    pen.scale((zoom * this.canvas.width) / width, (zoom * this.canvas.width) / width);
    pen.textBaseline = "middle";
    const plots = rows.flatMap((row, k) =>
      drawRow({ pen, font, dark }, row, looks, { x: (across - used) / 2, y: k * down, width: used, height: down }),
    );
    this.drawn(
      plots.map(({ panel, box }) => ({
        panel,
        box: { x: box.x * zoom, y: box.y * zoom, width: box.width * zoom, height: box.height * zoom },
      })),
    );
  }
}
