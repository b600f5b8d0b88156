// What survives a reload. The studio also works where the browser refuses to keep anything.

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`tilewright/${key}`));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`tilewright/${key}`, JSON.stringify(value));
  } catch (error) {
    console.warn("This work will not survive a reload.", error);
  }
}
