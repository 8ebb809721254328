// Results as tables, and as a plot.

import { h } from "./dom.js";

/** @import { Grid, Plot } from "./scene.js" */

const [WIDTH, HEIGHT, LEFT, MARGIN] = [600, 170, 58, 12];

/** A column of percentages has a bar behind each number. @param {Grid} grid */
export function gridTable({ title, heads, rows }) {
  const cell = (/** @type {number} */ count, /** @type {number} */ column) => {
    return h("td", heads[column].endsWith("%") ? { class: "share", vars: { count } } : {}, count);
  };
  const top = [title, ...heads].map((head) => h("th", { scope: "col" }, head));
  const body = rows.map(([name, row]) =>
    h("tr", {}, h("th", { scope: "row" }, name), row.map(cell)),
  );
  const table = h("table", {}, h("thead", {}, h("tr", {}, top)), h("tbody", {}, body));
  return h("div.grid", { tabindex: 0 }, table);
}

/** @param {Plot} plot */
export function plotFigure({ title, percents, marked, mark }) {
  const step = (WIDTH - LEFT - MARGIN) / (percents.length - 1);
  const x = (/** @type {number} */ place) => LEFT + place * step;
  const y = (/** @type {number} */ share) =>
    HEIGHT - MARGIN - (share * (HEIGHT - 2 * MARGIN)) / 100;
  const line = percents.map((percent, place) => `${x(place)},${y(percent)}`).join(" ");
  const rules = [0, 50, 100].flatMap((percent) => [
    h("line", { x1: LEFT, x2: WIDTH - MARGIN, y1: y(percent), y2: y(percent) }),
    h("text", { x: LEFT - 8, y: y(percent) + 4 }, `${percent}%`),
  ]);
  const drawing = h(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `${title}: ${percents.at(-1)}%`,
    },
    rules,
    h("polygon", { points: `${LEFT},${y(0)} ${line} ${WIDTH - MARGIN},${y(0)}` }),
    h("polyline", { points: line }),
    marked.map((place) => h("circle", { cx: x(place), cy: y(percents[place]), r: 4 })),
  );
  const legend = marked.length > 0 && h("small.legend", {}, mark);
  return h("figure.plot", {}, h("figcaption", {}, title), drawing, legend);
}
