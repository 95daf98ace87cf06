// A lab as an anywidget: requests go over the widget's channel, to display/widget.py.
import { View } from "./view.js";

/** @import { AnyModel } from "@anywidget/types" */
/** @typedef {{connect(slot: () => void): void, disconnect(slot: () => void): void}} Signal */
/** @typedef {{status: string, isDisposed: boolean, statusChanged: Signal, disposed: Signal}} Kernel */

const GONE = ["starting", "restarting", "autorestarting", "terminating", "dead"];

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

    /** @param {{model: AnyModel<{opening: string}>, el: HTMLElement}} _ */
    render({ model, el }) {
      const { lab, frame } = JSON.parse(model.get("opening"));
      /** @type {Map<number, (text: string) => void>} */
      const open = new Map();
      model.on("msg:custom", ({ id }, buffers) => {
        open.get(id)?.(new TextDecoder().decode(buffers[0])); // an ArrayBuffer or a DataView
        open.delete(id);
      });
      const view = new View(lab, frame, (setting) => {
        const id = Math.random(); // every view of this widget, in any window, hears every answer
        model.send({ id, setting });
        return new Promise((resolve) => open.set(id, resolve));
      });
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
