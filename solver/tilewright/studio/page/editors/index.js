// Each game's own editor. A game without one is edited as text.
//
// An editor has:
//   stage(desk, studio)    what the position is drawn on
//   questions(desk)        buttons that ask about it; on a phone, the first stays in view
//   prompt(desk)           a headline, a sentence and perhaps a tone, until something is asked
// and may have, for its documents:
//   example(desk), blank(desk)  the work for a first visit (else a shipped puzzle), and for "New"
//   isText                      its work is a text, not tables
//   noun, kinds                 what a position is called; other kinds, as { title, open }
//   onOpen(desk), onChange(desk, before)
//   forSaving(tables)           the tables to save
//   forBareDrawings             options for opening a file that is only a drawing
//   openText(desk, tables, fileName)  takes a file that is no position, and says whether it did
//   takeFiles(desk, files)      adds them to the open document, and says whether it will
// for its answers:
//   subject(desk)               the tables and options to ask about; null if there are none
//   liveQuestion                asked after every edit
//   onAnswer(desk)
//   headline(result, desk)      words above the library's verdict
//   words                       [pattern, replacement]s, to name the page's own controls
//   standings(desk)             a running score
// for its moves, which the library makes:
//   moveLabel(result, desk)     of "Make this move"; null if the answer advises none
//   forPlay(desk), turnOptions(desk)  the work and the play options to send
//   afterPlay(desk, played, request, { said, aside })  the tables or text to keep
// and for its looks:
//   setup(desk), turn(desk)     settings beside the stage; controls that a phone puts by the board
//   stylesheet, listsSolutions, showsPosition, pause (milliseconds between an edit and reading it)

import { cityBloxEditor } from "./cityblox/editor.js";
import { tangramEditor } from "./tangram/editor.js";
import { tangramCityEditor } from "./tangram-city/editor.js";
import { tilingEditor } from "./tiling/editor.js";
import { blueMoonCityEditor } from "./turns/blue-moon-city.js";
import { cathoodEditor } from "./turns/cathood.js";
import { citiesEditor } from "./turns/cities.js";

export const EDITORS = new Map([
  ["cityblox", cityBloxEditor],
  ["tiling", tilingEditor],
  ["tangram", tangramEditor],
  ["tangram-city", tangramCityEditor],
  ["cities", citiesEditor],
  ["blue-moon-city", blueMoonCityEditor],
  ["cathood", cathoodEditor],
]);
