// A drill as an anywidget, for display/drill.py.
import { connect } from "./channel.js";
import { drillForm } from "./drill-form.js";

/** @import { AnyModel } from "@anywidget/types" */

/** @param {{model: AnyModel, el: HTMLElement}} _ */
async function render({ model, el }) {
  const ask = await connect(model);
  const { elements } = drillForm(model.get("words"), model.get("statement"), async (action, text) =>
    JSON.parse(await ask({ action, text })),
  );
  el.classList.add("hml-drill");
  el.append(...elements);
}

export default { render };
