// One game's work in hand: the document, its history, and what the library has said of it.

import { Fault, post } from "./api.js";
import { LONGEST_TITLE, localPaper, saveBooklet } from "./booklet.js";
import { POSITION } from "./documents.js";
import { redraw } from "./dom.js";
import { textEditor } from "./editors/text.js";
import { History } from "./history.js";
import { Job } from "./job.js";
import { recall, remember, thisTab } from "./storage.js";
import { inOwnWords } from "./words.js";

export class Desk {
  /** The last position that could be read: its tables, scene, pieces and score. */
  view = null;
  result = null;
  ratings = null;
  job = null;
  fault = null;
  /** Why a move was not made: the library's reason, with the `move`. */
  refusal = null;
  /** The library's words for the move that was just made. */
  said = "";
  /** An advised move has been made in this document. */
  isPlaying = false;
  /** The piece in hand. */
  held = null;
  /** Whether `view` is of the position as it stands. */
  isViewCurrent = false;
  history = new History();
  #reading = new AbortController();
  #pause = null;
  #requests = 0;
  #moves = Promise.resolve();

  constructor(game, ownEditor, catalogue, documents) {
    Object.assign(this, { game, ownEditor, catalogue, documents });
    const place = recall(`desk/${game.name}`);
    /** None yet, in a game that starts with a shipped puzzle. */
    this.document = documents.get(place?.id) ?? place?.draft ?? this.latest ?? this.#example();
    /** The tool, the card on show and so on: remembered, but no part of the document. */
    this.choices = (place?.id === this.document?.id && place?.choices) || {};
  }

  get latest() {
    return this.documents.list(POSITION).find(({ game }) => game === this.game.name);
  }

  /** `{ tables }` as a file has them, or `{ text }`; and perhaps an `aside`. */
  get work() {
    return this.document?.work;
  }

  get tables() {
    return this.work.tables;
  }

  /** What an editor keeps with a position, though no file has it. */
  get aside() {
    return this.work.aside ?? {};
  }

  get drawingEditor() {
    return this.ownEditor?.isText ? undefined : this.ownEditor;
  }

  get editor() {
    return this.work.tables || this.ownEditor?.isText ? this.ownEditor : textEditor;
  }

  /** Go on in a new document. The one before stays in the list, and Undo returns to it. */
  start(work, name, id) {
    this.open(this.#draft(work, name, id));
  }

  open(document) {
    if (this.document && document !== this.document) this.history.record(this.document);
    this.#show(document);
  }

  /** Let the editor see the document, as it comes on the desk or as the day changes. */
  resume() {
    this.editor.onOpen?.(this);
    this.refresh();
  }

  /** Edits that belong to one `gesture` are undone together. */
  edit(work, gesture = null) {
    this.history.record(this.document, gesture);
    this.#take({ aside: this.work.aside, ...work });
  }

  /** `alter` is given copies of the tables and the aside. */
  change(alter, gesture) {
    this.edit(this.#altered(alter), gesture);
  }

  /**
   * Have the library make a `move`, follow an `answer` or `undo`, with its play `options`.
   * Resolves to whether it did.
   */
  play(request) {
    const { move, answer, undo, options } = request;
    return this.#inTurn(async (signal) => {
      const { editor } = this;
      const from = this.#message(editor.forPlay?.(this) ?? this.work);
      const sent = {
        ...from,
        options: { ...from.options, ...options },
        move: answer ?? move,
        undo,
      };
      const { refusal, tables, text, said } = await post("play", sent, signal);
      if (refusal) return this.#refuse({ ...refusal, move });
      this.held = null;
      const [form, next] = this.tables ? ["tables", tables] : ["text", text];
      const aside = structuredClone(this.aside);
      this.edit({
        [form]: editor.afterPlay?.(this, next, request, { said, aside }) ?? next,
        aside,
      });
      this.said = said;
      return true;
    });
  }

