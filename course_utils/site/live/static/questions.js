// A concept question needs no script: its options are <details> of one name. This remembers which one is open.
import { load, save } from "./store.js";

export function rememberQuestions() {
  const options = [.../** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll("details[name]"))];
  for (const name of new Set(options.map((option) => option.getAttribute("name")))) {
    const own = options.filter((option) => option.getAttribute("name") === name);
    const key = `question/${name}`;
    own[load(key, { chosen: -1 }).chosen]?.toggleAttribute("open", true);
    for (const option of own) {
      option.addEventListener("toggle", () => save(key, { chosen: own.findIndex((one) => one.open) }));
    }
  }
}
