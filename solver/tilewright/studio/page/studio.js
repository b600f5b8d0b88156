// The desks, one for each game, and moving positions onto and off them.

import { download, json, post, request } from "./api.js";
import { Desk } from "./desk.js";
import { EDITORS } from "./editors/index.js";
import { recall, remember } from "./storage.js";

export class Studio {
  constructor(catalogue) {
    const rank = (game) => [...EDITORS.keys(), game.name].indexOf(game.name);
    this.catalogue = catalogue;
    this.desks = catalogue.games
      .toSorted((one, other) => rank(one) - rank(other))
      .map((game) => new Desk(game, EDITORS.get(game.name), catalogue));
    const { given } = catalogue;
    if (given && given.token !== recall("given")) {
      remember("given", given.token);
      this.#place(given);
    } else {
      this.turnTo(recall("game"));
    }
  }

  turnTo(game) {
    const desk = this.#select(game);
    if (!desk.work) this.#startWithShipped(desk);
    else if (!desk.isViewCurrent && !desk.job) desk.refresh();
  }

  startAfresh() {
    const { desk } = this;
    if (!desk.drawingEditor) desk.view = null;
    desk.choose({ tool: null, file: null });
    desk.edit(desk.drawingEditor?.blank() ?? this.#blankText(desk));
  }

  openShipped(name) {
    return this.#open(`puzzles/${encodeURIComponent(name)}`, {}, name);
  }

  openFile(file) {
    const { game, drawingEditor } = this.desk;
    const query = new URLSearchParams({
      ...drawingEditor?.forBareDrawings,
      name: file.name,
      game: game.name,
    });
    return this.#open(`open?${query}`, { method: "POST", body: file }, file.name);
  }

  save() {
    return this.desk.attempt(async () => download(`${this.#fileName}.toml`, await this.#text()));
  }

  exportPicture(scene, format) {
    return this.desk.attempt(async () => {
      const picture = await request(`pictures/${scene.token}.${format}`);
      download(`${this.#fileName}.${format}`, await picture.blob());
    });
  }

  editAsText() {
    const { desk } = this;
    return desk.attempt(async (signal) => desk.edit({ text: await this.#text(signal) }));
  }

  editAsDrawing() {
    const { desk } = this;
    return desk.attempt(async (signal) => {
      const { game, tables } = await post("view", { game: desk.game.name, ...desk.work }, signal);
      this.#place({ game, tables, text: desk.work.text }, desk.choices.file);
    });
  }

  get #fileName() {
    const { tables, choices, game } = this.desk;
    return tables?.name || choices.file?.replace(/\.\w+$/, "") || game.name;
  }

  async #text(signal) {
    const { work, editor, game } = this.desk;
    if (!work.tables) return work.text;
    const tables = editor.forSaving?.(work.tables) ?? work.tables;
    return (await post("write", { game: game.name, tables }, signal)).text;
  }

  #open(path, options, file) {
    return this.desk.attempt(async (signal) => {
      this.#place(await json(path, { ...options, signal }), file);
    });
  }

  /** A file that cannot be read comes back as text alone, to be mended. */
  #place({ game, tables, text, name }, file = name) {
    const desk = this.#select(game);
    desk.view = desk.result = null;
    desk.choose({ file, tool: null });
    desk.edit(tables && desk.drawingEditor ? { tables } : { text });
  }

  #select(game) {
    this.desk = this.desks.find((desk) => desk.game.name === game) ?? this.desks[0];
    remember("game", this.desk.game.name);
    return this.desk;
  }

  #startWithShipped(desk) {
    desk.work = this.#blankText(desk);
    const first = this.catalogue.puzzles.find((puzzle) => puzzle.game === desk.game.name);
    if (!first) return;
    desk.attempt(async (signal) => {
      const { text } = await json(`puzzles/${encodeURIComponent(first.name)}`, { signal });
      desk.work = { text };
      desk.choose({ file: first.name });
      desk.refresh();
    });
  }

  #blankText(desk) {
    return { text: `game = "${desk.game.name}"\n` };
  }
}
