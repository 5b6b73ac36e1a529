/** The page's icons, as strokes on a grid of 24. Each condition has a shape of its own, so colour never stands alone. */

import { html, svg } from "./dom.js";

const RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0";

/** @type {Record<string, string>} */
const STROKES = {
  bridge: "M2 16h20M6 5v15M18 5v15M2 12q3-2 4-6q6 10 12 0q1 4 4 6M12 11v5",
  attack: "M20 4v4L10 18l-4-4L16 4zM4.5 12.5l7 7M8 16l-4 4",
  add: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  import: "M12 15V4M7.5 8.5L12 4l4.5 4.5M4 15v5h16v-5",
  options: "M4 7h9M17 7h3M4 17h3M11 17h9M13 7a2 2 0 1 0 4 0a2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  theme:
    "M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1 1M18 18l1 1M5 19l1-1M18 6l1-1",
  next: "M7 5l8 7l-8 7z",
  round: "M5 5l8 7l-8 7zM18 5v14",
  stop: "M6 6h12v12H6z",
  time: `${RING}M12 7v5l3 2`,
  undo: "M8 5L4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11H9",
  redo: "M16 5l4 4l-4 4M20 9H10a5.5 5.5 0 0 0 0 11h5",
  send: "M20 5v9H5M9 10l-4 4l4 4",
  yes: "M5 13l4.5 4.5L19 7",
  warning: "M12 4l10 17H2zM12 10v5M12 18v.01",
  question: `${RING}M9.5 9.5a2.5 2.5 0 1 1 4 2q-1.5 1-1.5 2M12 17v.01`,
  stunned: "M13 3L5 14h6l-1 7l9-11h-6z",
  unconscious: "M4 11h8l-8 9h8M15 4h5l-5 6h5",
  knocked_down: "M12 4v11M7 10.5l5 5l5-5M4 20h16",
  dazed: "M12 12a2 2 0 0 1 4 0a4 4 0 0 1-8 0a6 6 0 0 1 12 0a8 8 0 0 1-16 0",
  dying: "M2 12h5l3-7l4 14l3-7h5",
  dead: "M8 21v-4a8 8 0 1 1 8 0v4zM9 11v1M15 11v1M12 18v3",
};

/** @param {string} name A name above or a condition's kind. A kind that is new to the page gets a ring. */
export function icon(name) {
  const path = svg("path", { d: STROKES[name] ?? RING });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
}

export function logo() {
  return html("span", { class: "logo", title: "vttbridge" }, icon("bridge"));
}
