// The first release kept one position for each game in the browser, under the game's name.

import { POSITION, isSame } from "./documents.js";
import { everyTab, remember } from "./storage.js";

/** Each becomes a document. The browser's copy goes only once that is on disk. */
export async function takeOverOldStorage(documents, games) {
  const found = games
    .map((game) => ({ game, ...everyTab.recall(game.name) }))
    .filter(({ work }) => work);
  for (const { game, work, choices = {} } of found) {
    const name = work.tables?.name || choices.file?.replace(/\.\w+$/, "") || game.title;
    const { id } =
      documents.list(POSITION).find((it) => it.game === game.name && isSame(it.work, work)) ??
      documents.create({ game: game.name, name, work });
    remember(`desk/${game.name}`, { id, choices });
  }
  await documents.flush();
  if (!documents.hasUnsent) found.forEach(({ game }) => everyTab.forget(game.name));
}
