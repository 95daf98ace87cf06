// A drill's answer box and buttons. Python sets the problem, judges the answer and writes every word.
import { keepKeys, make } from "./dom.js";

/** @typedef {{statement?: string, verdict?: string, working?: string}} Parts HTML, as display/drill_html.py makes it */

const PATIENCE = 3000; // milliseconds without a reply, before the learner is told

/**
 * @param {Record<string, string>} words
 * @param {string} statement
 * @param {(action: string, text: string) => Promise<Parts>} ask gives the parts that change
 */
export function drillForm(words, statement, ask) {
  const input = Object.assign(keepKeys(make("input", "answer")), {
    type: "text",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });
  const silent = Object.assign(make("p", "silent", words.silent), { hidden: true });
  const parts = Object.fromEntries(
    ["statement", "verdict", "working"].map((name) => [name, make("div", `drill-${name}`)]),
  );
  parts.statement.innerHTML = statement;
  parts.verdict.role = "status";

  /** @param {string} action */
  async function act(action) {
    const timer = setTimeout(() => silent.toggleAttribute("hidden", false), PATIENCE);
    const changed = await ask(action, input.value);
    clearTimeout(timer);
    silent.hidden = true;
    for (const [name, html] of Object.entries(changed)) parts[name].innerHTML = html;
    if (action === "new" && changed.statement) {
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
  return { elements: [parts.statement, form, silent, parts.verdict, parts.working], input, act };
}
