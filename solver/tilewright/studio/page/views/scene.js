// A scene from the library: its panels, legend and table.

import { h } from "../core/view.js";
import { byObject } from "../memo.js";
import { panelSvg } from "./panel.js";
import { turntable } from "./turntable.js";

export function sceneView(scene) {
  return [scene.solid && turntable(scene.solid), stillView(scene)];
}

const stillView = byObject(({ columns, legend, table, solid, ...scene }) => {
  const panels = scene.panels.filter((panel) => !(solid && panel.is_perspective));
  const startsRow = (at) =>
    !panels[at].continues && (panels[at + 1]?.continues || panels[at - 1]?.continues);
  const figure = (panel, at) =>
    h(
      "figure",
      { class: startsRow(at) && "starts-row" },
      h("h3", null, panel.title),
      panelSvg(panel),
      h("figcaption", null, panel.caption),
    );
  const entry = ({ name, fill }) => h("li", null, h("i", { style: `background: ${fill}` }), name);
  const across = columns ?? panels.length;
  const crowding = across > 6 ? "many" : across > 2 ? "several" : across > 1 && "two";
  return h(
    "div.scene",
    null,
    h("div.panels", { class: crowding }, panels.map(figure)),
    legend.length > 0 && h("ul.legend", null, legend.map(entry)),
    table && tableView(table),
  );
});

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
