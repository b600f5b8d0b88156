// A scene from the library: its panels, legend and table.

import { h } from "../dom.js";
import { panelSvg } from "./panel.js";

const drawn = new WeakMap();

export function sceneView(scene) {
  if (!drawn.has(scene)) drawn.set(scene, draw(scene));
  return drawn.get(scene);
}

function draw({ panels, legend, table }) {
  const figure = (panel) =>
    h(
      "figure",
      null,
      h("h3", null, panel.title),
      panelSvg(panel),
      h("figcaption", null, panel.caption),
    );
  const entry = ({ name, fill }) => h("li", null, h("i", { style: `background: ${fill}` }), name);
  const crowding =
    panels.length > 6 ? "many" : panels.length > 2 ? "several" : panels.length > 1 && "two";
  return h(
    "div.scene",
    null,
    h("div.panels", { class: crowding }, panels.map(figure)),
    legend.length > 0 && h("ul.legend", null, legend.map(entry)),
    table && tableView(table),
  );
}

export function tableView({ headings, rows, numeric = [] }, label) {
  const line = (tag) => (texts) =>
    h(
      "tr",
      null,
      texts.map((text, column) => h(tag, { class: numeric[column] && "number" }, text)),
    );
  return h(
    "div.scrolls",
    null,
    h(
      "table",
      { "aria-label": label },
      h("thead", null, line("th")(headings)),
      h("tbody", null, rows.map(line("td"))),
    ),
  );
}
