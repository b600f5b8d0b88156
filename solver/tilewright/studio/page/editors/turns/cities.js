// Cities' items in words, and the fields that describe a tile, pieces, features or a card.

import { checkbox, menu, textInput } from "../../core/fields.js";
import { h } from "../../core/view.js";
import { freeName, put } from "../../tables.js";
import { inlineField, sentenceCase } from "../../views/controls.js";
import { amountsInWords, counter, dot, draftOf, fields, named, withoutZeros } from "./form.js";

export const COLOURS = ["red", "blue", "green", "yellow"];
export const NATURES = ["park", "water"];
export const TERRAINS = [...NATURES, ...COLOURS];
const CORNERS = ["Top left", "Top right", "Bottom left", "Bottom right"];
const HEIGHTS = [1, 2, 3, 4].map((height) => [height, height]);
const ANY = ["", "Any"];
const FILTERS = {
  colour: ["Colour", [ANY, ...named(COLOURS)]],
  height: ["Height", [ANY, ...HEIGHTS]],
  min_height: ["Least height", [ANY, ...HEIGHTS.slice(1)]],
  beside: ["Beside", [ANY, ...named(NATURES)]],
  of: ["Kind of area", named([...TERRAINS, "city"])],
  min_size: ["Least size", [ANY, ...[2, 3, 4, 5, 6, 7, 8].map((size) => [size, size])]],
};
/** What a card may count, in words, and the fields that its form has. */
const COUNTS = {
  buildings: ["building", ["colour", "height", "min_height", "beside"]],
  "colour-sets": ["set of colours", ["height", "min_height", "beside"]],
  heights: ["different height", ["colour", "height", "min_height", "beside"]],
  areas: ["area", ["of", "min_size"]],
  "largest-area": ["space of the largest area", ["of"]],
};
/** Each gives its fields, and the offer that they describe. */
export const KINDS = {
  tile: tileDraft,
  pieces: piecesDraft,
  features: featuresDraft,
  card: cardDraft,
};

export function face(drawing) {
  const space = (letter) => h("i", { class: TERRAINS.find((terrain) => terrain[0] === letter) });
  return h("span.face", null, [...drawing.replace("/", "")].map(space));
}

export function countInWords(card) {
  const { count, points, at_least, claimed, ...filters } = card;
  const filter = ([key, value]) =>
    ["colour", "colours", "of"].includes(key) ? value : `${FILTERS[key][0].toLowerCase()} ${value}`;
  return [COUNTS[count][0], ...Object.entries(filters).map(filter)].join(", ");
}

export function offerInWords(offer) {
  const { hidden, tiles = {}, buildings = {}, features = [], cards = [] } = offer;
  if (hidden) return hidden === "buildings" ? "pieces from the bag" : `a face-down ${hidden}`;
  return [
    ...Object.keys(tiles),
    amountsInWords(buildings),
    ...features.map((feature) => feature.replace(/(.*):(.*)/, "$2 ($1)")),
    ...cards.map((card) => `${card.points} for each ${countInWords(card)}`),
  ]
    .filter(Boolean)
    .join(", ");
}

function tileDraft(desk, tables) {
  const { tiles, offers = [] } = tables;
  const [draft, set] = draftOf(desk, "tileDraft", { 0: "park", 1: "park", 2: "park", 3: "park" });
  const [a, b, c, d] = CORNERS.map((_, index) => draft[index][0]);
  const drawing = `${a}${b}/${c}${d}`;
  const taken = Object.assign({}, tiles, ...offers.map((offer) => offer.tiles));
  const space = (label, index) => menu(`${label} space`, named(TERRAINS), draft[index], set(index));
  return [
    h(
      "div.row.unbroken.tile-draft",
      null,
      face(drawing),
      h("div.quarters", null, CORNERS.map(space)),
    ),
    { tiles: { [freeName(taken, "tile")]: drawing } },
  ];
}

function piecesDraft(desk) {
  const [draft, set] = draftOf(desk, "piecesDraft", {});
  const pieces = (colour) =>
    counter(`${sentenceCase(colour)} pieces`, draft[colour], set(colour), {
      mark: dot(desk, colour),
    });
  return [fields(COLOURS.map(pieces)), amountsInWords(draft) && { buildings: withoutZeros(draft) }];
}

export function featuresDraft(desk) {
  const [draft, set] = draftOf(desk, "featuresDraft", { kind1: "monument" });
  const kinds = [["", "None"], ...named([...NATURES, "monument", "wild"])];
  const slots = [1, 2, 3].map((number) => {
    const [kind = "", name = ""] = [draft[`kind${number}`], draft[`name${number}`]];
    return { number, kind, name, needsName: NATURES.includes(kind) };
  });

  const row = ({ number, kind, name, needsName }) =>
    h(
      "div.row.unbroken",
      null,
      menu(`Feature ${number}`, kinds, kind, set(`kind${number}`)),
      needsName &&
        textInput(`Name of feature ${number}`, name, set(`name${number}`), {
          placeholder: "Such as bench",
        }),
    );
  const features = slots
    .filter(({ kind }) => kind)
    .map(({ kind, name, needsName }) => (needsName ? `${kind}:${name}` : kind));
  const isWhole = features.length > 0 && slots.every(({ name, needsName }) => name || !needsName);
  return [slots.map(row), isWhole && { features }];
}

export function cardDraft(desk) {
  const [draft, set] = draftOf(desk, "cardDraft", { count: "buildings", points: 2, of: "park" });
  const { count, points } = draft;
  const [, keys] = COUNTS[count];
  const counts = Object.entries(COUNTS).map(([key, [words]]) => [key, sentenceCase(words)]);
  const filter = (key) =>
    inlineField(FILTERS[key][0], menu(...FILTERS[key], draft[key] ?? "", set(key)));
  const card = { count, points };
  for (const key of keys) put(card, key, draft[key]);
  const { colours = COLOURS } = draft;
  const inSet = (colour) =>
    checkbox(`A set has ${colour}`, colours.includes(colour), (isIn) =>
      set("colours")(COLOURS.filter((it) => (it === colour ? isIn : colours.includes(it)))),
    );
  if (count === "colour-sets") card.colours = colours;
  return [
    fields(
      counter("Points", points, set("points")),
      inlineField("For each", menu("For each", counts, count, set("count"))),
      keys.map(filter),
      card.colours && COLOURS.map(inSet),
    ),
    { cards: [card] },
  ];
}
