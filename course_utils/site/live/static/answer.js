// The learner's work on one exercise, as it is stored.
import { load, save } from "./store.js";

/** @import { Cell } from "./types" */

const STATUSES = ["not attempted", "wrong", "passed"];
const BLANK = { edited: false, code: "", checked: "", status: STATUSES[0], hints: 0 };

export class Answer {
  /** @param {Cell} cell */
  constructor(cell) {
    this.cell = cell;
    this.key = `exercise/${cell.name}`;
  }

  /** `checked` is the code that `status` is about. Until there is an edit, `code` is this edition's stub. */
  get now() {
    const { edited, code, checked, status, hints } = load(this.key, BLANK);
    return {
      edited,
      code: edited ? code : this.cell.code,
      checked,
      status: STATUSES.includes(status) ? status : BLANK.status,
      hints: Math.max(Math.trunc(hints), 0),
    };
  }

  /** @param {Partial<typeof BLANK>} changes */
  change(changes) {
    const next = { ...this.now, ...changes };
    save(this.key, { ...next, edited: next.code !== this.cell.code });
  }

  /** The cell as a notebook has it: the code, and then the call of `check`, unless the learner has typed that. */
  get source() {
    const { code } = this.now;
    const calls = new RegExp(`^check\\(\\s*["']${this.cell.name}["']`, "m").test(code);
    return calls ? code : `${code.trimEnd()}\n\n\n${this.cell.call}`;
  }
}
