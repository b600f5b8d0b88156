// Setting Cities up: the tiles and what stands on them, the hand, cards, achievements and players.

import { checkbox, menu, textInput } from "../../core/fields.js";
import { h } from "../../core/view.js";
import { freeName, put } from "../../tables.js";
import {
  advice,
  button,
  iconButton,
  inlineField,
  segments,
  sentenceCase,
} from "../../views/controls.js";
import {
  COLOURS,
  NATURES,
  TERRAINS,
  cardDraft,
  countInWords,
  featuresDraft,
  offerInWords,
} from "./cities.js";
import { laidTiles, neighbourhood, spacesOf, standingOn } from "./cities-board.js";
import { append, counter, dot, draftOf, fields, foldedPart, part, removable } from "./form.js";

/** @import { Desk } from "../../core/desk.js" */
/** @import { Tables } from "../../core/editor.js" */
/** @import { Space } from "./cities-board.js" */
/** @import { Place } from "./grid.js" */

export const BLANK = `game = "cities"
size = "3x3"
placements = [{ piece = "start", at = [0, 0], turns = 0 }]

[tiles]
start = "pp/pp"
`;
/** @type {Record<string, { title: string, choices: string[], howTo: string }>} */
const BRUSHES = {
  ground: {
    title: "Ground",
    choices: TERRAINS,
    howTo: "Tap a space to paint it, or + to add a tile.",
  },
  stack: { title: "Pieces", choices: COLOURS, howTo: "Tap a space to add a piece to its stack." },
  feature: {
    title: "Features",
    choices: ["monument", "wild", ...NATURES],
    howTo: "Tap a space to put it there.",
  },
  rubber: {
    title: "Remove",
    choices: [],
    howTo: "Tap to take off what is on top: a piece, a feature or the tile.",
  },
};
/** @type {[string, string][]} */
const SIZES = [
  ["3x3", "3 by 3 tiles"],
  ["3x5", "3 by 5 tiles"],
];
const ROWS = {
  tiles: "Tiles",
  buildings: "Sets of pieces",
  features: "Sets of features",
  cards: "Cards",
};

/** @type {(desk: Desk, tables: Tables) => unknown[]} */
export function setUp(desk, tables) {
  return [
    painting(desk, tables),
    game(desk, tables),
    scoring(desk, tables),
    underWay(desk, tables),
  ];
}

/** @type {(desk: Desk, tables: Tables) => unknown[]} */
function painting(desk, tables) {
  const [draft, set] = draftOf(desk, "brush", { kind: "ground", name: "bench" });
  const { choices, howTo } = BRUSHES[draft.kind];
  const choice = choices.includes(draft.choice) ? draft.choice : choices[0];
  const isNamed = draft.kind === "feature" && NATURES.includes(choice);
  const paint = isNamed ? `${choice}:${draft.name}` : choice;

  /** @param {Space} space */
  function onSpace(space) {
    if (draft.kind === "rubber" && isLastThing(tables, space)) {
      return desk.refuse("The last tile stays. Paint it as your start tile.");
    }
    desk.amend((it) => STROKES[draft.kind](it, space, paint));
  }

  /** @param {Place} at */
  const addTile = (at) =>
    desk.amend((it) => {
      if (laidTiles(it).some((tile) => `${tile.at}` === `${at}`)) return;
      const offered = (it.offers ?? []).map((/** @type {Tables} */ offer) => offer.tiles);
      const piece = freeName(Object.assign({}, it.tiles, ...offered), "tile");
      (it.tiles ??= {})[piece] = "xx/xx".replaceAll("x", choice[0]);
      (it.placements ??= []).push({ piece, at, turns: 0 });
    });
  /** @param {string} each */
  const chip = (each) =>
    h(
      "button.chip",
      { "aria-pressed": each === choice, onclick: () => set("choice")(each) },
      draft.kind === "ground" && h("span.face.plain", null, h("i", { class: each })),
      draft.kind === "stack" && dot(desk, each),
      sentenceCase(each),
    );
  const kinds = Object.entries(BRUSHES).map(([kind, { title }]) => [kind, title]);
  return [
    segments("Brush", kinds, draft.kind, set("kind")),
    h("div.chips", { role: "group", "aria-label": "Paint" }, choices.map(chip)),
    isNamed && inlineField("Its name", textInput("Name of the feature", draft.name, set("name"))),
    neighbourhood(desk, tables, onSpace, draft.kind === "ground" && addTile),
    advice(howTo),
  ];
}

/** @type {(tables: Tables, space: Space) => boolean} */
const isLastThing = (tables, { at }) =>
  Object.keys(tables.tiles).length === 1 &&
  !standingOn(tables, "building", at) &&
  !standingOn(tables, "feature", at);

/** @type {(tables: Tables, isGone: (placement: Tables) => boolean) => void} */
function takeOff(tables, isGone) {
  tables.placements = (tables.placements ?? []).filter((/** @type {Tables} */ it) => !isGone(it));
}

