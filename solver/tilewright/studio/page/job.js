// One question on its way to an answer.

import { json, post } from "./api.js";
import { newId } from "./core/ids.js";
import { redraw } from "./core/view.js";

const POLL_MILLISECONDS = 300;
const STEADY_SECONDS = 4;
const STEADY_SPREAD = 1.25;

export class Job {
  /** It has gone on long enough to be worth showing. */
  isSlow = false;
  isStopping = false;
  text = "Working";
  /** It only grows. */
  fraction = null;
  #forecasts = [];
  #name = newId();
  #started = performance.now();
  #controller = new AbortController();

  constructor(question) {
    this.question = question;
  }

  /** Null until the forecasts of the whole time have agreed for a while. */
  get secondsLeft() {
    const from = this.#forecasts.findLastIndex(({ at }) => at <= this.seconds - STEADY_SECONDS);
    const totals = from < 0 ? [NaN] : this.#forecasts.slice(from).map(({ total }) => total);
    const isSteady = Math.max(...totals) <= STEADY_SPREAD * Math.min(...totals);
    return isSteady ? totals.at(-1) - this.seconds : null;
  }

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
    const progress = await json(`jobs/${this.#name}`, { method }).catch(() => null);
    if (progress) {
      const { text, fraction, seconds_left: left } = progress;
      this.text = text;
      if (fraction > (this.fraction ?? 0)) this.fraction = fraction;
      this.#forecasts.push({ at: this.seconds, total: this.seconds + (left ?? NaN) });
    }
    redraw();
  }
}
