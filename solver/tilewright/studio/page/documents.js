// People's work. The server keeps it on disk; until it has a change, the browser does.
//
// A document is `{ id, kind, game, name, work }`, and one object for as long as the page lives.

import { Fault, json, post } from "./api.js";
import { newId } from "./core/ids.js";
import { redraw } from "./core/view.js";
import { everyTab } from "./storage.js";
import { freeName } from "./tables.js";

export const POSITION = "position";
const UNSENT = "unsent/";

export class Documents {
  folder = "";
  /** Why the last change is not on disk. */
  fault = null;
  /** Whether the browser could hold a change for a server that has stopped. */
  hasStorage = everyTab.remember("room", " ".repeat(4000));
  /** The document that became a copy, as another tab had changed it too. */
  copied = null;
  /** Called with a document that another tab has changed. */
  onReplaced = () => {};
  /** Called when a document has become a copy, and so has another id. */
  onCopied = () => {};
  /** The ids of the copies that changes left unsent became, by the ids of their originals. */
  copyIds = new Map();
  #all = new Set();
  #unsent = new Map();
  #sending = null;
  #tab = newId();
  #serial = 0;
  #otherTabs = new BroadcastChannel("tilewright");

  /** First it sends what any tab left unsent. */
  static async load() {
    const documents = new Documents();
    everyTab.forget("room");
    const stranded = [];
    for (const key of everyTab.keysUnder(UNSENT)) {
      const change = everyTab.recall(key);
      try {
        const { id } = await post("documents", change);
        if (id !== change.document.id) documents.copyIds.set(change.document.id, id);
        if (isSame(change, everyTab.recall(key))) everyTab.forget(key);
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        if (change?.document) stranded.push([key, change]);
      }
    }
    await documents.pull();
    documents.copied = documents.get([...documents.copyIds.values()].at(-1));
    for (const [key, change] of stranded) documents.#retry(key, change);
    documents.#otherTabs.onmessage = ({ data }) => documents.#take(data);
    return documents;
  }

  /** The last changed comes first. */
  list(kind) {
    const ofKind = [...this.#all].filter((document) => !kind || document.kind === kind);
    return ofKind.toSorted((one, other) => other.changed - one.changed);
  }

  get(id) {
    return [...this.#all].find((document) => document.id === id);
  }

  get hasUnsent() {
    return this.#unsent.size > 0;
  }

  isKept(document) {
    return this.#all.has(document);
  }

  /** It is kept from its first change on, so that looking at examples leaves no clutter. */
  draft({ id = newId(), kind = POSITION, game, name, work }) {
    const taken = this.list(kind).filter((other) => other.game === game);
    const names = Object.fromEntries(taken.map((other) => [other.name, true]));
    return { id, kind, game, name: freeName(names, name), work };
  }

  create(fields) {
    const document = this.draft(fields);
    this.change(document, {});
    return document;
  }

  change(document, changes) {
    Object.assign(document, changes, { changed: Date.now() / 1000 });
    this.#all.add(document);
    this.#hold(document);
    this.flush();
  }

  async delete(document) {
    await this.flush();
    await json(`documents/${document.id}`, { method: "DELETE" });
    this.#release(document);
    this.#all.delete(document);
  }

  /** Take in what other tabs and browsers have done. */
  async pull() {
    const before = new Map([...this.#all].map((it) => [it, it.revision]));
    const { documents, folder } = await json("documents");
    this.folder = folder;
    for (const [document, revision] of before) {
      const isSettled = revision === document.revision && !this.#unsent.has(document);
      if (isSettled && !documents.some(({ id }) => id === document.id)) this.#all.delete(document);
    }
    documents.forEach((stored) => this.#take(stored));
    redraw();
  }

  /** Resolves once each change is on disk, or has failed to get there. */
  flush() {
    return (this.#sending ??= this.#sendAll().finally(() => {
      this.#sending = null;
      if (this.hasUnsent && !this.fault) return this.flush();
      redraw();
    }));
  }

  async #sendAll() {
    let fault = null;
    for (const [document, { change }] of [...this.#unsent]) {
      try {
        this.#settle(document, change, await post("documents", change));
      } catch (error) {
        fault = error;
      }
    }
    this.fault = fault;
  }

  #settle(document, change, stored) {
    const { id, name, revision, changed } = stored;
    if (id !== document.id) {
      Object.assign(document, { id, name });
      this.copied = document;
      this.onCopied(document);
      this.pull().catch(() => {});
    }
    Object.assign(document, { revision, changed });
    if (this.#unsent.get(document)?.change === change) this.#release(document);
    else if (this.#unsent.has(document)) this.#hold(document);
    this.#otherTabs.postMessage(stored);
  }

  #hold(document) {
    const revision = { tab: this.#tab, serial: ++this.#serial };
    const change = { document: { ...document, revision }, base: document.revision };
    const key = this.#unsent.get(document)?.key ?? `${UNSENT}${this.#tab}/${this.#serial}`;
    this.#unsent.set(document, { key, change });
    this.hasStorage = everyTab.remember(key, change);
  }

  #release(document) {
    if (this.#unsent.has(document)) everyTab.forget(this.#unsent.get(document).key);
    this.#unsent.delete(document);
  }

  /** A change that the disk would not take stays on show, and stays waiting. */
  #retry(key, change) {
    const document = { ...change.document, revision: change.base };
    const stored = this.get(document.id);
    if (!this.#unsent.has(stored)) this.#all.delete(stored);
    this.#all.add(document);
    this.#unsent.set(document, { key, change });
    this.flush();
  }

  #take(stored) {
    const document = this.get(stored.id);
    if (!document) {
      if (stored.revision.tab !== this.#tab || !this.#sending) this.#all.add(stored);
    } else if (!this.#unsent.has(document) && stored.changed > document.changed) {
      const isWorkNew = !isSame(stored.work, document.work);
      Object.assign(document, stored);
      if (isWorkNew) this.onReplaced(document);
    }
    redraw();
  }
}

export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