/** @type {Record<string, (tables: Tables, space: Space, paint: string) => void>} */
const STROKES = {
  ground({ tiles }, { tile: { piece }, index }, terrain) {
    if (tiles[piece]) tiles[piece] = [...tiles[piece]].with(index, terrain[0]).join("");
  },
  stack(tables, { at }, building) {
    const old = standingOn(tables, "building", at);
    takeOff(tables, (it) => it === old);
    const height = old?.building === building ? old.height + 1 : 1;
    tables.placements.push({ building, space: at, height });
  },
  feature(tables, { at }, feature) {
    const old = standingOn(tables, "feature", at);
    takeOff(tables, (it) => it === old);
    tables.placements.push({ feature, space: at });
  },
  rubber(tables, { at, tile }) {
    const top = standingOn(tables, "building", at) ?? standingOn(tables, "feature", at);
    if (top && top.height > 1) top.height -= 1;
    else if (top) takeOff(tables, (it) => it === top);
    else {
      const spaces = spacesOf(tile).map((space) => `${space.at}`);
      takeOff(tables, (it) => it.piece === tile.piece || spaces.includes(`${it.space}`));
      delete tables.tiles[tile.piece];
    }
  },
};

/** @type {(desk: Desk, tables: Tables) => unknown} */
function game(desk, { players = 4, size }) {
  /** @type {(key: string) => (value: unknown) => void} */
  const set = (key) => (value) => desk.amend((it) => put(it, key, value));
  return part(
    "The game",
    fields(
      inlineField(
        "Players",
        menu(
          "Players",
          [2, 3, 4].map((it) => [it, it]),
          players,
          set("players"),
        ),
      ),
      inlineField("Size", menu("Size", SIZES, size, set("size"))),
    ),
  );
}

/**
 * Each achievement, with the points that are still free for it.
 * @type {(desk: Desk, tables: Tables) => unknown[]}
 */
export function achievements(desk, { achievements: all = [] }) {
  /** @type {(achievement: Tables, index: number) => unknown} */
  function row(achievement, index) {
    /** @type {(key: string) => (value: unknown) => void} */
    const set = (key) => (value) =>
      desk.amend((it) => it.achievements?.[index] && put(it.achievements[index], key, value));
    const name = `achievement ${index + 1}`;
    const remove = () => desk.amend((it) => it.achievements?.splice(index, 1));
    return [
      h(
        "div.row.unbroken.spread",
        null,
        h(
          "h3",
          null,
          `${index + 1}. At least ${achievement.at_least}: ${countInWords(achievement)}`,
        ),
        iconButton(`Remove ${name}`, "bin", remove, { class: "quiet" }),
      ),
      fields(
        counter(`Points for ${name}`, achievement.points, set("points")),
        checkbox(`You have claimed ${name}`, Boolean(achievement.claimed), set("claimed")),
      ),
    ];
  }

  return all.length ? all.map(row) : [advice("None.")];
}

/** @type {(desk: Desk, tables: Tables) => unknown[]} */
function scoring(desk, tables) {
  const [
    controls,
    {
      cards: [card],
    },
  ] = /** @type {[unknown, Tables]} */ (cardDraft(desk));
  const [{ least }, set] = draftOf(desk, "achievementDraft", { least: 3 });
  const addAchievement = () => append(desk, "achievements", { ...card, at_least: least });
  return [
    part("Achievements", achievements(desk, tables)),
    part(
      "Your cards",
      removable(desk, "cards", (/** @type {Tables} */ it) => offerInWords({ cards: [it] })),
    ),
    part(
      "Add a card or an achievement",
      controls,
      fields(counter("An achievement needs at least", least, set("least"))),
      h(
        "div.row",
        null,
        button("Add a card", () => append(desk, "cards", card), { icon: "plus" }),
        button("Add an achievement", addAchievement, { icon: "plus" }),
      ),
    ),
  ];
}

/** @type {(desk: Desk, tables: Tables) => unknown} */
function underWay(desk, tables) {
  const { buildings = {}, taken = [] } = tables;
  const [controls, offer] = /** @type {[unknown, Tables]} */ (featuresDraft(desk));
  /** @param {string} colour */
  const held = (colour) =>
    counter(
      `${sentenceCase(colour)} pieces in hand`,
      buildings[colour],
      (/** @type {number} */ to) => desk.amend((it) => put((it.buildings ??= {}), colour, to)),
      { mark: dot(desk, colour) },
    );
  /** @type {(entry: [string, string]) => unknown} */
  function takes([row, words]) {
    const isOther = (/** @type {string} */ it) => it !== row;
    /** @param {number} times */
    const set = (times) =>
      desk.amend(
        (it) => (it.taken = [...(it.taken ?? []).filter(isOther), ...Array(times).fill(row)]),
      );
    const [label, times] = [`${words} taken`, taken.length - taken.filter(isOther).length];
    return inlineField(
      label,
      menu(
        label,
        [0, 1, 2].map((it) => [it, it]),
        times,
        set,
      ),
    );
  }

  const addFeatures = () =>
    desk.amend((it) => (it.features = [...(it.features ?? []), ...offer.features]));
  return foldedPart(
    "In the middle of a round",
    h("h3", null, "What you have taken in this round"),
    fields(Object.entries(ROWS).map(takes)),
    h("h3", null, "What you have yet to place"),
    fields(COLOURS.map(held)),
    removable(desk, "features", (/** @type {string} */ it) => offerInWords({ features: [it] })),
    controls,
    h("div.row", null, button("Add to your hand", addFeatures, { icon: "plus", disabled: !offer })),
  );
}
