// The document on a desk, and the queue through which every change reaches it.
//
// Edits are made strictly in the order in which they came, each on what the one before it left.
// Most need nobody's help, and are made at once. One that needs the library holds up the rest.

import { History } from "../history.js";

/** @import { Document, Tables, Work } from "./editor.js" */

/**
 * An edit that the library has to make.
 * @template Reply
 * @typedef {object} Errand
 * @property {(work: Work) => Promise<Reply>} send Asks about the latest work, and changes nothing.
 * @property {(reply: Reply) => void} finish Makes the edit, ahead of any that came later.
 * @property {(tables: Tables) => void} [foresee] What it will do, if that is known beforehand.
 *   Such an edit is on show while it waits, and it waits for a server that has stopped.
 * @property {(failure: Failure) => void} [fail] Takes a failure that is no refusal of a field.
 */

/** @typedef {Error & { brief?: string, isGone?: boolean }} Failure */
/** @typedef {{ label: string, entered?: string }} Field */
/** @typedef {{ message: string, entered?: string }} Refusal */
/**
 * @typedef {object} Entry An act or an errand, in the queue.
 * @property {Field | null} field
 * @property {() => void} [act]
 * @property {Errand<any>} [errand]
 * @property {boolean} [isSent]
 */

export class Store {
  history = new History();
  /** @type {Failure | null} Why the queue stands still: the server has stopped. */
  stall = null;
  /** @type {Refusal | null} The last refusal, until something else is done. */
  refusal = null;
  /** @type {Entry[]} */
  #queue = [];
  /** @type {Field | null} The field whose handler is running. */
  #field = null;
  /** @type {Map<string, Refusal>} */
  #refusals = new Map();
  #hooks;

  /**
   * @param {Document} document
   * @param {object} hooks
   * @param {(work: Work) => void} hooks.keep Puts new work in the document.
   * @param {() => void} hooks.onOpen Another document has come on the desk.
   * @param {() => void} hooks.onQueue What waits or was refused has changed.
   */
  constructor(document, hooks) {
    this.document = document;
    this.#hooks = hooks;
  }

  get isIdle() {
    return this.#queue.length === 0;
  }

  /** Whether `foreseen` shows all that the waiting edits will do. */
  get isForeseen() {
    return this.#queue.every(({ errand }) => !errand || errand.foresee);
  }

  get hasForeseenEdits() {
    return this.#queue.some(({ errand }) => errand?.foresee);
  }

  /**
   * These tables as they will be once the waiting edits are made.
   * @param {Tables} tables
   */
  foreseen(tables) {
    if (!this.hasForeseenEdits) return tables;
    const copy = structuredClone(tables);
    for (const { errand } of this.#queue) errand?.foresee?.(copy);
    return copy;
  }

  /**
   * Run `act` after every edit so far, which is at once if none waits. The edits that it makes
   * take its place in the queue.
   * @param {() => void} act
   */
  inTurn(act) {
    if (this.isIdle) act();
    else this.#add({ field: this.#field, act });
  }

  /**
   * Edits that belong to one `gesture` are undone together.
   * @param {(work: Work) => Work} next
   * @param {unknown} [gesture]
   */
  change(next, gesture) {
    this.inTurn(() => {
      const work = next(this.document.work);
      this.history.record(this.document, /** @type {any} */ (gesture));
      this.#hooks.keep(work);
    });
  }

  /**
   * @template Reply
   * @param {Errand<Reply>} errand
   */
  send(errand) {
    this.refusal = null;
    this.#add({ field: this.#field, errand });
  }

  /**
   * Run a field's handler, so that what becomes of its edits shows at that field.
   * @param {Field} field
   * @param {() => void} handle
   */
  from(field, handle) {
    this.#refusals.delete(field.label);
    this.refusal = null;
    this.#as(field, handle);
  }

  /** @param {string} message */
  refuse(message) {
    this.refusal = { message, entered: this.#field?.entered };
    if (this.#field) this.#refusals.set(this.#field.label, this.refusal);
    this.#hooks.onQueue();
  }

  /** @param {string} label */
  stateOf(label) {
    const isWaiting = this.#queue.some(({ field }) => field?.label === label);
    return { isWaiting, refusal: this.#refusals.get(label) };
  }

  forgetRefusals() {
    this.#refusals.clear();
    this.refusal = null;
  }

  /** The server is back. */
  resume() {
    this.stall = null;
    this.#advance();
  }

  /**
   * Undo returns to the document before. Edits that still wait for that one are dropped.
   * @param {Document} document
   */
  open(document) {
    if (this.document && document !== this.document) this.history.record(this.document);
    this.#show(document);
  }

  /** While the server is stopped, this withdraws the last edit that waits for it. */
  undo() {
    if (!this.stall) return this.inTurn(() => this.#travel(this.history.back(this.document)));
    this.#queue.length = this.#queue.findLastIndex(({ errand }) => errand);
    if (this.isIdle) this.stall = null;
    this.#hooks.onQueue();
  }

  redo() {
    this.inTurn(() => this.#travel(this.history.forward(this.document)));
  }

  /** @param {{ document: Document, work: Work } | undefined} step */
  #travel(step) {
    if (!step) return;
    this.forgetRefusals();
    if (step.document === this.document) this.#hooks.keep(step.work);
    else this.#show(step.document);
  }

  /** @param {Document} document */
  #show(document) {
    this.#queue = [];
    this.stall = null;
    this.forgetRefusals();
    this.document = document;
    this.#hooks.onOpen();
  }

  /** @param {Entry} entry */
  #add(entry) {
    this.#queue.push(entry);
    this.#advance();
  }

  #advance() {
    while (this.#queue[0]?.act) this.#replaceFirst(this.#queue[0].act);
    const [first] = this.#queue;
    if (first?.errand && !first.isSent && !this.stall) void this.#run(first, first.errand);
    this.#hooks.onQueue();
  }

  /**
   * Take the first entry off, and run `act` as if nothing had come after it.
   * @param {() => void} act
   */
  #replaceFirst(act) {
    const [{ field }, ...later] = this.#queue;
    this.#queue = [];
    try {
      this.#as(field, act);
    } finally {
      this.#queue.push(...later);
    }
  }

  /**
   * @param {Field | null} field
   * @param {() => void} act
   */
  #as(field, act) {
    const outer = this.#field;
    this.#field = field;
    try {
      act();
    } finally {
      this.#field = outer;
    }
  }

  /**
   * @param {Entry} entry
   * @param {Errand<unknown>} errand
   */
  async #run(entry, errand) {
    const { work } = this.document;
    entry.isSent = true;
    /** @type {{ reply?: unknown, failure?: Failure }} */
    const outcome = {};
    try {
      outcome.reply = await errand.send(work);
    } catch (error) {
      outcome.failure = /** @type {Failure} */ (error);
    }
    entry.isSent = false;
    if (this.#queue[0] !== entry) return;
    try {
      // If another tab has changed the work meanwhile, the errand is sent again.
      if (this.document.work === work) this.#conclude(errand, outcome);
    } finally {
      this.#advance();
    }
  }

  /**
   * @param {Errand<unknown>} errand
   * @param {{ reply?: unknown, failure?: Failure }} outcome
   */
  #conclude(errand, { reply, failure }) {
    if (failure?.isGone && errand.foresee) {
      this.stall = failure;
      return;
    }
    this.#replaceFirst(() => {
      if (!failure) errand.finish(reply);
      else if (errand.fail) errand.fail(failure);
      else this.refuse(failure.brief ?? failure.message);
    });
  }
}
