// One game's work in hand: its store, and what the library has said of the position in it.
// This is all that an editor sees of the page.

import { Fault, post } from "../api.js";
import { LONGEST_TITLE, saveBooklet } from "../booklet.js";
import { POSITION } from "../documents.js";
import { textEditor } from "../editors/text.js";
import { Job } from "../job.js";
import { everyTab, recall, remember, thisTab } from "../storage.js";
import { faultInWords } from "./messages.js";
import { Store } from "./store.js";
import { redraw } from "./view.js";

/** @import { Documents } from "../documents.js" */
/** @import { Document, Editor, Game, Play, Question, Reading } from "./editor.js" */
/** @import { Reason, Result, Subject, Tables, Work } from "./editor.js" */

export class Desk {
  /** @type {Reading | null} Of the last position that could be read. */
  view = null;
  /** Whether `view` is of the position as it stands. */
  isViewCurrent = false;
  /** @type {Result | null} */
  result = null;
  /** @type {Tables[] | null} */
  ratings = null;
  /** @type {Work | null} The position with the cures that the `ratings` give. */
  mended = null;
  /** @type {Job | null} */
  job = null;
  /** @type {Fault | null} Why the position cannot be read, or a question cannot be answered. */
  fault = null;
  /** @type {Reason | null} Why a move was not made, with the `move`. */
  refusal = null;
  /** The library's words for the move that was just made. */
  said = "";
  /** An advised move has been made in this document. */
  isPlaying = false;
  /** @type {any} The piece in hand. */
  held = null;
  #reading = new AbortController();
  #pause = 0;
  #requests = 0;
  /** @type {Question | null} What was being asked when the server stopped. */
  #unanswered = null;
  /** @type {{ text?: string, tables?: Tables }} The last text whose tables are known. */
  #parsed = {};

  /**
   * @param {Game} game
   * @param {Editor | undefined} ownEditor
   * @param {Tables} catalogue
   * @param {Documents} documents
   */
  constructor(game, ownEditor, catalogue, documents) {
    this.game = game;
    this.ownEditor = ownEditor;
    this.catalogue = catalogue;
    this.documents = documents;
    const place = recall(`desk/${game.name}`);
    if (place) place.id = documents.copyIds.get(place.id) ?? place.id;
    // There is none yet in a game that starts with a shipped puzzle.
    const document = documents.get(place?.id) ?? place?.draft ?? this.latest ?? this.#example();
    /** @type {Store} */
    this.store = new Store(document, {
      keep: (work) => this.#keep(work),
      onOpen: () => this.#show(),
      onQueue: () => this.#noteWaiting(),
    });
    /** @type {Tables} The tool, the card on show and so on. They are no part of the document. */
    this.choices = (place?.id === document?.id && place?.choices) || {};
  }

  // What is on the desk.

  get document() {
    return this.store.document;
  }

  get history() {
    return this.store.history;
  }

  /** @returns {Document | undefined} This game's document that was changed last. */
  get latest() {
    return this.documents.list(POSITION).find(({ game }) => game === this.game.name);
  }

  get work() {
    return this.document?.work;
  }

  /** The tables of work that is drawn. A text has none: see `position`. */
  get tables() {
    return /** @type {Tables} */ (this.work.tables);
  }

  get aside() {
    return this.work.aside ?? {};
  }

  /** The tables of the latest position in either form, with the waiting edits made. */
  get position() {
    const tables = this.work.tables ?? this.#parsed.tables;
    return tables && this.store.foreseen(tables);
  }

  get drawingEditor() {
    return this.ownEditor?.isText ? undefined : this.ownEditor;
  }

  /** @returns {Editor} */
  get editor() {
    const isOwn = this.work.tables || this.ownEditor?.isText;
    return (isOwn && this.ownEditor) || /** @type {Editor} */ (textEditor);
  }

  get isBusy() {
    if (this.store.stall) return false;
    const isUnread = this.canAsk && !this.isViewCurrent && !this.fault;
    return this.#requests > 0 || !this.store.isIdle || isUnread;
  }

