// A box of tiles is a document of its own, which outlives the games played with it.
//
// A game carries a copy of its tiles, so it saves as one file and no later change to the box can
// spoil it. A game's box is the one that holds those very tiles.

import { post } from "../../api.js";
import { isSame } from "../../documents.js";

export const SAMPLE = "sample";

const isDrawn = (tiles) => typeof tiles === "object";

export const boxes = (desk) => desk.documents.list("box");

export const tilesIn = (box) => box.work.tables.tiles;

export function boxHolding(desk, tiles) {
  return boxes(desk).find((box) => isSame(tilesIn(box), tiles));
}

function addBox(desk, tiles, name = "My tiles") {
  return desk.documents.create({
    kind: "box",
    game: desk.game.name,
    name,
    work: { tables: { tiles } },
  });
}

/** On the same board and with the same rounds. The game before stays among the documents. */
export function newGame(desk, tiles = desk.tables?.tiles ?? SAMPLE) {
  const { board, rounds, start } = desk.tables ?? {};
  return { tables: { board, rounds, start, tiles } };
}

export function playWith(desk, tiles, tool = "play") {
  desk.start(newGame(desk, tiles));
  desk.choose({ tool });
}

/** Tiles that come in a game are boxed once: a box that was deleted stays deleted. */
export function boxTilesOnce(desk) {
  const { tiles } = desk.tables;
  if (!isDrawn(tiles) || desk.aside.wasBoxed) return;
  if (!boxHolding(desk, tiles)) addBox(desk, tiles);
  const { document, documents } = desk;
  document.work = { ...desk.work, aside: { ...desk.aside, wasBoxed: true } };
  if (documents.isKept(document)) documents.change(document, {});
}

/** What is drawn in a game goes into its box at once. */
export function keepInBox(desk, before) {
  const tiles = desk.tables?.tiles;
  const isUnchanged = isSame(tiles, before.tables?.tiles);
  if (!isDrawn(tiles) || isUnchanged || boxHolding(desk, tiles)) return;
  const box = boxHolding(desk, before.tables?.tiles);
  if (box) desk.documents.change(box, { work: { tables: { tiles } } });
  else addBox(desk, tiles);
}

/** Opens a file that has tiles and names no game. */
export async function openBox(desk, file, name) {
  if (file.game || !isDrawn(file.tiles)) return false;
  const work = { game: desk.game.name, tables: { tiles: file.tiles } };
  const view = await post("view", work).catch(() => null);
  if (!view) return false;
  const { tiles } = view.tables;
  if (isDrawn(tiles) && !boxHolding(desk, tiles)) addBox(desk, tiles, name.replace(/\.\w+$/, ""));
  playWith(desk, tiles, "tiles");
  return true;
}
