// The desks, one for each game, and moving positions onto and off them.

import { download, json, post, request } from "./api.js";
import { Desk } from "./core/desk.js";
import { commitTyping } from "./core/fields.js";
import { isPicture } from "./core/pictures.js";
import { POSITION, isSame } from "./documents.js";
import { EDITORS } from "./editors/index.js";
import { openFigures } from "./editors/tangram/pictures.js";
import { recall, remember, thisTab } from "./storage.js";

export class Studio {
  constructor(catalogue, documents) {
    const rank = (game) => [...EDITORS.keys(), game.name].indexOf(game.name);
    Object.assign(this, { catalogue, documents });
    this.desks = catalogue.games
      .toSorted((one, other) => rank(one) - rank(other))
      .map((game) => new Desk(game, EDITORS.get(game.name), catalogue, documents));
    documents.onReplaced = (document) => this.#follow(document);
    documents.onCopied = (document) =>
      this.desks.find((desk) => desk.document === document)?.keepPlace();
    const { given } = catalogue;
    if (given && given.token !== recall("given")) {
      remember("given", given.token);
      const edited = documents.get(given.token);
      if (edited) this.openDocument(edited);
      else this.#place(given, given.name, given.token);
    } else {
      this.turnTo(recall("game") ?? documents.list(POSITION)[0]?.game);
    }
  }

  turnTo(game) {
    const desk = this.#select(game);
    if (!desk.document) return this.#startWithShipped(desk);
    desk.keepPlace(thisTab.remember);
    if (!desk.isViewCurrent && !desk.job) desk.resume();
  }

