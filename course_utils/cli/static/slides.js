// Run the notebook, start jupyterlab-deck, and turn its pages a slide at a time.
// Deck 0.2 does not know the slide type "-", stops at every cell of a slide, and binds its keys to an element that
// JupyterLab 4 no longer focuses.
/** @typedef {any} Jupyter an object of JupyterLab's, whose types are not installed */
(async () => {
  const status = document.body.appendChild(document.createElement("div"));
  status.id = "hml-status";
  status.className = "hml-cover";
  const words = JSON.parse(document.getElementById("hml-words")?.textContent ?? "{}");
  status.textContent = words.running;

  /** @param {() => Jupyter} find */
  const until = async (find) => {
    while (!find()) await new Promise((resolve) => setTimeout(resolve, 50));
    return find();
  };
  const app = await until(() => Reflect.get(window, "jupyterapp"));
  await app.restored;
  const panel = await until(() => [...app.shell.widgets("main")].find((widget) => widget.content?.activeCell));
  /** @type {{widgets: Jupyter[], [name: string]: Jupyter}} */
  const notebook = panel.content;
  await panel.context.ready;
  await panel.sessionContext.ready;

  /** @param {Jupyter} cell */
  const slideType = (cell) => cell.model.getMetadata("slideshow")?.slide_type;
  const starts = () =>
    notebook.widgets.flatMap((cell, index) => {
      const type = slideType(cell);
      return ["slide", "subslide", "fragment"].includes(type) || (index === 0 && !type) ? [index] : [];
    });
  const position = () => starts().findLastIndex((index) => index <= notebook.activeCellIndex);
  /** @param {number} number */
  const show = (number) => {
    const all = starts();
    notebook.deselectAll();
    for (const cell of notebook.widgets) if (cell.model.type === "markdown") cell.rendered = true;
    notebook.activeCellIndex = all[Math.max(0, Math.min(number, all.length - 1))];
    notebook.activeCell.node.focus({ preventScroll: true });
    notebook.outerNode.scrollTop = 0;
  };

  for (const cell of notebook.widgets) {
    if (slideType(cell) === "-") cell.model.deleteMetadata("slideshow");
    cell.toggleClass("hml-figure-cell", (cell.model.getMetadata("tags") ?? []).includes("figure"));
  }
  app.shell.activateById(panel.id);
  await until(() => app.shell.currentWidget === panel);
  const ran = await app.commands.execute("notebook:run-all-cells").catch(() => false);
  panel.model.dirty = false; // or closing the tab asks about unsaved changes

  const presenting = () => document.body.dataset.jpDeckMode === "presenting";
  /** @type {Record<string, number>} */
  const arrows = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
  /** @param {Event} event @param {number} step */
  const turn = (event, step) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    show(position() + step);
  };
  window.addEventListener(
    "keydown",
    (event) => {
      const { key } = event;
      const target = /** @type {Element} */ (event.target);
      if (!presenting() || event.ctrlKey || event.metaKey || event.altKey) return;
      if (target.closest(".cm-editor, .jp-Dialog, .lm-CommandPalette, .lm-Menu")) return;
      const control = target.closest("[role=slider], input, select, textarea, [contenteditable=true]");
      // Page Up and Page Down are what a clicker sends, so they work from inside a lab too.
      if (key === "PageDown" || key === "PageUp") turn(event, key === "PageDown" ? 1 : -1);
      else if (key === "Escape") turn(event, 0);
      // A stray letter would edit the notebook: a clicker's "blank screen" sends B, which inserts a cell.
      else if (/^\S$/.test(key) || (key === "Enter" && !event.shiftKey)) event.stopImmediatePropagation();
      else if (control) return;
      else if (key in arrows) turn(event, arrows[key]);
      else if (key === " " && !target.closest("button, summary")) turn(event, event.shiftKey ? -1 : 1);
      else if (key === "Home" || key === "End") turn(event, key === "End" ? Infinity : -Infinity);
    },
    true,
  );
  window.addEventListener(
    "click",
    (event) => {
      const target = /** @type {Element} */ (event.target);
      if (target.closest(".jp-deck-mod-direction-forward")) turn(event, 1);
      if (target.closest(".jp-deck-mod-direction-back")) turn(event, -1);
    },
    true,
  );

  const failed = notebook.widgets.findIndex((cell) =>
    cell.model.toJSON().outputs?.some((/** @type {Jupyter} */ output) => output.ename),
  );
  const warning = ran ? "" : `${(failed < 0 ? words.stopped : words.stoppedAt).replace("{cell}", failed + 1)} `;
  const count = () => (status.textContent = `${warning}${position() + 1} / ${starts().length}`);
  show(0);
  await app.commands.execute("deck:start");
  await until(() => panel.hasClass("jp-Deck"));
  show(0);
  notebook.activeCellChanged.connect(count);
  count();
  status.className = "hml-ready";
})();
