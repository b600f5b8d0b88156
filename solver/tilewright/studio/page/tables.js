// Changing a file's tables, which keep their keys in order and have no nulls.

/** A blank value leaves the key out, so that the library's default holds. */
export function put(table, key, value) {
  if (value === "" || value == null) delete table[key];
  else table[key] = value;
}

export function renamed(table, from, to) {
  return Object.fromEntries(
    Object.entries(table).map(([key, it]) => [key === from ? to : key, it]),
  );
}

/** `wanted`, with a number after it if the table has that key already. */
export function freeName(table, wanted) {
  let name = wanted;
  for (let number = 2; Object.hasOwn(table, name); number++) name = `${wanted} ${number}`;
  return name;
}

/** `name` if the table has it, or else the table's first key. */
export function chosenKey(table, name) {
  return Object.hasOwn(table, name) ? name : Object.keys(table)[0];
}
