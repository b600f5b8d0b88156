// The games, and what can be done with a whole position.

import { h } from "../core/view.js";
import { button, iconButton } from "./controls.js";
import { openGallery } from "./gallery.js";
import { openSheet } from "./sheet.js";

const LOGO = new URL("../icon.svg", import.meta.url).href;

export function header(studio) {
  const { desk } = studio;
  const tab = ({ game }) =>
    h(
      "button",
      { "aria-current": game === desk.game, onclick: () => studio.turnTo(game.name) },
      game.title,
    );

  function openChosenFile({ target }) {
    if (target.files.length) studio.openFile(target.files[0]).then(() => (target.value = ""));
  }

  return h(
    "header",
    null,
    h("h1", null, h("img", { src: LOGO, alt: "" }), h("span", null, "Tilewright")),
    h("nav", { "aria-label": "Games" }, studio.desks.map(tab)),
    h(
      "div.commands",
      null,
      command("Gallery", "gallery", () => openGallery(studio)),
      command("New", "new", () => studio.startAfresh()),
      command("Open", "open", () => document.getElementById("file").click()),
      command("Save", "save", () => studio.save()),
      command("Print", "print", () => openSheet("print")),
      iconButton("Undo", "undo", () => desk.undo(), {
        class: "quiet",
        disabled: !desk.history.past.length && desk.store.isIdle,
        repeats: true,
      }),
      iconButton("Redo", "redo", () => desk.redo(), {
        class: "quiet",
        disabled: !desk.history.future.length,
        repeats: true,
      }),
      h("input", { id: "file", type: "file", hidden: true, onchange: openChosenFile }),
    ),
  );
}

function command(label, icon, onclick) {
  return button(label, onclick, { icon, class: "quiet", "aria-label": label, title: label });
}
