// The whole page is described afresh at every move of the pointer, so costly parts are kept.

const MOST_CHARACTERS = 200_000;

/** `compute`, once for each object. Neither that nor the result may be changed afterwards. */
export function byObject(compute) {
  const results = new WeakMap();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key);
  };
}

/** The same for texts, of which only so much is kept. */
export function byText(compute) {
  const results = new Map();
  let characters = 0;
  return (text = "") => {
    if (results.has(text)) return results.get(text);
    if ((characters += text.length) > MOST_CHARACTERS) {
      results.clear();
      characters = text.length;
    }
    return results.set(text, compute(text)).get(text);
  };
}
