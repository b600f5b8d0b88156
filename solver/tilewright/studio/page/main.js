import { json } from "./api.js";
import { h, mount, redraw } from "./dom.js";
import { Studio } from "./studio.js";
import { answerPane } from "./views/answer.js";
import { gallery } from "./views/gallery.js";
import { header } from "./views/header.js";
import { flipHeld, turnHeld } from "./views/laying.js";

function page(studio) {
  const { desk } = studio;
  const { editor } = desk;
  return [
    header(studio),
    h(
      "main",
      { key: desk.game.name, class: editor.setup ? "with-setup" : "" },
      h("section.card.stage", { "aria-label": "Position" }, editor.stage(desk, studio)),
      answerPane(studio),
      editor.setup && h("aside.setup", { "aria-label": "Settings" }, editor.setup(desk)),
    ),
    gallery(studio),
  ];
}

function shortcut(studio, event) {
  const { desk } = studio;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (key === "s") return () => studio.save();
    if (event.target.matches("input")) return null;
    if (key === "y" || (key === "z" && event.shiftKey)) return () => desk.redo();
    return key === "z" && (() => desk.undo());
  }
  if (!desk.held || event.altKey || event.target.matches("input, select, textarea")) return null;
  if (key === "escape") return () => (desk.held = null);
  if (key === "r") return () => turnHeld(desk);
  return key === "f" && desk.held.sides.length > 1 && (() => flipHeld(desk));
}

const studio = new Studio(await json("start"));
mount(document.getElementById("studio"), () => page(studio));
addEventListener("keydown", (event) => {
  const action = shortcut(studio, event);
  if (!action) return;
  event.preventDefault();
  action();
  redraw();
});
