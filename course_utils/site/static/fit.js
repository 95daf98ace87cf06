// Run on a handout before it is printed. Paper cannot scroll, so a formula, a table or code that is too wide is shrunk.
document.fonts.ready.then(() => {
  const SMALLEST_CODE = 0.8; // a line that is longer still is folded
  const boxes = /** @type {HTMLElement[]} */ ([
    ...document.querySelectorAll("div.math, .table-wrapper, .text_html, pre"),
  ]);
  const scales = boxes.map((box) => box.clientWidth / box.scrollWidth);
  boxes.forEach((box, k) => {
    if (!(scales[k] < 1)) return;
    const scale = 0.97 * scales[k];
    box.style.zoom = String(box.matches("pre") ? Math.max(scale, SMALLEST_CODE) : scale);
    if (box.matches("pre")) box.style.whiteSpace = "pre-wrap";
  });
});
