/** The line chart of how each condition's chance grows with damage. */

import { html, svg } from "../ui/dom.js";
import { along, percent } from "./scale.js";

/** @import { ConditionName, Chances } from "../shapes.js" */
/** @typedef {{label: string, chances: Chances}} Rung */
/** @typedef {ConditionName & {marker: string, dashes: string}} Series */

// Lines differ by marker and dash as well as by colour. Hollow markers let lines that coincide show through.
const STYLES = [
  { marker: "M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", dashes: "none" },
  { marker: "M-3.5-3.5h7v7h-7z", dashes: "8 4" },
  { marker: "M0 5L5-4H-5z", dashes: "2 4" },
  { marker: "M0-5L5 0L0 5L-5 0z", dashes: "10 3 2 3" },
  { marker: "M0-5L5 4H-5z", dashes: "4 3" },
  { marker: "M-4-4L4 4M4-4L-4 4", dashes: "14 4" },
];
const MOST_LABELS = 8;
// A line that never leaves the axis is only clutter. The table still has it.
const LEAST_DRAWN = 0.005;

/** @type {(series: Series, x: string, y: string, tooltip?: string) => SVGElement} */
function marker(series, x, y, tooltip) {
  const title = tooltip && svg("title", {}, tooltip);
  return svg("svg", { x, y }, svg("path", { class: "marker", d: series.marker }, title));
}

/** @type {(index: number, rungs: Rung[]) => number} */
const across = (index, rungs) => index / (rungs.length - 1);

/** @type {(series: Series, rungs: Rung[]) => SVGElement} */
function line(series, rungs) {
  const points = rungs.map(({ label, chances }, index) => {
    const chance = chances[series.kind] ?? 0;
    return {
      x: across(index, rungs),
      y: 1 - chance,
      tooltip: `${series.label} at ${label}: ${percent(chance)}`,
    };
  });
  const path = svg("polyline", {
    class: "line",
    points: points.map(({ x, y }) => `${x * 100},${y * 100}`).join(" "),
    "stroke-dasharray": series.dashes,
  });
  return svg(
    "g",
    { "data-condition": series.kind },
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, path),
    ...points.map(({ x, y, tooltip }) => marker(series, along(x), along(y), tooltip)),
  );
}

/** @param {Rung[]} rungs */
function axes(rungs) {
  const levels = [0, 0.25, 0.5, 0.75, 1].flatMap((chance) => {
    const y = along(1 - chance);
    return [
      svg("line", { x1: 0, x2: "100%", y1: y, y2: y }),
      svg("text", { x: -10, y, dy: 4, "text-anchor": "end" }, percent(chance)),
    ];
  });
  const every = Math.ceil(rungs.length / MOST_LABELS);
  const labels = rungs.map(({ label }, index) => {
    const place = { x: along(across(index, rungs)), y: "100%", dy: 20, "text-anchor": "middle" };
    return index % every === 0 && svg("text", place, label);
  });
  return svg("g", { class: "axes" }, ...levels, ...labels);
}

/** @param {Series} series */
function legendItem(series) {
  const stroke = svg("line", {
    class: "line",
    x1: 0,
    x2: 34,
    y1: 7,
    y2: 7,
    "stroke-dasharray": series.dashes,
  });
  const sample = svg(
    "svg",
    { width: 34, height: 14, "aria-hidden": "true" },
    stroke,
    marker(series, "17", "7"),
  );
  return html("li", { "data-condition": series.kind }, sample, series.label);
}

/**
 * @param {ConditionName[]} conditions
 * @param {Rung[]} rungs At least two.
 */
export function ladderChart(conditions, rungs) {
  const shown = conditions
    .map((condition, index) => ({ ...condition, ...STYLES[index % STYLES.length] }))
    .filter(({ kind }) => rungs.some(({ chances }) => chances[kind] >= LEAST_DRAWN));
  if (!shown.length) {
    return [
      html("p", { class: "placeholder" }, `No real chance of a condition, even at ${rungs.at(-1)?.label}.`),
    ];
  }
  const label = "Chance of each condition as damage rises. The same figures are in the table that follows.";
  const lines = shown.map((series) => line(series, rungs));
  return [
    html("div", { class: "plot" }, svg("svg", { role: "img", "aria-label": label }, axes(rungs), ...lines)),
    html("ul", { class: "legend" }, ...shown.map(legendItem)),
  ];
}

/**
 * The chart's figures, for reading exactly and for screen readers.
 * @param {ConditionName[]} conditions
 * @param {Rung[]} rungs
 */
export function ladderTable(conditions, rungs) {
  const shown = conditions.filter(({ kind }) => rungs.some(({ chances }) => chances[kind]));
  const heads = ["Damage", ...shown.map(({ label }) => label)].map((text) =>
    html("th", { scope: "col" }, text),
  );
  const rows = rungs.map(({ label, chances }) => {
    const cells = shown.map(({ kind }) => html("td", {}, percent(chances[kind] ?? 0)));
    return html("tr", {}, html("th", { scope: "row" }, label), ...cells);
  });
  return html("table", {}, html("thead", {}, html("tr", {}, ...heads)), html("tbody", {}, ...rows));
}
