// The library speaks to people at a command line. The page has controls instead of flags.

const FLAG = /(^|[\s(])--[a-z]/;

/** `replacements` are an editor's `[pattern, words]`. What still names a flag is left out. */
export function inOwnWords(text, replacements = []) {
  return replacements
    .reduce((words, [pattern, own]) => words.replace(pattern, own), text ?? "")
    .replaceAll(/ \(--[a-z][^)]*\)/g, "")
    .split(/(?<=[.?]) (?=[A-Z])/)
    .filter((sentence, index) => index === 0 || !FLAG.test(sentence))
    .join(" ");
}
