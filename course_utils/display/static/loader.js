// anywidget loads one text, which has no folder to import from. So the modules come with it, and get addresses here.

/** @param {Record<string, string>} sources by file name, each after those that it imports; the last is the widget */
export async function load(sources) {
  /** @type {Record<string, string>} */
  const addresses = {};
  for (const [name, source] of Object.entries(sources)) {
    const text = source.replace(/^(import .*)"\.\/(.+)";$/gm, (_, start, file) => `${start}"${addresses[file]}";`);
    addresses[name] = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  }
  const all = Object.values(addresses);
  const widget = await import(all[all.length - 1]);
  all.forEach(URL.revokeObjectURL);
  return widget.default;
}
