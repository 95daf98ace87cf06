// Keys pressed on a lab's control belong to that control. Left alone, JupyterLab takes Enter on a button to mean
// "edit this cell", and the up and down arrows on a slider to mean "select another cell".
window.addEventListener(
  "keydown",
  (event) => {
    const lab = event.target.closest?.(".hml-lab");
    const ours = /^(Arrow\w+|Enter|Home|End| )$/.test(event.key);
    const plain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
    lab?.toggleAttribute("data-lm-suppress-shortcuts", ours && plain);
  },
  true,
);
