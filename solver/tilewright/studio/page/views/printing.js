// The choices for a booklet.

import { localPaper } from "../booklet.js";
import { checkbox, menu } from "../core/fields.js";
import { counted } from "../core/messages.js";
import { h } from "../core/view.js";
import { advice, button, inlineField } from "./controls.js";
import { sheet } from "./sheet.js";

/** @import { Desk } from "../core/desk.js" */

/** The distance between the studs of building bricks, in millimetres. */
const PLATE_PITCH = 8;
/** @type {[string, string][]} */
const PAPERS = [
  ["a4", "A4"],
  ["letter", "US Letter"],
];
/** @type {[number, string][]} */
const HINTS = [0, 1, 2, 3, 4, 5].map((it) => [it, it ? counted(it, "piece") : "None"]);

const chosen = { paper: localPaper(), hints: 0, asPlayed: false, isTrueSize: false };

/** @param {Desk} desk */
export function printSheet(desk) {
  const isMosaic = Boolean(desk.position?.mosaic);

  /** @param {() => void} close */
  function print(close) {
    const { paper, hints, asPlayed, isTrueSize } = chosen;
    const forMosaic = { pitch: isTrueSize ? PLATE_PITCH : null };
    close();
    void desk.print({ paper, as_played: asPlayed, ...(isMosaic ? forMosaic : { hints }) });
  }

  const ofMosaic = () => [
    advice("You get the picture, the list of parts, and a page to build each section from."),
    checkbox("At the size of real plates", chosen.isTrueSize, (is) => (chosen.isTrueSize = is)),
  ];
  const ofPuzzles = () => [
    advice("You get a booklet, with the answers at the back."),
    inlineField("Hints", menu("Hints", HINTS, chosen.hints, (hints) => (chosen.hints = hints))),
  ];
  return sheet("print", "Print", (/** @type {() => void} */ close) =>
    h(
      "div.stack.form",
      null,
      isMosaic ? ofMosaic() : ofPuzzles(),
      checkbox("As played, with my moves", chosen.asPlayed, (is) => (chosen.asPlayed = is)),
      inlineField("Paper", menu("Paper", PAPERS, chosen.paper, (paper) => (chosen.paper = paper))),
      button("Make the PDF", () => print(close), { class: "primary" }),
    ),
  );
}
