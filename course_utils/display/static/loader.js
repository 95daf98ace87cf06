// anywidget loads one text, which has no folder to import from. So the modules come with it, and get addresses here.

/** @param {Record<string, string>} sources by file name, each after those that it imports; the last is the widget */
export async function load(sources) {
  /** @type {Map<string, string>} by a module's text, so that all widgets on the page share it */
  const known = Reflect.get(globalThis, "hmlModules") ?? new Map();
  Reflect.set(globalThis, "hmlModules", known);
  /** @type {Record<string, string>} */
  const addresses = {};
  for (const [name, source] of Object.entries(sources)) {
    const text = source.replace(/^(import .*)"\.\/(.+)";$/gm, (_, start, file) => `${start}"${addresses[file]}";`);
    addresses[name] = known.get(text) ?? URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
    known.set(text, addresses[name]);
  }
  return (await import(Object.values(addresses).at(-1) ?? "")).default;
}
