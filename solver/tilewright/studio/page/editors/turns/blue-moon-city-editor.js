// Playing Blue Moon City: your turn by hand or as advised, and the other players' turns.

import { checkbox } from "../../core/fields.js";
import { counted } from "../../core/messages.js";
import { h } from "../../core/view.js";
import { advice, askButton, button, segments } from "../../views/controls.js";
import { drawing, hand, pieces, playersOf, target } from "./blue-moon-city.js";
import { city, holdersOf } from "./blue-moon-city-board.js";
import { BLANK, setUp } from "./blue-moon-city-setup.js";
import { nextBestTurns, otherTurns, pick, pickedOn, stepsByHand, turnSoFar } from "./by-hand.js";
import { hintThenBest, turnEditor } from "./editor.js";
import { dot, fields, foldedPart, part } from "./form.js";

/** @import { Desk } from "../../core/desk.js" */
/** @import { Result, Tables } from "../../core/editor.js" */

/** @type {(desk: Desk, tables: Tables) => unknown[]} */
function play(desk, tables) {
  if (desk.view?.score.winner) return [city(desk, tables, { onPress() {}, marksOf: () => ({}) })];
  /** @type {string[]} */
  const players = playersOf(tables);
  const who = players.includes(desk.choices.who) ? desk.choices.who : tables.you;
  const seats = players.map((name) => [name, name === tables.you ? "You" : name]);
  const offering = desk.result?.answer.offering;
  return [
    offering && part("Or go to the obelisk", otherTurns(desk, "An offering", [offering])),
    nextBestTurns(desk),
    segments("Whose turn", seats, who, (/** @type {string} */ to) => desk.choose({ who: to })),
    who === tables.you ? yourTurn(desk, tables) : othersTurn(desk, tables, who),
    drawing(desk, "Add the cards that you drew"),
    foldedPart("Correct your hand", hand(desk)),
    part("Dragons, scales and crystals", pieces(desk, tables)),
    target(desk, tables),
  ];
}

/** @type {(desk: Desk, atStart: Tables) => unknown[]} */
function yourTurn(desk, atStart) {
  const { tables, marksOf } = turnSoFar(desk, atStart);
  /** @type {string[]} */
  const held = tables.hand ?? [];
  const { cards = [] } = pickedOn(desk);

  /** @type {(name: string, index: number) => unknown} */
  function card(name, index) {
    const copies = (/** @type {string[]} */ list) => list.filter((it) => it === name).length;
    const isPicked = copies(held.slice(0, index)) < copies(cards);
    const next = isPicked ? cards.toSpliced(cards.indexOf(name), 1) : [...cards, name];
    const onclick = () => pick(desk, { cards: next });
    const props = { "aria-pressed": isPicked, repeats: true, onclick };
    return h("button.chip", props, dot(desk, name.split(" ")[0]), name);
  }

  const { crystals = 0, offerings = 0 } = tables;
  return [
    city(desk, tables, { onPress: (place) => pick(desk, { place }), marksOf }),
    h(
      "p",
      null,
      `You (@) have ${counted(crystals, "crystal")}, and have made ${counted(offerings, "offering")}.`,
    ),
    h("div.chips", { role: "group", "aria-label": "Cards to play" }, held.map(card)),
    stepsByHand(
      desk,
      "Tap a marked building to go there. Pick cards to fill a space, use their power or discard them.",
    ),
  ];
}

/** @type {(desk: Desk, tables: Tables, player: string) => unknown[]} */
function othersTurn(desk, tables, player) {
  const { site: at, filling = [] } = desk.choices;
  const building = Object.hasOwn(tables.buildings, at) ? tables.buildings[at] : {};
  const free = holdersOf(building).flatMap((holder, index) => (holder ? [] : [index]));
  const spaces = free.filter((index) => filling.includes(index));
  /** @param {number} index */
  const space = (index) =>
    checkbox(
      `Space ${index + 1}, worth ${building.spaces[index]}`,
      spaces.includes(index),
      (isOn) =>
        desk.choose({ filling: isOn ? [...spaces, index] : spaces.filter((it) => it !== index) }),
    );
  const fill = () => desk.play({ move: { player, at, spaces }, isOthers: true });
  const offer = () => desk.play({ move: { player, offerings: 1 }, isOthers: true });
  const [price] = tables.obelisk ?? [];
  const made = tables.others_offerings?.[player] ?? 0;
  return [
    city(desk, tables, {
      onPress: (site) => desk.choose({ site, filling: [] }),
      marksOf: (name) => ({ "aria-pressed": name === at }),
    }),
    h("p", null, `${player} has made ${counted(made, "offering")}.`),
    advice(`Move any dragon that ${player} moved first, below. Then tap where ${player} built.`),
    fields(free.map(space)),
    h(
      "div.row",
      null,
      button(`${player} filled these`, fill, { class: "primary", disabled: !spaces.length }),
      price !== undefined && button(`${player} made an offering for ${price}`, offer),
    ),
  ];
}

export const blueMoonCityEditor = turnEditor({
  blankText: BLANK,
  play,
  setUp,
  /** @param {Desk} desk */
  questions(desk) {
    const disabled = Boolean(desk.view?.score.winner);
    return [hintThenBest(desk, disabled), askButton(desk, "Solve", { verb: "solve" }, { disabled })];
  },
  /** @param {Result} result */
  sentence: ({ answer, scene }) =>
    answer.offering && `${scene.notes[0]} Or make an offering: only offerings win the game.`,
  /** @param {Desk} desk */
  standing({ position, view }) {
    const winner = view?.score.winner;
    if (position?.won) return ["You have won", "Your offerings end the game.", "good"];
    return winner && [`${winner} has won`, "Their offerings end the game."];
  },
  explanations: {
    "too-many-names": () => "More players than that have spaces, scales or offerings. Take theirs off first.",
    "no-target": () => "This question needs a target. Pick one under “A building to finish”.",
  },
});
