// An exercise's hints, repair and solution. Python decides what comes next, as in a notebook.
import { button } from "../../../display/static/controls.js";
import { make, write } from "../../../display/static/dom.js";

/** @import { Answer } from "./answer.js" */
/** @import { Python } from "./python.js" */

/** @param {Answer} answer @param {string} first the label of the button at the start @param {Python} python */
export function hints(answer, first, python) {
  const notes = Object.assign(make("div", "hints"), { ariaLive: "polite", tabIndex: -1 });
  const more = button("more", first, () => waiting || refresh(true));
  let [repair, repaired, waiting] = ["", false, 0];

  /** @param {boolean} next */
  async function refresh(next) {
    const request = { cell: answer.cell.id, opened: answer.now.hints, repair, repaired, more: next };
    waiting += 1;
    more.ariaBusy = "true";
    const text = await python.ask({ ask: "help", ...request }).catch(() => ""); // the loading line says why
    waiting -= 1;
    more.ariaBusy = `${waiting > 0}`;
    if (!text) return;
    const shown = JSON.parse(text);
    if (next) answer.change({ hints: shown.opened });
    if (request.repair !== repair || (!next && request.opened !== answer.now.hints)) return refresh(false);
    repaired = shown.repaired;
    notes.innerHTML = shown.html;
    if (!shown.offer && document.activeElement === more) notes.focus();
    more.hidden = !shown.offer;
    write(more, shown.offer);
  }

  if (answer.now.hints) python.ready().then(() => refresh(false));
  return {
    elements: [notes, more],
    /** A repair belongs to one version of the code, so each check hides it again. @param {string} found */
    checked(found) {
      [repair, repaired] = [found, false];
      refresh(false);
    },
  };
}
