// One game's work in hand: the position, its history, and what the library has said of it.

import { Fault, post } from "./api.js";
import { redraw } from "./dom.js";
import { textEditor } from "./editors/text.js";
import { Job } from "./job.js";
import { recall, remember } from "./storage.js";

const MOST_UNDO_STEPS = 200;

export class Desk {
  /** The last position that could be read: its tables, scene, pieces and score. */
  view = null;
  result = null;
  ratings = null;
  job = null;
  fault = null;
  /** Why a piece was not laid. */
  refusal = "";
  /** The piece in hand. */
  held = null;
  /** Whether `view` is of the position as it stands. */
  isViewCurrent = false;
  past = [];
  future = [];
  #gesture = null;
  #reading = new AbortController();
  #pause = null;
  #requests = 0;
  #checks = Promise.resolve();

  constructor(game, drawingEditor, catalogue) {
    Object.assign(this, { game, drawingEditor, catalogue });
    const kept = recall(game.name);
    /** `{ tables }` as a file has them, or `{ text }`. */
    this.work = kept?.work ?? drawingEditor?.example();
    /** The tool, the card on show and so on: kept, but not undone. */
    this.choices = kept?.choices ?? {};
  }

  get editor() {
    return this.work.tables ? this.drawingEditor : textEditor;
  }

  get tables() {
    return this.work.tables;
  }

  /** Edits that belong to one `gesture` are undone together. */
  edit(work, gesture = null) {
    if (this.work && (!gesture || gesture !== this.#gesture)) {
      this.past = [...this.past, this.work].slice(-MOST_UNDO_STEPS);
    }
    this.future = [];
    this.#take(work, gesture);
  }

  change(alter, gesture) {
    this.edit({ tables: this.#altered(alter) }, gesture);
  }

  /** Make the change only if the rule checker allows the result. */
  changeIfLegal(alter) {
    this.#checks = this.#checks.then(() =>
      this.attempt(async (signal) => {
        const tables = this.#altered(alter);
        const { score } = await post("view", { game: this.game.name, tables }, signal);
        if (score.status === "illegal") {
          this.refusal = score.reason.text;
        } else {
          this.held = null;
          this.edit({ tables });
        }
      }),
    );
  }

  /** Change what is on show, such as the card, without changing the position. */
  choose(choices) {
    Object.assign(this.choices, choices);
    this.held = null;
    this.refusal = "";
    this.#keep();
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** Forget every question about an earlier position, and ask about this one. */
  refresh() {
    this.#reading.abort();
    this.#reading = new AbortController();
    this.job?.abandon();
    clearTimeout(this.#pause);
    Object.assign(this, {
      job: null,
      fault: null,
      refusal: "",
      ratings: null,
      isViewCurrent: false,
    });
    const question = this.#subject() && this.editor.liveQuestion;
    this.result = question && this.result ? { ...this.result, isStale: true } : null;
    if (question) this.ask(question);
    if (this.#subject()) this.#pause = setTimeout(() => this.#read(), this.editor.pause ?? 0);
    redraw();
  }

  async ask({ purpose, ...question }) {
    this.job?.abandon();
    const job = (this.job = new Job());
    this.fault = null;
    await this.attempt(async () => {
      const seconds = this.choices.seconds;
      const reply = await job.run({ ...this.#subject(), seconds, ...question });
      if (reply.ratings) this.ratings = reply.ratings;
      else if (reply.answer) this.result = { ...reply, question, purpose };
      else this.result = { ...this.result, isLast: true };
    });
    if (this.job !== job) return;
    this.job = null;
    const hasMissedAnswer = this.ratings && !this.fault && (!this.result || this.result.isStale);
    if (hasMissedAnswer && this.editor.liveQuestion) this.ask(this.editor.liveQuestion);
    redraw();
  }

  /** Run a request that any later edit cancels, and show its fault if it has one. */
  async attempt(work) {
    const { signal } = this.#reading;
    this.#requests += 1;
    redraw();
    try {
      await work(signal);
    } catch (error) {
      if (error instanceof Fault) this.fault = signal.aborted ? this.fault : error;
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

  #subject() {
    const work = this.editor.subject ? this.editor.subject(this) : this.work;
    return work && { game: this.game.name, ...work };
  }

  #read() {
    this.attempt(async (signal) => {
      this.view = await post("view", this.#subject(), signal);
      this.isViewCurrent = true;
    });
  }

  #altered(alter) {
    const tables = structuredClone(this.tables);
    alter(tables);
    return tables;
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.work);
    this.held = null;
    this.#take(from.pop(), null);
  }

  #take(work, gesture) {
    this.work = work;
    this.#gesture = gesture;
    this.#keep();
    this.refresh();
  }

  #keep() {
    remember(this.game.name, { work: this.work, choices: this.choices });
  }
}
