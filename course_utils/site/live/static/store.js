// The learner's answers and progress, by the name of the exercise, drill or question. A name is the same in every
// edition and language. Other pages of this host can write here too, so nothing that is read is trusted as HTML.

/** @typedef {Record<string, string | number | boolean>} Entry */

const PREFIX = "how-machines-learn/";

/** @type {Record<string, string>} what storage refused. The tab's history holds it over a reload */
const unsaved = { ...history.state?.unsaved };
/** @type {(() => void)[]} */
const watchers = [];

/** A field that is missing, or is not of the same type as in `blank`, is taken from that.
 * @template {Entry} Kind @param {string} key @param {Kind} blank @returns {Kind} */
export function load(key, blank) {
  try {
    const found = Object.entries(JSON.parse(unsaved[key] ?? localStorage.getItem(PREFIX + key) ?? "{}"));
    return { ...blank, ...Object.fromEntries(found.filter(([name, value]) => typeof value === typeof blank[name])) };
  } catch {
    return { ...blank };
  }
}

/** @param {string} key @param {Entry} entry */
export function save(key, entry) {
  const before = anyUnsaved();
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(entry));
    delete unsaved[key];
  } catch {
    unsaved[key] = JSON.stringify(entry);
  }
  if (before || anyUnsaved()) keepInHistory();
  for (const watcher of watchers) watcher();
}

export function anyUnsaved() {
  return Object.keys(unsaved).length > 0;
}

/** It is called now, and after any change here or in another tab. @param {() => void} watcher */
export function watch(watcher) {
  watchers.push(watcher);
  watcher();
}

function keepInHistory() {
  try {
    history.replaceState({ ...history.state, unsaved }, "");
  } catch {
    // Browsers limit how often this is done. The next change tries again.
  }
}

addEventListener("hashchange", () => anyUnsaved() && keepInHistory());
for (const event of ["storage", "pageshow"]) {
  addEventListener(event, () => {
    for (const watcher of watchers) watcher();
  });
}
