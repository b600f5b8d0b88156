// A box of tiles is a document of its own, which outlives the games played with it.
//
// A game carries a copy of its tiles, so it saves as one file and no later change to the box can
// spoil it. A game's box is the one that holds those very tiles.

import { post } from "../../api.js";
import { POSITION, isSame } from "../../documents.js";

export const SAMPLE = "sample";

const isDrawn = (tiles) => typeof tiles === "object";

export const boxes = (desk) => desk.documents.list("box");

export const tilesIn = (box) => box.work.tables.tiles;

/** Of several boxes with the same tiles, the one that was chosen for this game. */
export function boxHolding(desk, tiles) {
  const holding = boxes(desk).filter((box) => isSame(tilesIn(box), tiles));
  return holding.find(({ id }) => id === desk.aside.box) ?? holding[0];
}

function addBox(desk, tiles, name = "My tiles") {
  return desk.documents.create({
    kind: "box",
    game: desk.game.name,
    name,
    work: { tables: { tiles } },
  });
}

/**
 * With the board, the rounds and the printed start that these tiles were last played with.
 * The game before stays among the documents.
 */
export function newGame(desk, tiles = desk.tables?.tiles ?? SAMPLE, box = desk.aside.box) {
  const games = [desk.document, ...desk.documents.list(POSITION)];
  const last = games.find(
    ({ game, work }) => game === desk.game.name && isSame(work.tables?.tiles, tiles),
  );
  const { board, rounds, start } = last?.work.tables ?? {};
  return { tables: { board, rounds, start, tiles }, aside: { box } };
}

export function playWith(desk, tiles, tool = "play", box = undefined) {
  desk.start(newGame(desk, tiles, box));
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
