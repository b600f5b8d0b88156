// Figures from a picture, and what the library saw in it.

import { POSITION, isSame } from "../../documents.js";
import { counted } from "../../core/messages.js";
import { sendPicture, stemOf } from "../../core/pictures.js";
import { h } from "../../core/view.js";
import { advice, button, sentenceCase } from "../../views/controls.js";
import { openSheet, sheet } from "../../views/sheet.js";
import { viewBoxOf } from "./mat.js";
import { boxOf, pathOf } from "./plane.js";

/** @import { Desk } from "../../core/desk.js" */
/** @import { Document, Tables } from "../../core/editor.js" */

const KEY = "A figure is outlined in green if a layout was found for it, and otherwise in red.";

/** @type {{ seen?: string, cause?: string, documents: Document[] }} Of the last picture. */
let page = { documents: [] };

/**
 * Each figure becomes a document, and the first is opened.
 * @param {any} studio
 * @param {File} file
 */
export function openFigures(studio, file) {
  return studio.desk.attempt(async (/** @type {AbortSignal} */ signal) => {
    const { figures, seen, cause, notices } = await sendPicture("figures", file, {}, signal);

    /** @param {Tables} figure */
    function documentOf({ game, name, tables }) {
      /** @param {Document} it */
      const isTwin = (it) => it.game === game && isSame(it.work.tables, tables);
      const work = { tables, aside: seen ? { seen, notices } : {} };
      return (
        studio.documents.list(POSITION).find(isTwin) ??
        studio.documents.create({ game, name: name || stemOf(file), work })
      );
    }

    page = { seen, cause, documents: figures.map(documentOf) };
    if (figures.length) await studio.openDocument(page.documents[0]);
    if (figures.length !== 1) openSheet("figures");
  });
}

/** @param {string | undefined} name */
const seenPicture = (name) =>
  h("img.seen", { src: `api/photographs/${name}`, alt: "The picture, with what was read outlined" });

/** @param {number[][][]} outline */
function silhouette(outline) {
  const viewBox = viewBoxOf(/** @type {any} */ (boxOf(outline.flat())));
  return h("svg.exhibit-picture.silhouette", { viewBox }, h("path", { d: pathOf(outline) }));
}

/** @param {any} studio */
export function figuresSheet(studio) {
  const { seen, cause, documents } = page;
  const title = cause ? "No figure was found" : `${counted(documents.length, "figure")} found`;

  /** @type {(document: Document, close: () => void) => any} */
  function exhibit(document, close) {
    const { outline, doubt } = document.work.tables ?? {};
    return h(
      "button.exhibit",
      { key: document.id, onclick: () => (close(), studio.openDocument(document)) },
      outline && silhouette(outline),
      h("strong", null, document.name),
      doubt && h("small", null, "It may have been misread."),
    );
  }

  const cure = "Use a picture of the figure on a plain background that shows all round it.";
  return sheet("figures", title, (/** @type {() => void} */ close) => [
    advice(cause ? `${sentenceCase(cause)}. ${cure}` : "Each is kept in My work. Pick one to play."),
    h("div.shelf", null, ...documents.map((document) => exhibit(document, close))),
    h("h3", null, "What was seen"),
    seenPicture(seen),
    !cause && advice(KEY),
  ]);
}

/**
 * It stays until the reading is accepted. Only then can the figure be called impossible.
 * @param {Desk} desk
 */
export function doubtNote(desk) {
  const { seen, notices = [] } = desk.aside;
  const { doubt } = desk.tables;
  if (!doubt && !notices.length) return null;

  function accept() {
    desk.change((tables, aside) => {
      delete tables.doubt;
      delete aside.notices;
    });
  }

  return h(
    "div.doubtful-reading",
    null,
    seen && seenPicture(seen),
    h(
      "div.stack",
      null,
      h("strong", null, "Is this the figure that you meant?"),
      h("p", null, doubt ? `No layout was found, and ${doubt}.` : notices.join(" ")),
      h("div.row", null, button("Looks right", accept, { icon: "tick" })),
    ),
  );
}
