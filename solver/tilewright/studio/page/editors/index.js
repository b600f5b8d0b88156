// The games that can be drawn. Any other is edited as text.
//
// An editor has:
//   stage(desk, studio)  what the position is drawn on
//   questions(desk)      buttons that ask about it
//   prompt(desk)         a headline, a sentence and perhaps a tone, until something is asked
//   example(), blank()   the work for a first visit, and for "New"
// and may have:
//   setup(desk)          settings, beside the stage
//   subject(desk)        the tables and options to ask about, if not all; null if there are none
//   forSaving(tables)    the tables to save, if not all
//   forBareDrawings      options for opening a file that is only a drawing
//   liveQuestion         asked after every edit
//   headline(result)     words above the library's verdict
//   standings(desk)      a running score
//   play(desk, move)     makes a hinted move
//   listsSolutions, showsPosition, pause (milliseconds between an edit and reading it)

import { cityBloxEditor } from "./cityblox/editor.js";
import { tangramCityEditor } from "./tangram-city/editor.js";
import { tilingEditor } from "./tiling/editor.js";

export const EDITORS = new Map([
  ["cityblox", cityBloxEditor],
  ["tiling", tilingEditor],
  ["tangram-city", tangramCityEditor],
]);