  /** Change a text by way of its tables, keeping its comments. Resolves to whether it did. */
  amend(alter) {
    return this.#inTurn(async (signal) => {
      const { text } = this.work;
      const { game, tables } = await post("view", { text }, signal);
      alter(tables);
      this.edit({ text: (await post("amend", { game, text, tables }, signal)).text });
      return true;
    });
  }

  /** Change what is on show, such as the card, without changing the position. */
  choose(choices) {
    Object.assign(this.choices, choices);
    this.held = this.refusal = null;
    this.keepPlace(thisTab.remember);
  }

  /** Where this tab is, and by default where the next one will start. */
  keepPlace(keep = remember) {
    const { document, choices } = this;
    const draft = this.documents.isKept(document) ? undefined : document;
    keep(`desk/${this.game.name}`, { id: document.id, draft, choices });
  }

  undo() {
    this.#travel(this.history.back(this.document));
  }

  redo() {
    this.#travel(this.history.forward(this.document));
  }

  /** Forget every question about an earlier position, and ask about this one. */
  refresh() {
    this.#reading.abort();
    this.#reading = new AbortController();
    this.job?.abandon();
    clearTimeout(this.#pause);
    this.job = this.fault = this.refusal = this.ratings = null;
    this.said = "";
    this.isViewCurrent = false;
    const question = this.#subject() && this.editor.liveQuestion;
    this.result = question && this.result ? { ...this.result, isStale: true } : null;
    if (question) this.ask(question);
    if (this.#subject()) this.#pause = setTimeout(() => this.read(), this.editor.pause ?? 0);
    redraw();
  }

  read() {
    return this.attempt(async (signal) => {
      this.view = await post("view", this.#subject(), signal);
      this.isViewCurrent = true;
    });
  }

  async ask({ purpose, ...question }) {
    this.job?.abandon();
    const job = (this.job = new Job({ purpose, ...question }));
    this.fault = this.refusal = null;
    await this.attempt(async () => {
      const seconds = this.choices.seconds;
      const reply = await job.run({ ...this.#subject(), seconds, ...question });
      if ("booklet" in reply) saveBooklet(question.title, reply.booklet);
      else if (reply.ratings) this.ratings = reply.ratings;
      else if (reply.answer) this.result = { ...reply, question, purpose };
      else this.result = { ...this.result, isLast: true };
      if (reply.answer) this.editor.onAnswer?.(this);
    });
    if (this.job !== job) return;
    this.job = null;
    if (this.fault?.isGone) this.fault.question = job.question;
    const wasAside = this.ratings || question.verb === "print";
    const hasMissedAnswer = wasAside && !this.fault && (!this.result || this.result.isStale);
    if (hasMissedAnswer && this.editor.liveQuestion) this.ask(this.editor.liveQuestion);
    redraw();
  }

  /** The whole document as a booklet, and not only the part of it that is on show. */
  print() {
    const work = this.#message(this.editor.forPlay?.(this) ?? this.work);
    const title = this.document.name.slice(0, LONGEST_TITLE);
    return this.ask({ ...work, options: {}, verb: "print", title, paper: localPaper() });
  }

  /** Forget an answer, and the search for one, as their question has changed. */
  withdraw(verb) {
    if (this.result?.question.verb === verb) this.result = null;
    if (this.job?.question.verb === verb) this.job.abandon();
  }

  /** The server is back: ask what went unanswered. */
  recover() {
    if (!this.fault?.isGone) return;
    const { question } = this.fault;
    this.fault = null;
    if (!this.isViewCurrent) this.refresh();
    if (question) this.ask(question);
  }

  /** Run a request that any later edit cancels, and show its fault if it has one. */
  async attempt(work) {
    const { signal } = this.#reading;
    this.#requests += 1;
    redraw();
    try {
      return await work(signal);
    } catch (error) {
      if (error instanceof Fault) this.fault = signal.aborted ? this.fault : this.#reworded(error);
      else if (error.name !== "AbortError") throw error;
    } finally {
      this.#requests -= 1;
      redraw();
    }
  }

  get isBusy() {
    return this.#requests > 0 || (this.canAsk && !this.isViewCurrent && !this.fault);
  }

  get canAsk() {
    return Boolean(this.#subject());
  }

  /** The fault, if the library blames this key or one beneath it. */
  faultAt(...key) {
    return key.every((step, index) => this.fault?.key[index] === step) ? this.fault : null;
  }

  /** Refuse what was typed in a field that no file has. */
  complain(key, message) {
    this.fault = new Fault({ message, key, status: 422 });
    return false;
  }

  /** Tables where the editor can draw them, or else the text. */
  workFrom({ tables, text }) {
    const isDrawn = tables && this.drawingEditor && (this.drawingEditor.canDraw?.(tables) ?? true);
    return isDrawn ? { tables } : { text };
  }

  inOwnWords(text) {
    return inOwnWords(text, this.editor.words);
  }

  #reworded(fault) {
    const [brief, message] = [fault.brief, fault.message].map((text) => this.inOwnWords(text));
    return Object.assign(fault, { brief, message });
  }

  #example() {
    const work = this.ownEditor?.example?.(this);
    return work && this.#draft(work);
  }

  #draft(work, name, id) {
    name ||= work.tables?.name || `My ${this.ownEditor?.noun ?? "game"}`;
    return this.documents.draft({ id, game: this.game.name, name, work });
  }

  #subject() {
    const work = this.editor.subject ? this.editor.subject(this) : this.work;
    return work && this.#message(work);
  }

  #message({ tables, text, options }) {
    return { game: this.game.name, tables, text, options };
  }

  /** Each move is made in the position that the one before it left. */
  #inTurn(work) {
    this.#moves = this.#moves.then(() => this.attempt(work));
    return this.#moves.then(Boolean);
  }

  #refuse(reason) {
    this.refusal = { ...reason, text: this.inOwnWords(reason.text) };
    return false;
  }

  #altered(alter) {
    const [tables, aside] = structuredClone([this.tables, this.aside]);
    alter(tables, aside);
    return { tables, aside };
  }

  #travel(step) {
    if (!step) return;
    this.held = null;
    if (step.document === this.document) this.#take(step.work);
    else this.#show(step.document);
  }

  #show(document) {
    this.document = document;
    this.view = this.result = this.held = null;
    this.isPlaying = false;
    this.choices = { seconds: this.choices.seconds };
    this.keepPlace();
    this.resume();
  }

  #take(work) {
    const before = this.work;
    const renamed = work.tables?.name !== this.tables?.name && this.tables && work.tables?.name;
    this.documents.change(this.document, { work, name: renamed || this.document.name });
    this.keepPlace();
    this.editor.onChange?.(this, before);
    this.refresh();
  }
}
