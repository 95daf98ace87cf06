// A lab as an anywidget, for display/widget.py.
import { connect } from "./channel.js";
import { View } from "./view.js";

/** @import { AnyModel } from "@anywidget/types" */
/** @typedef {{connect(slot: () => void): void, disconnect(slot: () => void): void}} Signal */
/** @typedef {{status: string, isDisposed: boolean, statusChanged: Signal, disposed: Signal}} Kernel */

const GONE = ["starting", "restarting", "autorestarting", "terminating", "dead"];

/**
 * Lets the page keep a setting for the next lab like this one, as the slides do over a reload.
 * @param {View} view
 */
function share(view) {
  const lab = JSON.stringify([view.lab.title, view.lab.controls, view.lab.start]);
  view.moved = (setting) =>
    view.root.dispatchEvent(new CustomEvent("hml-moved", { bubbles: true, detail: { lab, setting } }));
  view.root.addEventListener("hml-restore", (event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    if (detail?.lab === lab) view.open(detail.setting);
  });
}

export default () => {
  let dead = false;
  /** @type {Set<View>} */
  const views = new Set();
  return {
    /** @param {{model: AnyModel}} _ */
    initialize({ model }) {
      // JupyterLab's widget manager knows the kernel. Elsewhere, a lab notices only that no answer comes.
      const { kernel } = /** @type {{kernel?: Kernel}} */ (model.widget_manager ?? {});
      const check = () => {
        if (!kernel?.isDisposed && !GONE.includes(kernel?.status ?? "")) return;
        dead = true;
        for (const view of views) view.stop();
      };
      const signals = [kernel?.statusChanged, kernel?.disposed];
      for (const signal of signals) signal?.connect(check);
      return () => {
        for (const signal of signals) signal?.disconnect(check);
      };
    },

    /** @param {{model: AnyModel, el: HTMLElement}} _ */
    async render({ model, el }) {
      const { lab, frame, language } = JSON.parse(model.get("opening"));
      const view = new View(lab, frame, await connect(model));
      view.root.lang = language;
      share(view);
      el.append(view.root);
      views.add(view);
      if (dead) view.stop();
      return () => {
        view.remove();
        views.delete(view);
      };
    },
  };
};
