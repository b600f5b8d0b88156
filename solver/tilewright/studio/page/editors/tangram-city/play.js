// Playing a game step by step. The library makes each move, says what is next, and keeps the score.

import { h } from "../../core/view.js";
import { covers, placedShape } from "../../shapes.js";
import { button, faultNote } from "../../views/controls.js";
import { handControls, hold, holdable, layingBoard, tray } from "../../views/laying.js";
import { piecesDue } from "./cards.js";
import { cityPatches, citySize, rectangleIn, sides } from "./city.js";
import { cardPicker, placeAsked, places } from "./round.js";

export function playing(desk) {
  const due = piecesDue(desk);
  const isUnderWay = Boolean(desk.view?.score.next);
  const asked = isUnderWay ? placeAsked(desk) : undefined;
  if (desk.isViewCurrent) fillHand(desk, asked === undefined ? due : []);
  return [
    isUnderWay && places(desk, asked),
    city(desk),
    faultNote(desk.faultAt("order") ?? desk.faultAt("placements")),
    asked === undefined ? hand(desk, due) : cardPicker(desk, asked),
  ];
}

/** Only a piece that is due stays in hand, and a lone one is always there. */
function fillHand(desk, due) {
  if (!due.includes(desk.held?.name)) desk.held = null;
  if (due.length === 1 && !desk.held) hold(desk, due[0], sides(desk, due[0]));
}

function city(desk) {
  const { placements: steps = [] } = desk.tables;
  const isLast = (step) => step === steps.at(-1);
  const rectangle = desk.view?.score.status === "legal" && rectangleIn(desk.view.scene.panels[0]);

  function onLift(step) {
    if (isLast(step)) desk.play({ undo: true });
  }

  return layingBoard(desk, {
    label: "The city",
    size: citySize(desk),
    panel: { patches: [...cityPatches(desk), ...(rectangle || [])] },
    laid: steps,
    liftsUnder: (part) => steps.find((step) => isLast(step) && covers(placedShape(step), part)),
    onLay: (step, { colour }) => desk.play({ move: { ...step, colour } }),
    onLift,
  });
}

function hand(desk, due) {
  const giveUp = () => desk.play({ move: { piece: desk.held.name, skip: true } });
  const pieces = due.map((name) => holdable(desk, name, sides(desk, name)));
  return (
    due.length > 0 &&
    h(
      "div.hand",
      { class: due.length === 1 && "lone" },
      tray("To lay now", pieces),
      h(
        "div.stack",
        null,
        handControls(desk, button("Give it up", giveUp, { disabled: !desk.held })),
      ),
    )
  );
}