  get canAsk() {
    return Boolean(this.#subject());
  }

  // Documents.

  /**
   * Go on in a new document. The one before stays in the list, and Undo returns to it.
   * @param {Work} work
   * @param {string} [name]
   * @param {string} [id]
   */
  start(work, name, id) {
    this.open(this.#draft(work, name, id));
  }

  /** @param {Document} document */
  open(document) {
    this.store.open(document);
  }

  /** Let the editor see the document, as it comes on the desk or as the day changes. */
  resume() {
    this.editor.onOpen?.(this);
    this.refresh();
    this.#takeUpWaiting();
  }

  /**
   * Change what is on show, such as the card, without changing the position.
   * @param {Tables} choices
   */
  choose(choices) {
    Object.assign(this.choices, choices);
    this.held = this.refusal = null;
    this.store.forgetRefusals();
    this.keepPlace(thisTab.remember);
  }

  /**
   * Note where this tab is, and by default where the next one will start.
   * @param {(key: string, place: Tables) => unknown} [keep]
   */
  keepPlace(keep = remember) {
    const { document, choices } = this;
    const draft = this.documents.isKept(document) ? undefined : document;
    keep(`desk/${this.game.name}`, { id: document.id, draft, choices });
  }

  /**
   * Tables where the editor can draw them, or else the text.
   * @param {Work} forms
   * @returns {Work}
   */
  workFrom({ tables, text }) {
    const isDrawn = tables && this.drawingEditor && (this.drawingEditor.canDraw?.(tables) ?? true);
    return isDrawn ? { tables } : { text };
  }

  // Edits. Each is made after those before it, on the position that they leave.

  /** @param {() => void} act */
  inTurn(act) {
    this.store.inTurn(act);
  }

  /** Resolves once the edits so far are made, or are waiting for a server that has stopped. */
  settled() {
    return new Promise((resolve) => {
      if (this.store.stall) resolve(null);
      else this.inTurn(() => resolve(null));
    });
  }

  /**
   * Replace the position. The aside stays, unless `work` has one.
   * @param {Work} work
   * @param {unknown} [gesture] Edits that share one are undone together.
   */
  edit(work, gesture) {
    this.store.change(({ aside }) => ({ aside, ...work }), gesture);
  }

  /**
   * Change work that is drawn.
   * @param {(tables: Tables, aside: Tables) => unknown} alter Is given copies.
   * @param {unknown} [gesture]
   */
  change(alter, gesture) {
    this.store.change((work) => {
      const { tables = {}, aside = {} } = structuredClone(work);
      alter(tables, aside);
      return { tables, aside };
    }, gesture);
  }

  /**
   * Change a text by way of its tables, keeping its comments. The library may refuse.
   * @param {(tables: Tables) => unknown} alter Runs at each drawing until then, on fresh copies.
   */
  amend(alter) {
    this.store.send({
      foresee: alter,
      send: this.#explaining(async ({ text }) => {
        const known = text === this.#parsed.text ? this.#parsed : await post("view", { text });
        const tables = structuredClone(known.tables);
        alter(tables);
        return post("amend", { game: this.game.name, text, tables });
      }),
      finish: ({ text, tables }) => {
        this.#parsed = { text, tables };
        this.edit({ text });
      },
    });
  }

