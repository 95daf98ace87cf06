// A drill's answer box and buttons. Python sets the problem, judges the answer and writes every word.

const PATIENCE = 3000; // milliseconds without a reply, before the learner is told

/**
 * @typedef {object} DrillModel
 * @property {(name: string) => any} get
 * @property {(event: string, handler: (message: any) => void) => void} on
 * @property {(message: object) => void} send
 */

/** @param {{model: DrillModel, el: HTMLElement}} view */
function render({ model, el }) {
  const words = model.get("words");
  const form = document.createElement("form");
  const input = Object.assign(document.createElement("input"), {
    type: "text",
    autocomplete: "off",
    spellcheck: false,
  });
  const label = document.createElement("label");
  const silent = Object.assign(document.createElement("p"), { textContent: words.silent, hidden: true });
  let timer = 0;

  /** @param {string} action */
  function ask(action) {
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      silent.hidden = false;
    }, PATIENCE);
    model.send({ action, text: input.value });
  }

  /** @param {string} name */
  function part(name) {
    const element = Object.assign(document.createElement("div"), { className: `hml-drill-${name}` });
    const update = () => {
      element.innerHTML = model.get(name);
    };
    model.on(`change:${name}`, update);
    update();
    return element;
  }

  /** @param {string} action */
  function button(action) {
    const element = Object.assign(document.createElement("button"), { type: "button", textContent: words[action] });
    element.addEventListener("click", () => ask(action));
    return element;
  }

  model.on("msg:custom", ({ done }) => {
    clearTimeout(timer);
    silent.hidden = true;
    if (done === "new") {
      input.value = "";
      input.focus();
    }
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    ask("check");
  });
  form.dataset.lmSuppressShortcuts = "true"; // keys typed here are not JupyterLab's or the slides' commands
  form.addEventListener("keydown", (event) => event.stopPropagation());

  const verdict = part("verdict");
  verdict.setAttribute("role", "status");
  label.append(words.answer, input);
  form.append(label, button("check"), button("working"), button("new"));
  el.classList.add("hml-drill");
  el.append(part("statement"), form, silent, verdict, part("working"));
}

export default { render };
