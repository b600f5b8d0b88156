import { json } from "./api.js";
import { commitTyping, connectFields } from "./core/fields.js";
import { Documents } from "./documents.js";
import { h, mount, redraw } from "./core/view.js";
import { EDITORS } from "./editors/index.js";
import { figuresSheet } from "./editors/tangram/pictures.js";
import { mosaicSheet } from "./editors/tiling/pictures.js";
import { PHONE } from "./screen.js";
import { Studio } from "./studio.js";
import { takeOverOldStorage } from "./takeover.js";
import { answerPane } from "./views/answer.js";
import { gallery } from "./views/gallery.js";
import { header } from "./views/header.js";
import { flipHeld, turnHeld } from "./views/laying.js";
import { printSheet } from "./views/printing.js";
import { documentBar, workSheet } from "./views/work.js";
import { watch } from "./watch.js";

function page(studio) {
  const { desk } = studio;
  const { editor } = desk;
  return [
    header(studio),
    ...documentBar(studio),
    h(
      "main",
      { key: desk.game.name, class: editor.setup ? "with-setup" : "" },
      h("section.card.stage", { "aria-label": "Position" }, stage(studio)),
      answerPane(studio),
      editor.setup && h("aside.setup", { "aria-label": "Settings" }, editor.setup(desk)),
    ),
    gallery(studio),
    workSheet(studio),
    printSheet(desk),
    figuresSheet(studio),
    mosaicSheet(desk),
  ];
}

/** On a phone the turn's controls come straight after the board, or else first. */
function stage(studio) {
  const { desk } = studio;
  const content = desk.editor.stage(desk, studio);
  const turn = PHONE.matches && desk.editor.turn?.(desk);
  const board = content.findIndex((node) => node?.props?.class === "board-frame");
  return content.toSpliced(Math.max(board, 0) + 1, 0, turn && h("div.stack", null, turn));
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

/** By the second click another button may lie under the pointer, so it is dropped for them all. */
function dropSecondClick(event) {
  if (event.detail > 1 && event.target.closest("button:not([repeats])")) event.stopPropagation();
}

for (const href of new Set([...EDITORS.values()].map((editor) => editor.stylesheet))) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  if (href) document.head.append(link);
}
const [catalogue, documents] = await Promise.all([json("start"), Documents.load()]);
await takeOverOldStorage(documents, catalogue.games);
const studio = new Studio(catalogue, documents);
connectFields(() => studio.desk.store);
mount(document.getElementById("studio"), () => page(studio));
document.querySelector("nav [aria-current=true]").scrollIntoView({ block: "nearest" });
watch(studio);
PHONE.addEventListener("change", redraw);
addEventListener("click", dropSecondClick, { capture: true });
// Not every browser takes the focus from a field when a button is pressed.
addEventListener("click", ({ target }) => target.closest("button") && commitTyping(), true);
addEventListener("keydown", (event) => {
  const action = shortcut(studio, event);
  if (!action) return;
  event.preventDefault();
  action();
  redraw();
});
addEventListener("dragover", (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  const { files } = event.dataTransfer;
  if (!files.length) return;
  event.preventDefault();
  studio.openFile(...files);
});
