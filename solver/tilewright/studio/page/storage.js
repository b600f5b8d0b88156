// The browser's own storage. It holds where each tab was, and changes on their way to the server.

const PREFIX = "tilewright/";

/** Even naming a storage throws, where it is switched off. */
function shelf(storage) {
  function attempt(action, otherwise) {
    try {
      return action(storage());
    } catch {
      return otherwise;
    }
  }

  return {
    recall: (key) => attempt((it) => JSON.parse(it.getItem(PREFIX + key)), null),
    /** Whether it could. */
    remember: (key, value) =>
      attempt((it) => (it.setItem(PREFIX + key, JSON.stringify(value)), true), false),
    forget: (key) => attempt((it) => it.removeItem(PREFIX + key)),
    keysUnder: (start) =>
      attempt(Object.keys, [])
        .filter((key) => key.startsWith(PREFIX + start))
        .map((key) => key.slice(PREFIX.length)),
  };
}

export const everyTab = shelf(() => localStorage);
export const thisTab = shelf(() => sessionStorage);

/** What this tab remembers, or else what the last one did. */
export const recall = (key) => thisTab.recall(key) ?? everyTab.recall(key);

export function remember(key, value) {
  thisTab.remember(key, value);
  everyTab.remember(key, value);
}
