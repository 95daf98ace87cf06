// Panels in a row: where each plotting area goes, and the axes around it.
import { drawLegend, legendRows, ROW } from "./legend.js";
import { drawMark, textWidth, UNIT } from "./marks.js";

/** @import { Axis, Box, Look, Panel, Paper, Plot } from "./types" */

const [TICK, LABEL, TITLE] = [14, 15.5, 16]; // sizes of letters
const LIGHT = { ink: "#1a1a1a", axis: "#555555", grid: "#ebedf0" };
const DARK = { ink: "#ececec", axis: "#9a9a9a", grid: "#282b2f" };

/** @param {Paper} paper @param {Panel[]} panels @param {Look[]} looks @param {Box} room @returns {Plot[]} */
export function drawRow(paper, panels, looks, room) {
  const total = panels.reduce((sum, panel) => sum + panel.width, 0);
  const widths = panels.map((panel) => (room.width * panel.width) / total);
  const legends = panels.map((panel, k) => legendRows(paper, panel.legend, widths[k] - 12));
  const top = room.y + (panels.some((panel) => panel.title) ? 29 : 12);
  const floor = room.y + room.height - 4 - ROW * Math.max(...legends.map((rows) => rows.length));
  let x = room.x;
  return panels.map((panel, k) => {
    const tile = { x, y: top, width: widths[k], height: floor - top };
    const box = plottingArea(paper, panel, tile);
    x += tile.width;
    if (!panel.bare) drawAxes(paper, panel, box, tile);
    drawCentred(paper, panel.title, TITLE, box.x + box.width / 2, box.y - 14, tile);
    const below = { x: tile.x + 6, y: floor, width: tile.width - 12, height: 0 };
    drawLegend(paper, legends[k], looks, below, box.x + box.width / 2);
    for (const mark of panel.marks) drawMark(paper, mark, looks[mark.look], box);
    return { panel, box };
  });
}

/** @param {Paper} paper @param {Axis} axis */
function widest(paper, axis) {
  return Math.max(0, ...axis.ticks.map(([, name]) => textWidth(paper, name, TICK)));
}

/** @param {Axis} axis */
function lines(axis) {
  return Math.max(1, ...axis.ticks.map(([, name]) => name.split("\n").length));
}

/** Margins have a minimum, so that most changes of ticks leave it in place. @param {Paper} paper @param {Panel} panel @param {Box} tile */
function plottingArea(paper, panel, tile) {
  const [beside, after, below] = panel.bare
    ? [8, 8, 8]
    : [Math.max(60, widest(paper, panel.y) + (panel.y.label ? 35 : 14)), 22, 29 + 16 * lines(panel.x)];
  const [room, tall] = [Math.max(tile.width - beside - after, 20), Math.max(tile.height - below, 20)];
  const height = panel.aspect ? Math.min(tall, room / panel.aspect) : tall;
  const width = panel.aspect ? height * panel.aspect : room;
  return { x: tile.x + beside + (room - width) / 2, y: tile.y + (tall - height) / 2, width, height };
}

/** @param {Paper} paper @param {Panel} panel @param {Box} box @param {Box} tile */
function drawAxes(paper, { x, y }, box, tile) {
  const { pen } = paper;
  const colours = paper.dark ? DARK : LIGHT;
  const bottom = box.y + box.height;
  const across = x.ticks.map(([place]) => box.x + (box.width * place) / UNIT);
  const up = y.ticks.map(([place]) => bottom - (box.height * place) / UNIT);
  pen.fillStyle = colours.grid;
  for (const at of x.named ? [] : across) rule(pen, at, box.y, 0, box.height);
  for (const at of y.named ? [] : up) rule(pen, box.x, at, box.width, 0);
  pen.fillStyle = colours.axis;
  rule(pen, box.x, box.y, 0, box.height);
  rule(pen, box.x, bottom, box.width, 0);
  for (const at of across) rule(pen, at, bottom, 0, 5);
  for (const at of up) rule(pen, box.x - 5, at, 5, 0);

  // Where labels would touch, numbers are thinned out. Names cannot be spared, so they are made smaller.
  const gap = Math.min(...across.slice(1).map((at, k) => Math.abs(at - across[k])));
  const crowding = (widest(paper, x) + 6) / gap;
  const [size, stride] = x.named ? [Math.max(TICK / Math.max(crowding, 1), 9), 1] : [TICK, Math.ceil(crowding) || 1];
  for (const [k, [, name]] of x.ticks.entries()) {
    for (const [j, line] of k % stride ? [] : name.split("\n").entries()) {
      drawCentred(paper, line, size, across[k], bottom + 15 + 16 * j, tile);
    }
  }
  drawCentred(paper, x.label, LABEL, box.x + box.width / 2, bottom + 18 + 16 * lines(x), tile);

  const reach = widest(paper, y);
  pen.textAlign = "right";
  for (const [k, [, name]] of y.ticks.entries()) {
    for (const [j, line] of name.split("\n").entries()) {
      pen.fillText(line, box.x - 8, up[k] + 16 * (j - (name.split("\n").length - 1) / 2));
    }
  }
  pen.save();
  pen.rotate(-Math.PI / 2);
  const upright = { x: -tile.y - tile.height, y: 0, width: tile.height + 20, height: 0 };
  drawCentred(paper, y.label, LABEL, -box.y - box.height / 2, box.x - Math.max(reach, 20) - 23, upright);
  pen.restore();
}

/** A thin line on whole pixels of the screen. @param {CanvasRenderingContext2D} pen @param {number[]} place */
function rule(pen, ...place) {
  const { a: zoom } = pen.getTransform();
  const thick = Math.max(Math.round(zoom), 1);
  const [x, y] = place.map((at) => Math.round(at * zoom - thick / 2) / zoom);
  pen.fillRect(x, y, place[2] + thick / zoom, place[3] + thick / zoom);
}

/**
 * Kept inside the tile: moved if that is enough, and else made smaller.
 * @param {Paper} paper @param {string} text @param {number} size @param {number} x @param {number} y @param {Box} tile
 */
function drawCentred(paper, text, size, x, y, tile) {
  const { pen } = paper;
  const room = tile.width - 4;
  let width = textWidth(paper, text, size);
  if (width > room) width = Math.min(textWidth(paper, text, Math.max((size * room) / width, 10)), room);
  pen.fillStyle = (paper.dark ? DARK : LIGHT).ink;
  pen.textAlign = "center";
  pen.fillText(text, Math.min(Math.max(x, tile.x + 2 + width / 2), tile.x + 2 + room - width / 2), y, room);
}
