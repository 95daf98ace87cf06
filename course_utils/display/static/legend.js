// A panel's legend: under it, where it covers no data, in as many rows as it needs.
import { drawArea, drawLine, drawPoints, textWidth } from "./marks.js";

/** @import { Box, Key, Look, Paper } from "./types" */
/** @typedef {{key: Key, swatch: number, width: number}[][]} Rows */

export const ROW = 19;
const SIZE = 14;
const GAP = 15;

/** Rows of about equal length. @param {Paper} paper @param {Key[]} keys @param {number} room @returns {Rows} */
export function legendRows(paper, keys, room) {
  const entries = keys.map((key) => {
    const swatch = key.swatch === "points" || key.swatch === "area" ? 14 : 30;
    return { key, swatch, width: swatch + 6 + textWidth(paper, key.label, SIZE) + GAP };
  });
  for (let count = 1; entries.length; count++) {
    const most = Math.ceil(entries.length / count);
    const rows = Array.from({ length: Math.ceil(entries.length / most) }, (_, k) =>
      entries.slice(k * most, (k + 1) * most),
    );
    if (most === 1 || rows.every((row) => length(row) <= room)) return rows;
  }
  return [];
}

/** @param {Rows[number]} row */
function length(row) {
  return row.reduce((sum, entry) => sum + entry.width, -GAP);
}

/** @param {Paper} paper @param {Rows} rows @param {Look[]} looks @param {Box} room @param {number} centre */
export function drawLegend(paper, rows, looks, room, centre) {
  const { pen, font } = paper;
  pen.font = `${SIZE}px ${font}`;
  pen.textAlign = "left";
  for (const [k, row] of rows.entries()) {
    const y = room.y + (k + 0.5) * ROW;
    let x = Math.max(Math.min(centre - length(row) / 2, room.x + room.width - length(row)), room.x);
    for (const { key, swatch, width } of row) {
      for (const [j, look] of key.looks.entries()) {
        const part = swatch / key.looks.length;
        pen.save();
        drawSwatch(paper, key, looks[look], { x: x + j * part, y: y - 5, width: part, height: 10 });
        pen.restore();
      }
      pen.fillText(key.label, x + swatch + 6, y, room.width - swatch - 6);
      x += width;
    }
  }
}

/** @param {Paper} paper @param {Key} key @param {Look} look @param {Box} box */
function drawSwatch(paper, { swatch }, look, box) {
  const [left, right, top, bottom] = [box.x, box.x + box.width, box.y, box.y + box.height];
  const plain = { ...look, alpha: Math.max(look.alpha, 0.5), size: Math.min(Math.max(look.size, 5), 12) };
  if (swatch === "area" || swatch === "shades") {
    const corners = [left, top, right, top, right, bottom, left, bottom, left, top];
    drawLine(paper, corners, { ...look, alpha: 1, dashes: [], width: look.width && 0.6 });
    drawArea(paper, corners, look, [0]);
    return;
  }
  if (swatch !== "points") drawLine(paper, [left, top + 5, right, top + 5], plain);
  if (swatch !== "line") drawPoints(paper, [(left + right) / 2, top + 5], plain);
}
