// Talking to the local server.

const GONE = "The studio has stopped. Run it again, and this page will carry on by itself.";

/** A refusal in the library's words, with its `kind` and `data`, and the `key` that it blames. */
export class Fault extends Error {
  constructor({ message, brief, kind, data, key, line, status }) {
    super(message);
    Object.assign(this, { kind, data, line, status });
    this.brief = brief ?? message;
    this.key = key ?? [];
    this.isGone = !status;
  }
}

export async function request(path, options = {}) {
  const response = await fetch(`api/${path}`, options).catch((error) => {
    throw error.name === "AbortError" ? error : new Fault({ message: GONE });
  });
  if (response.ok) return response;
  const fault = await response.json().catch(() => ({ message: response.statusText }));
  throw new Fault({ ...fault, status: response.status });
}

/** Once `signal` is aborted this never returns, however late the abort came. */
export async function json(path, options = {}) {
  const reply = await (await request(path, options)).json();
  options.signal?.throwIfAborted();
  return reply;
}

export function post(path, message, signal) {
  return json(path, { method: "POST", body: JSON.stringify(message), signal });
}

export function download(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