  /**
   * Have the library make a move.
   * @param {Play} play
   */
  play(play) {
    const { move, answer, undo, options, otherwise } = play;
    this.store.send({
      send: this.#explaining((work) => {
        const from = this.#message(this.editor.forPlay?.(this, play) ?? work);
        const all = { ...from.options, ...options };
        return post("play", { ...from, options: all, move: answer ?? move, undo });
      }),
      finish: (reply) => {
        if (!reply.refusal) return this.#takeMove(play, reply);
        otherwise?.();
        this.refusal = { ...reply.refusal, move };
      },
      fail: (failure) => {
        otherwise?.();
        if (!(failure instanceof Fault)) throw failure;
        this.fault = failure;
      },
    });
  }

  /**
   * Refuse what was entered. The message shows at the field that it came from.
   * @param {string} message
   */
  refuse(message) {
    this.store.refuse(message);
  }

  undo() {
    this.held = null;
    this.store.undo();
  }

  redo() {
    this.held = null;
    this.store.redo();
  }

  // Questions.

  /** Forget every question about an earlier position, and ask about this one. */
  refresh() {
    this.#reading.abort();
    this.#reading = new AbortController();
    this.job?.abandon();
    clearTimeout(this.#pause);
    this.job = this.fault = this.refusal = this.ratings = this.#unanswered = null;
    this.said = "";
    this.isViewCurrent = false;
    const question = this.canAsk && this.editor.liveQuestion;
    this.result = question && this.result ? { ...this.result, isStale: true } : null;
    if (question) void this.#put(question);
    if (this.canAsk) this.#pause = setTimeout(() => this.read(), this.editor.pause ?? 0);
    redraw();
  }

  read() {
    return this.attempt(async (signal) => {
      const { text } = this.work;
      const view = await post("view", this.#subject(), signal);
      this.view = view;
      this.#parsed = view.game === this.game.name ? { text, tables: view.tables } : {};
      this.isViewCurrent = true;
    });
  }

  /**
   * Ask about the position that the edits so far leave. Resolves once there is an answer.
   * @param {Question} question
   * @returns {Promise<void>}
   */
  ask(question) {
    this.store.refusal = null;
    return new Promise((resolve) => this.inTurn(() => resolve(this.#put(question))));
  }

  /**
   * The whole document as a booklet.
   * @param {Tables} design The paper, the hints and so on.
   */
  async print(design) {
    await this.settled();
    this.store.refusal = null;
    const { position: tables, drawingEditor: editor } = this;
    const isKnown = tables && (this.work.tables || this.isViewCurrent);
    const work = await this.attempt(async () => {
      if (!isKnown || !editor?.forPrinting) return this.work;
      return { tables: await editor.forPrinting(tables, this) };
    });
    if (!work || this.store.refusal) return;
    const title = this.document.name.slice(0, LONGEST_TITLE);
    const booklet = { options: {}, verb: "print", title, ...design };
    await this.ask({ ...this.#message(work), ...booklet });
  }

  /**
   * Forget an answer, and the search for one, as their question has changed.
   * @param {string} verb
   */
  withdraw(verb) {
    if (this.result?.question.verb === verb) this.result = null;
    if (this.job?.question.verb === verb) this.job.abandon();
  }

  get isCutOff() {
    return Boolean(this.fault?.isGone || this.store.stall);
  }

  /** The server is back: make the edits that wait, and ask what went unanswered. */
  recover() {
    if (this.fault?.isGone) {
      const question = this.#unanswered;
      this.fault = this.#unanswered = null;
      if (!this.isViewCurrent) this.refresh();
      if (question) void this.ask(question);
    }
    if (this.store.stall) this.store.resume();
  }

  /**
   * Run a request that any later edit cancels, and show its fault if it has one.
   * @template Outcome
   * @param {(signal: AbortSignal) => Promise<Outcome>} request
   */
  async attempt(request) {
    const { signal } = this.#reading;
    this.#requests += 1;
    redraw();
    try {
      return await this.#explaining(request)(signal);
    } catch (error) {
      if (error instanceof Fault) this.fault = signal.aborted ? this.fault : error;
      else if (!(error instanceof Error && error.name === "AbortError")) throw error;
      return undefined;
    } finally {
      this.#requests -= 1;
      redraw();
    }
  }

  /**
   * The fault, if the library blames this key or one beneath it.
   * @param {(string | number)[]} key
   */
  faultAt(...key) {
    return key.every((step, index) => this.fault?.key[index] === step) ? this.fault : null;
  }

  /** @param {Question} asked */
  async #put(asked) {
    const { purpose, ...question } = asked;
    this.job?.abandon();
    const job = (this.job = new Job(asked));
    this.fault = this.refusal = null;
    await this.attempt(async () => {
      const { seconds } = this.choices;
      const subject = this.#subject() ?? this.#message({});
      const reply = await job.run({ ...subject, seconds, ...question });
      if ("booklet" in reply) saveBooklet(question.title, reply.booklet);
      else if (reply.ratings) [this.ratings, this.mended] = [reply.ratings, reply.mended];
      else if (reply.answer) this.result = { ...reply, question, purpose };
      else if (this.result) this.result = { ...this.result, isLast: true };
      if (reply.answer) this.editor.onAnswer?.(this);
    });
    if (this.job !== job) return;
    this.job = null;
    if (this.isCutOff) this.#unanswered = asked;
    const wasAside = this.ratings || question.verb === "print";
    const hasMissedAnswer = wasAside && !this.fault && (!this.result || this.result.isStale);
    if (hasMissedAnswer && this.editor.liveQuestion) void this.#put(this.editor.liveQuestion);
    redraw();
  }

  /**
   * The same request, with its fault in the editor's own words.
   * @template Given, Outcome
   * @param {(given: Given) => Promise<Outcome>} request
   * @returns {(given: Given) => Promise<Outcome>}
   */
  #explaining(request) {
    return (given) =>
      request(given).catch((error) => {
        if (error instanceof Fault) error.brief = faultInWords(error, this.ownEditor?.explanations);
        throw error;
      });
  }

  /**
   * @param {Play} play
   * @param {{ tables: Tables, text: string, said: string }} reply
   */
  #takeMove(play, { tables, text, said }) {
    this.held = null;
    this.#parsed = { text, tables };
    const [form, next] = this.work.tables ? ["tables", tables] : ["text", text];
    const aside = structuredClone(this.aside);
    const kept = this.editor.afterPlay?.(this, next, play, { said, aside }) ?? next;
    this.edit({ [form]: kept, aside });
    this.said = said;
  }

  /** The browser holds what the waiting edits will make, so that a reload does not lose them. */
  #noteWaiting() {
    const { id, work } = this.document;
    if (this.store.hasForeseenEdits && this.position) {
      if (!this.documents.isKept(this.document)) this.documents.change(this.document, {});
      everyTab.remember(`waiting/${id}`, { text: work.text, tables: this.position });
    } else {
      everyTab.forget(`waiting/${id}`);
    }
    redraw();
  }

  #takeUpWaiting() {
    const waiting = everyTab.recall(`waiting/${this.document.id}`);
    if (!waiting || waiting.text !== this.work.text || !this.store.isIdle) return;
    this.amend((tables) => {
      for (const key of Object.keys(tables)) delete tables[key];
      Object.assign(tables, structuredClone(waiting.tables));
    });
  }

  #example() {
    const work = this.ownEditor?.example?.(this);
    return work && this.#draft(work);
  }

  /**
   * @param {Work} work
   * @param {string} [name]
   * @param {any} [id]
   * @returns {Document}
   */
  #draft(work, name, id) {
    name ||= work.tables?.name || `My ${this.ownEditor?.noun ?? "game"}`;
    return this.documents.draft({ id, game: this.game.name, name, work });
  }

  #subject() {
    const work = this.editor.subject ? this.editor.subject(this) : this.work;
    return work && this.#message(work);
  }

  /** @param {Subject} subject */
  #message({ tables, text, options }) {
    return { game: this.game.name, tables, text, options };
  }

  #show() {
    this.view = this.result = this.held = null;
    this.#parsed = {};
    this.isPlaying = false;
    this.choices = { seconds: this.choices.seconds };
    this.keepPlace();
    this.resume();
  }

  /** @param {Work} work */
  #keep(work) {
    const before = this.work;
    const name = work.tables?.name;
    const isRenamed = name && before.tables && name !== before.tables.name;
    this.documents.change(this.document, { work, name: isRenamed ? name : this.document.name });
    this.store.refusal = null;
    this.keepPlace();
    this.editor.onChange?.(this, before);
    this.refresh();
  }
}
