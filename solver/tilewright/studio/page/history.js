// Undo and redo. A step is a document with the work that it had, so Undo also goes back past New.

const MOST_STEPS = 200;

export class History {
  past = [];
  future = [];
  #gesture = null;

  /** Steps that belong to one `gesture` are undone together. */
  record(document, gesture = null) {
    if (!gesture || gesture !== this.#gesture) {
      this.past = [...this.past, stepOf(document)].slice(-MOST_STEPS);
    }
    this.future = [];
    this.#gesture = gesture;
  }

  back(document) {
    return this.#travel(document, this.past, this.future);
  }

  forward(document) {
    return this.#travel(document, this.future, this.past);
  }

  forget(document) {
    const isOfAnother = (step) => step.document !== document;
    this.past = this.past.filter(isOfAnother);
    this.future = this.future.filter(isOfAnother);
  }

  #travel(document, from, to) {
    this.#gesture = null;
    if (from.length) to.push(stepOf(document));
    return from.pop();
  }
}

const stepOf = (document) => ({ document, work: document.work });
