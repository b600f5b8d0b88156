// The classic tangram: make a silhouette from the pieces, or lay out a figure of one's own.

import { post } from "../../api.js";
import { counted } from "../../core/messages.js";
import { h } from "../../core/view.js";
import { PHONE } from "../../screen.js";
import { put } from "../../tables.js";
import { pictureButtons } from "../../views/camera.js";
import { advice, askButton, button } from "../../views/controls.js";
import { openGallery } from "../../views/gallery.js";
import { hintButton } from "../../views/questions.js";
import { reviewButton } from "../../views/review.js";
import { designIn, eased } from "./designs.js";
import { afterPlay, forPlay, handOf, keepSolution } from "./hand.js";
import { matSvg, pieceControls, tray, viewBoxOf, whereabouts } from "./mat.js";
import { doubtNote, openFigures } from "./pictures.js";
import { isDesign, matOf, newDesign, piecesOf } from "./pieces.js";
import { boxOf, pathOf } from "./plane.js";

const KEYS = " Keys: N, arrows, R, F and Enter.";

function stage(desk, studio) {
  const table = matOf(desk)
    ? [matSvg(desk), !isDesign(desk) && tray(desk), pieceControls(desk), whereabouts(desk)]
    : [h("div.mat")];
  const parts = [sources(studio), h("div.tangram", null, table)];
  return [
    doubtNote(desk),
    ...(PHONE.matches ? parts.toReversed() : parts),
    advice(`Drag a piece, and turn it by its knob.${PHONE.matches ? "" : KEYS}`),
    h(
      "div.row.centred",
      null,
      !isDesign(desk) && button("Start again", () => startAgain(desk), { class: "quiet" }),
      button("Text", () => studio.editAsText(), { icon: "text", class: "quiet" }),
    ),
  ];
}

function sources(studio) {
  return h(
    "div.row.centred",
    null,
    button("Pick a figure", () => openGallery(studio), { icon: "gallery" }),
    pictureButtons("picture", "Use a picture", ([file]) => openFigures(studio, file)),
    button("Make your own", () => studio.startAfresh(), { icon: "brush" }),
  );
}

function startAgain(desk) {
  const given = desk.tables.placements?.filter((placement) => placement.given);
  Object.assign(handOf(desk), { chosen: null, solution: null });
  desk.change((tables, aside) => {
    put(tables, "placements", given?.length ? given : null);
    delete aside.spots;
  });
}

/** The puzzle is a document of its own, so the design can still be changed. */
function saveAsPuzzle(desk) {
  return desk.attempt(async (signal) => {
    const design = { ...desk.tables, placements: eased(desk.tables.placements) };
    const { tables } = await post("view", { game: desk.game.name, tables: design }, signal);
    desk.start({ tables }, `${desk.document.name} puzzle`);
    desk.documents.change(desk.document, {});
    desk.keepPlace();
    handOf(desk).isJustSaved = true;
  });
}

function questions(desk) {
  if (isDesign(desk)) {
    return [button("Save as a puzzle", () => saveAsPuzzle(desk), { class: "primary" })];
  }
  return [
    hintButton(desk, { class: "primary" }),
    askButton(desk, "Solve", { verb: "solve" }),
    askButton(desk, "Closest fit", { verb: "best" }),
    reviewButton(desk),
  ];
}

function prompt(desk) {
  if (isDesign(desk)) return ["Lay out a figure", "Move the pieces. Then save it as a puzzle."];
  if (!desk.view) return ["Can you make it?", ""];
  const { complete, exact, error } = desk.view.score;
  if (complete && exact === false) return ["Complete, or very nearly", howFarOff(error), "good"];
  if (complete) return ["Complete!", "You have made the figure.", "good"];
  const pieces = piecesOf(desk);
  const laid = pieces.filter(({ placement }) => placement).length;
  if (laid) return ["Can you make it?", `${laid} of ${pieces.length} pieces laid.`];
  if (handOf(desk).isJustSaved) return ["Saved in My work", "Now see who can make it.", "good"];
  return ["Can you make it?", "Drag the pieces onto the shape."];
}

/** The library's unit is the side of the square piece. */
function howFarOff(error) {
  return `The worst edge is off by ${(100 * error).toFixed(1)}% of the square piece’s side.`;
}

function headline({ question, answer }) {
  if (answer.remove?.length) return "Something is in the way";
  if (answer.status === "infeasible") return "The pieces cannot make this exactly";
  if (question.verb === "best") return "The closest fit";
  if (question.verb !== "solve" || answer.status !== "solved") return null;
  return answer.exact === false ? "Here is one way, but it is not exact" : "Here is one way";
}

function sentence({ question, answer: { move, remove, status, reason, closest, exact, error } }) {
  if (move) return `Lay the ${move.piece} piece where it is outlined.`;
  if (remove?.length) return `It can be made with ${counted(remove.length, "piece")} taken off.`;
  if (reason?.kind === "search" && closest) return "The closest layout is drawn over the shape.";
  const isSolved = question.verb === "solve" && status === "solved";
  if (isSolved && exact === false) return howFarOff(error);
  return isSolved ? "It is drawn over the shape, for you to follow." : null;
}

/** The bare silhouette, as on a puzzle's card, until an answer takes its place. */
function card({ view, result, fault, isViewCurrent }) {
  if (!view || result) return null;
  const { outline, about } = view.tables;
  const viewBox = viewBoxOf(boxOf(outline.flat()));
  return h(
    "figure.tangram-card",
    { class: fault && !isViewCurrent && "stale" },
    h(
      "svg",
      { viewBox, role: "img", "aria-label": "The silhouette" },
      h("path", { d: pathOf(outline) }),
    ),
    h("figcaption", null, about),
  );
}

export const tangramEditor = {
  noun: "figure",
  stylesheet: new URL("mat.css", import.meta.url),
  stage,
  questions,
  prompt,
  headline,
  standings: card,
  blank: newDesign,
  onAnswer: keepSolution,
  answersOnStage: true,
  drawn: designIn,
  forPrinting: (tables) =>
    tables.outline ? tables : { ...tables, placements: eased(tables.placements) },
  forPlay,
  afterPlay,
  sentence,
  explanations: {
    outside: ({ piece }) => `The ${piece} piece sticks out of the figure.`,
    overlap: ({ pieces: [one, other] }) =>
      one === other ? `Two ${one} pieces overlap.` : `The ${one} piece overlaps the ${other} piece.`,
    "not-text": () => "That kind of file cannot be read. Use a PNG, a JPEG or an SVG.",
  },
};
