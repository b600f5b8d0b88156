// What happens while nobody presses anything: the server stops and returns, another tab or browser
// changes a document, the day ends, the tab is closed.

import { commitTyping } from "./core/fields.js";
import { redraw } from "./core/view.js";

const RETRY_MILLISECONDS = 1500;

export function watch(studio) {
  const { documents, desks } = studio;
  let day = new Date().toDateString();

  async function catchUp() {
    try {
      await documents.flush();
      await documents.pull();
    } catch {
      return;
    }
    desks.forEach((desk) => desk.recover());
    redraw();
  }

  function noticeTheDay() {
    if (day === (day = new Date().toDateString())) return;
    for (const desk of desks) if (desk.document && desk.editor.isDated?.(desk)) desk.resume();
  }

  setInterval(() => {
    noticeTheDay();
    if (documents.fault || desks.some((desk) => desk.isCutOff)) catchUp();
  }, RETRY_MILLISECONDS);
  addEventListener("focus", () => (noticeTheDay(), catchUp()));
  addEventListener("pagehide", commitTyping);
  addEventListener("beforeunload", (event) => {
    commitTyping();
    const isWaiting = documents.hasUnsent || desks.some(({ store }) => store.hasForeseenEdits);
    if (isWaiting && !documents.hasStorage) event.preventDefault();
  });
}
