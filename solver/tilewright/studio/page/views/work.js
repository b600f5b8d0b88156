// The document on the desk, whether it is safe, and the list of them all.

import { POSITION } from "../documents.js";
import { textInput } from "../core/fields.js";
import { h } from "../core/view.js";
import { advice, button, faultNote, iconButton } from "./controls.js";
import { openSheet, sheet } from "./sheet.js";

let doomed = null;
let renaming = null;

export function documentBar(studio) {
  const { desk, documents } = studio;
  const { document } = desk;
  const rename = (name) => (
    documents.change(document, { name: name || document.name }),
    desk.keepPlace()
  );

  function openList() {
    doomed = renaming = null;
    openSheet("work");
    documents.pull().catch(() => {});
  }

  return [
    h(
      "div.document-bar",
      { "data-unsent": documents.hasUnsent },
      button("My work", openList, { icon: "shelf" }),
      textInput("Name of this document", document.name, rename, { key: document.id }),
      h("span.advice.keeping", null, keeping(desk)),
    ),
    h("div.warnings", { "aria-live": "assertive" }, warning(documents, desk)),
  ];
}

/** "Kept" means that all that is on show is on disk. */
function keeping({ documents, document, store }) {
  if (documents.fault || store.stall) return "Not kept yet";
  if (documents.hasUnsent || !store.isIdle) return "Keeping…";
  return documents.isKept(document) && "Kept";
}

function warning(documents, desk) {
  const { hasStorage, copied } = documents;
  const fault = documents.fault ?? desk.store.stall;
  const say = (...content) => h("p.warning", null, content);
  if (fault) {
    const cause = fault.isGone
      ? `The studio has stopped. Run “tilewright studio --port ${location.port}” again.`
      : `Your work is not on disk. ${fault.brief}`;
    const fate = hasStorage
      ? "Until then, your latest changes wait in this browser."
      : "This browser’s storage is full or off, so closing this tab now would lose them.";
    return say(`${cause} ${fault.isGone ? fate : `Use Save. ${hasStorage ? "" : fate}`}`);
  }
  if (copied) {
    return say(
      `Another tab changed this too. Both are kept in My work: this tab’s is “${copied.name}”.`,
      button("OK", () => (documents.copied = null), { class: "quiet" }),
    );
  }
  return (
    !hasStorage &&
    say(
      "This browser’s storage is full or off. Your work is kept only if the studio is running as you make it.",
    )
  );
}

export function workSheet(studio) {
  const { desk, desks, documents } = studio;
  const shelves = [...new Set([desk, ...desks])].flatMap(({ game, ownEditor }) =>
    Object.entries({ [POSITION]: game, ...ownEditor?.kinds }).map(([kind, { title }]) => ({
      title,
      listed: documents.list(kind).filter((document) => document.game === game.name),
    })),
  );
  const shelf = ({ title, listed }) =>
    listed.length > 0 &&
    h(
      "section",
      null,
      h("h3", null, title),
      h(
        "ul.documents",
        null,
        listed.map((document) => entry(studio, document)),
      ),
    );
  return sheet("work", "My work", () => [
    faultNote(desk.fault?.isGone && desk.fault),
    shelves.map(shelf),
    !documents.list().length && h("h3", null, "Whatever you draw or play will be listed here."),
    advice(`Every change is kept on this computer, in ${documents.folder}`),
  ]);
}

function entry(studio, document) {
  const { name, changed } = document;
  const row = (...content) => h("li", { key: document.id, "aria-label": name }, content);
  if (doomed === document) {
    return row(
      h("strong", null, `Delete “${name}” for good?`),
      button("Keep it", () => (doomed = null)),
      button("Delete", () => studio.deleteDocument(document), { class: "danger" }),
    );
  }
  if (renaming === document) {
    const rename = (to) => studio.documents.change(document, { name: to || name });

    function onkeydown(event) {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      event.preventDefault(); // or Escape would close the list too
      event.target.blur();
    }

    return row(
      textInput("New name", name, rename, {
        autofocus: true,
        onkeydown,
        onblur: () => (renaming = null),
      }),
    );
  }
  const when = new Date(changed * 1000).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const open = ({ target }) => (target.closest("dialog").close(), studio.openDocument(document));
  return row(
    h(
      "button.document",
      {
        "aria-label": `Open ${name}`,
        "aria-current": studio.desk.document === document,
        onclick: open,
      },
      h("strong", null, name),
      h("small", null, when),
    ),
    iconButton(`Rename ${name}`, "brush", () => (renaming = document), { class: "quiet" }),
    iconButton(`Delete ${name}`, "bin", () => (doomed = document), { class: "quiet" }),
  );
}
