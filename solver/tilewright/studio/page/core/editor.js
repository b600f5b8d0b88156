// What a game's editor gives the page, and the data that passes between them. Types only.

/** @import { Desk } from "./desk.js" */
/** @import { Child } from "./view.js" */

/** @typedef {Record<string, any>} Tables A position as its file has it. */

/**
 * A position in one of its two forms.
 * @typedef {object} Work
 * @property {Tables} [tables]
 * @property {string} [text]
 * @property {Tables} [aside] What an editor keeps with the position, though no file has it.
 */

/** @typedef {Work & { options?: Tables }} Subject A position, with the game's options. */
/** @typedef {{ id: string, kind: string, game: string, name: string, work: Work }} Document */
/** @typedef {{ name: string, title: string, goals: Record<string, string[]> }} Game */
/** @typedef {{ kind?: string, text: string } & Tables} Reason */
/** @typedef {Record<string, (data: any) => string | null>} Explanations Sentences, by kind. */

/**
 * All that the library says of a position without searching.
 * @typedef {{ game: string, tables: Tables, scene: any, pieces: any[], score: Tables }} Reading
 */

/** @typedef {{ verb: string, purpose?: string } & Tables} Question `purpose` stays on the page. */

/**
 * @typedef {object} Result
 * @property {Question} question
 * @property {Tables} answer
 * @property {any} scene
 * @property {string} [parts] The list of parts, as CSV.
 * @property {string} [purpose]
 * @property {boolean} [isStale] It is of an earlier position.
 * @property {boolean} [isLast] There is no later solution.
 */

/**
 * One of a `move`, an `answer` to follow and `undo`. An editor may add keys for its own hooks.
 * @typedef {object} PlayKeys
 * @property {any} [move]
 * @property {Tables} [answer]
 * @property {boolean} [undo]
 * @property {Tables} [options] What happened in play, such as the cards drawn.
 * @property {() => void} [otherwise] Runs in the move's turn if the move is not made.
 * @typedef {PlayKeys & Tables} Play
 */

/**
 * @typedef {object} Editor
 * @property {(desk: Desk, studio: any) => Child[]} stage What the position is drawn on.
 * @property {(desk: Desk) => Child[]} questions Buttons. On a phone, the first stays in view.
 * @property {(desk: Desk) => string[]} prompt A headline, a sentence and perhaps a tone.
 *
 * Its documents:
 * @property {(desk: Desk) => Work} [example] For a first visit; else a shipped puzzle is opened.
 * @property {(desk: Desk) => Work} [blank] For New.
 * @property {boolean} [isText] Its work is a text, which forms change by `desk.amend`.
 * @property {string} [noun] What a position is called.
 * @property {Record<string, { title: string, open: (desk: Desk, it: Document) => void }>} [kinds]
 *   Its other kinds of document.
 * @property {(tables: Tables) => boolean} [canDraw] If not, the position is edited as text.
 * @property {(desk: Desk) => boolean} [isDated] It is opened again when the day changes.
 * @property {(desk: Desk) => void} [onOpen]
 * @property {(desk: Desk, before: Work) => void} [onChange]
 * @property {(tables: Tables, desk: Desk) => Tables} [forSaving]
 * @property {(tables: Tables, desk: Desk) => Tables | Promise<Tables>} [forPrinting]
 *   The position as the library can read it. It may call `desk.refuse`.
 * @property {(file: { tables?: Tables, written?: Tables }) => Tables | null | Promise<any>} [drawn]
 *   The tables to draw for a file, where they are not the library's `tables`: these are missing if
 *   it cannot be read. `written` are those of the text itself.
 * @property {Tables} [forBareDrawings] Options for opening a file that is only a drawing.
 * @property {(desk: Desk, tables: Tables, fileName: string) => Promise<boolean>} [openText]
 *   Takes a file that is no position, and says whether it did.
 * @property {(desk: Desk, files: File[]) => boolean} [takeFiles] Adds them to the open document.
 *
 * Its answers:
 * @property {(desk: Desk) => Subject | null} [subject] What to ask about, if there is anything.
 * @property {Question} [liveQuestion] Asked after every edit.
 * @property {(desk: Desk) => void} [onAnswer]
 * @property {(result: Result, desk: Desk) => string | null | undefined} [headline]
 * @property {(result: Result, desk: Desk) => string | null | undefined} [sentence]
 *   In place of the library's verdict.
 * @property {Explanations} [explanations] For the reasons and faults that it has own words for.
 * @property {(mended: Tables, desk: Desk) => Tables} [withCures]
 *   The whole document's tables, given those of the part that was asked about and mended.
 * @property {(desk: Desk) => Child} [standings] A running score.
 *
 * Its moves, which the library makes:
 * @property {(result: Result, desk: Desk) => string | null} [moveLabel] Null if none is advised.
 * @property {(desk: Desk, play?: Play) => Subject} [forPlay]
 * @property {(desk: Desk) => Tables} [turnOptions] The options of an advised move.
 * @property {(desk: Desk, played: any, play: Play, more: { said: string, aside: Tables }) => any}
 *   [afterPlay] The tables or text to keep. It may change the aside.
 *
 * Its looks:
 * @property {(desk: Desk) => Child} [setup] Settings beside the stage.
 * @property {(desk: Desk) => Child} [turn] Controls that a phone puts by the board.
 * @property {URL} [stylesheet]
 * @property {boolean} [answersOnStage] A phone shows them there, and not in the answer's pane.
 * @property {boolean} [listsSolutions]
 * @property {boolean} [showsPosition] The answer's pane draws the position until there is one.
 * @property {number} [pause] Milliseconds between an edit and reading it.
 */

export {};
