// Questions to a widget's Python, and its answers. display/channel.py is the other end.
/** @import { AnyModel } from "@anywidget/types" */

/** @param {AnyModel} model @returns {Promise<(request: unknown) => Promise<string>>} */
export async function connect(model) {
  const channel = await model.widget_manager.get_model(model.get("channel"));
  return (request) =>
    new Promise((resolve) => {
      const id = Math.random(); // every view of this widget, in any window, hears every answer
      /** @param {{id: number}} message @param {(ArrayBuffer | DataView)[]} buffers */
      const hear = (message, buffers) => {
        if (message.id !== id) return;
        channel.off("msg:custom", /** @type {() => void} */ (hear));
        resolve(new TextDecoder().decode(buffers[0]));
      };
      channel.on("msg:custom", hear);
      channel.send({ id, request });
    });
}
