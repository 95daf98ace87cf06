// A drill's answer box and buttons. Python sets the problem, judges the answer and writes every word.
import { connect } from "./channel.js";
import { keepKeys, make } from "./dom.js";

/** @import { AnyModel } from "@anywidget/types" */

const PATIENCE = 3000; // milliseconds without a reply, before the learner is told

/** @param {{model: AnyModel, el: HTMLElement}} _ */
async function render({ model, el }) {
  const [words, ask] = [model.get("words"), await connect(model)];
  const input = Object.assign(keepKeys(make("input", "answer")), {
    type: "text",
    autocomplete: "off",
    spellcheck: false,
  });
  const silent = Object.assign(make("p", "silent", words.silent), { hidden: true });
  const parts = Object.fromEntries(
    ["statement", "verdict", "working"].map((name) => [name, make("div", `drill-${name}`)]),
  );
  parts.statement.innerHTML = model.get("statement");
  parts.verdict.role = "status";

  /** @param {string} action */
  async function act(action) {
    const timer = setTimeout(() => silent.toggleAttribute("hidden", false), PATIENCE);
    const changed = JSON.parse(await ask({ action, text: input.value }));
    clearTimeout(timer);
    silent.hidden = true;
    for (const [name, html] of Object.entries(changed)) parts[name].innerHTML = html;
    if (action === "new") {
      input.value = "";
      input.focus();
    }
  }

  const buttons = ["check", "working", "new"].map((action) =>
    Object.assign(keepKeys(make("button", action, words[action])), { type: "button", onclick: () => act(action) }),
  );
  const form = make("form", "form", make("label", "prompt", words.answer, input), ...buttons);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act("check");
  });
  el.classList.add("hml-drill");
  el.append(parts.statement, form, silent, parts.verdict, parts.working);
}

export default { render };
