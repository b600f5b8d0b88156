// One question on its way to an answer.

import { json, post } from "./api.js";
import { redraw } from "./dom.js";

const POLL_MILLISECONDS = 300;

export class Job {
  /** It has gone on long enough to be worth showing. */
  isSlow = false;
  isStopping = false;
  progress = null;
  #name = crypto.randomUUID();
  #started = performance.now();
  #controller = new AbortController();

  get seconds() {
    return (performance.now() - this.#started) / 1000;
  }

  async run(message) {
    const polling = setInterval(() => this.#poll(), POLL_MILLISECONDS);
    try {
      return await post("ask", { ...message, job: this.#name }, this.#controller.signal);
    } finally {
      clearInterval(polling);
    }
  }

  /** Have it answer with what it has. */
  stop() {
    this.isStopping = true;
    this.#poll();
  }

  /** Hang up, which frees its cores. Its answer will never arrive. */
  abandon() {
    this.#controller.abort();
  }

  async #poll() {
    this.isSlow = true;
    const method = this.isStopping ? "DELETE" : "GET";
    this.progress = await json(`jobs/${this.#name}`, { method }).catch(() => this.progress);
    redraw();
  }
}
