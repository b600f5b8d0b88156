// A calendar whose date is "today" follows the clock of whoever is looking at it.

export const isOfToday = ({ tables }) => String(tables?.date).trim().toLowerCase() === "today";

export function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function dated(desk) {
  return { tables: isOfToday(desk) ? { ...desk.tables, date: today() } : desk.tables };
}

/** Pieces that are laid belong to their day, so a file that has any names it. */
export function forSaving(tables, desk) {
  const isUnderWay = isOfToday(desk) && tables.placements?.length;
  return isUnderWay ? { ...tables, date: desk.aside.day ?? today() } : tables;
}

/** Pieces laid on an earlier day stay with that day, in a document of their own. */
export function turnThePage(desk) {
  const { document, documents, tables } = desk;
  const { day, ...aside } = desk.aside;
  const { placements, ...bare } = tables;
  if (!isOfToday(desk) || !placements?.length || !day || day === today()) return;
  const { name } = document;
  documents.change(document, {
    name: `${name}, ${day}`,
    work: { tables: { ...tables, date: day }, aside },
  });
  desk.history.forget(document);
  desk.start({ tables: bare, aside }, name);
}