  async startAfresh() {
    const { desk } = this;
    await desk.settled();
    desk.start(desk.ownEditor?.blank?.(desk) ?? this.#blankText(desk));
  }

  async openDocument(document) {
    if (this.desk && !this.desk.store.isIdle) await this.desk.settled();
    if (document.kind === POSITION) return this.#select(document.game).open(document);
    this.turnTo(document.game);
    this.desk.ownEditor.kinds[document.kind].open(this.desk, document);
  }

  deleteDocument(document) {
    return this.desk.attempt(async () => {
      await this.documents.delete(document);
      for (const desk of this.desks) {
        if (desk.document === document) {
          if (desk.latest) desk.open(desk.latest);
          else desk.start(desk.ownEditor?.blank?.(desk) ?? this.#blankText(desk));
        }
        desk.history.forget(document);
      }
    });
  }

  async openShipped(name) {
    await this.desk.settled();
    return this.desk.attempt(async (signal) => {
      const opened = await json(`puzzles/${encodeURIComponent(name)}`, { signal });
      this.#place(opened, opened.name);
    });
  }

  /** Only an editor has a use for several. */
  async openFile(file, ...others) {
    await this.desk.settled();
    const { game, drawingEditor, editor } = this.desk;
    if (editor.takeFiles?.(this.desk, [file, ...others])) return;
    if (isPicture(file)) return openFigures(this, file);
    const query = new URLSearchParams({
      ...drawingEditor?.forBareDrawings,
      name: file.name,
      game: game.name,
    });
    return this.desk.attempt(async (signal) => {
      const reply = await json(`open?${query}`, { method: "POST", body: file, signal });
      const opened = await this.#drawn(reply);
      if (await this.#offer(opened, file.name)) return;
      this.#place(opened, opened.name || file.name.replace(/\.\w+$/, ""));
      this.documents.change(this.desk.document, {});
      this.desk.keepPlace();
    });
  }

  async save() {
    commitTyping();
    await this.desk.settled();
    if (this.desk.store.stall) return;
    return this.desk.attempt(async () => download(`${this.#fileName}.toml`, await this.#text()));
  }

  /** A server that was restarted has forgotten the scene, and is asked for it again. */
  exportPicture(format) {
    const { desk } = this;
    const picture = () => request(`pictures/${(desk.result ?? desk.view).scene.token}.${format}`);
    return desk.attempt(async (signal) => {
      const reply = await picture().catch(async (fault) => {
        if (fault.status !== 404) throw fault;
        const { result } = desk;
        await (result ? desk.ask({ ...result.question, purpose: result.purpose }) : desk.read());
        signal.throwIfAborted();
        return picture();
      });
      download(`${this.#fileName}.${format}`, await reply.blob());
      desk.recover();
    });
  }

  async editAsText() {
    const { desk } = this;
    await desk.settled();
    return desk.attempt(async (signal) => {
      const text = await this.#text(signal);
      desk.edit({ text, aside: { ...desk.aside, drawing: { text, tables: desk.tables } } });
    });
  }

  /** A text that was not changed gives back the very drawing that it was made from. */
  editAsDrawing() {
    const { desk } = this;
    const { text } = desk.work;
    const { drawing, ...aside } = desk.aside;

    function draw(tables) {
      desk.view = desk.result = null;
      desk.edit({ tables, aside });
      desk.editor.onOpen?.(desk);
    }

    if (drawing?.text === text) return draw(drawing.tables);
    return desk.attempt(async (signal) => {
      const reply = await json("open?name=text.toml", { method: "POST", body: text, signal });
      const opened = await this.#drawn(reply);
      signal.throwIfAborted();
      if (await this.#offer(opened, desk.document.name)) return;
      const { game, tables } = opened.tables ? opened : await post("view", { text }, signal);
      if (game !== desk.game.name) return this.#place({ game, tables, text }, desk.document.name);
      if (desk.workFrom({ tables, text }).tables) draw(tables);
      else desk.refuse("This position has more in it than can be drawn here.");
    });
  }

  /** A file as its game's editor would draw it, which may be more than the library reads in it. */
  async #drawn(opened) {
    const game = opened.written?.game;
    const tables = await EDITORS.get(game)?.drawn?.(opened);
    return tables ? { ...opened, game, tables, name: tables.name } : opened;
  }

  get #fileName() {
    return this.desk.document.name;
  }

  async #text(signal) {
    const { work, editor, game } = this.desk;
    if (!work.tables) return work.text;
    const tables = editor.forSaving?.(work.tables, this.desk) ?? work.tables;
    return (await post("write", { game: game.name, tables }, signal)).text;
  }

  /** A file that cannot be read comes back as text alone, to be mended. */
  #place({ game, tables, text }, name, id) {
    const desk = this.#select(game);
    const work = desk.workFrom({ tables, text });
    const isTwin = (it) => it.game === game && it.name === name && isSame(it.work, work);
    const twin = !id && this.documents.list(POSITION).find(isTwin);
    if (twin) desk.open(twin);
    else desk.start(work, name, id);
  }

  /** Whether some editor takes a file that is no position, such as a box of tiles. */
  async #offer({ tables, written }, fileName) {
    const unread = !tables && written;
    for (const desk of unread ? new Set([this.desk, ...this.desks]) : []) {
      if (!(await desk.ownEditor?.openText?.(desk, unread, fileName))) continue;
      this.turnTo(desk.game.name);
      return true;
    }
    return false;
  }

  /** Another tab has changed it. Undoing from here would undo that tab's work too. */
  #follow(document) {
    for (const desk of this.desks) {
      desk.history.forget(document);
      if (desk.document !== document) continue;
      desk.held = null;
      desk.refresh();
    }
  }

  #select(game) {
    this.desk = this.desks.find((desk) => desk.game.name === game) ?? this.desks[0];
    remember("game", this.desk.game.name);
    return this.desk;
  }

  #startWithShipped(desk) {
    const { name: game, title: name } = desk.game;
    desk.store.document = this.documents.draft({ game, name, work: this.#blankText(desk) });
    const first = this.catalogue.puzzles.find((puzzle) => puzzle.game === game);
    if (!first) return desk.refresh();
    desk.attempt(async (signal) => {
      const opened = await json(`puzzles/${encodeURIComponent(first.name)}`, { signal });
      desk.store.document = null;
      desk.start(desk.workFrom(opened), opened.name);
    });
  }

  #blankText(desk) {
    return { text: `game = "${desk.game.name}"\n` };
  }
}
