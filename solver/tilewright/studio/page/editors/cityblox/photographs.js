// Cards from photographs: adding them, reading them again, and correcting what was read.
//
// The aside has each card's photograph with the cut-out that was `read` from it. Wherever the card
// differs from that, it was corrected by hand. A new reading lists those studs as `corrected`, and
// no later one changes them, even if one in between agreed.

import { Fault, post } from "../../api.js";
import { menu } from "../../core/fields.js";
import { counted } from "../../core/messages.js";
import { isPhotograph, patiently, sendPicture } from "../../core/pictures.js";
import { h, redraw } from "../../core/view.js";
import { BLANK, marksOf, redrawn } from "../../shapes.js";
import { freeName } from "../../tables.js";
import { pictureButtons } from "../../views/camera.js";
import { advice, button, inlineField, sentenceCase } from "../../views/controls.js";
import {
  SAMPLE,
  aboutTheDeck,
  cardOnShow,
  isPainted,
  lotSize,
  readyCards,
  showCard,
} from "./cards.js";
import { photographSvg } from "./corners.js";

const RIMS = [0.5, 1, 1.5, 2, 2.5, 3, 4].map((rim) => [rim, String(rim)]);
const MENDING = "Drag the four dots onto the card’s corners, and check the rim";
const UNFOUND = [
  [0.25, 0.2],
  [0.75, 0.2],
  [0.75, 0.8],
  [0.25, 0.8],
];

/** Of the last files that were added: how far they are, and those that gave no card. */
let batch = { document: null, progress: "", faults: [] };

export const photographOf = (aside, name) => new Map(aside.photographs).get(name);

export function setPhotograph(aside, name, photograph) {
  const others = (aside.photographs ?? []).filter(([card]) => card !== name);
  if (photograph || aside.photographs)
    aside.photographs = photograph ? [...others, [name, photograph]] : others;
}

const markAt = (drawing, [row, column]) => marksOf(drawing)[row]?.[column] ?? BLANK;
const isAmong = (studs, [row, column]) => studs.some(([r, c]) => r === row && c === column);

export const needsChecking = (desk, name) => photographOf(desk.aside, name)?.doubts.length > 0;

/** Those that have not been corrected since. */
export function doubtfulStuds(desk, name) {
  const { doubtful = [], read } = photographOf(desk.aside, name) ?? {};
  const { cutout } = desk.tables.cards[name];
  return doubtful.filter((stud) => markAt(cutout, stud) === markAt(read, stud));
}

/** The photograph with what the library makes of it. A refusal is one more doubt. */
async function lookedAt(desk, shot, corners, onWait) {
  const size = lotSize(desk.tables);
  const { photograph, rim } = shot;
  const options = { rim, lot: size.join("x") };
  try {
    const look = { game: desk.game.name, photograph, corners, options };
    const { cutout, ...seen } = await patiently(() => post("read", look), onWait);
    const read = redrawn("", size, (_, ...stud) => (isAmong(cutout, stud) ? "#" : BLANK));
    return { ...shot, ...seen, read };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const doubt = `${error.data?.cause ?? "the card could not be read"}. ${MENDING}`;
    return { ...shot, corners: corners ?? shot.corners, doubts: [doubt], doubtful: [] };
  }
}

export function takeFiles(desk, files) {
  const areTaken = files.some(isPhotograph);
  if (areTaken) addPhotographs(desk, files);
  return areTaken;
}

async function addPhotographs(desk, files) {
  const own = (batch = { document: desk.document, progress: "", faults: [] });
  const rim = desk.aside.photographs?.at(-1)?.[1].rim ?? 1;
  const added = [];
  for (const [index, file] of files.entries()) {
    const say = (words) => ((own.progress = `${words} ${index + 1} of ${files.length}…`), redraw());
    const onWait = () => say("Waiting for the studio, at");
    say("Reading");
    try {
      const kept = await patiently(() => sendPicture("photographs", file), onWait);
      const unread = { ...kept, rim, corners: UNFOUND, doubtful: [], read: "" };
      const shot = isStillOpen(desk, own.document) && (await lookedAt(desk, unread, undefined, onWait));
      await desk.settled();
      if (shot && isStillOpen(desk, own.document)) {
        added.push(addCard(desk, file.name.replace(/\.\w+$/, "") || "card", shot, own));
      } else {
        own.faults.push(`${file.name}: This deck was closed before it was read. Add it again.`);
      }
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      own.faults.push(`${file.name}: ${error.brief}`);
    }
  }
  own.progress = "";
  if (added.length && isStillOpen(desk, own.document)) showVerdicts(desk, added);
  redraw();
}

const isStillOpen = (desk, document) => desk.document === document && Boolean(desk.tables);

function addCard(desk, wanted, shot, gesture) {
  const [first, ...others] = Object.keys(desk.tables.cards);
  const { cards, placements = [] } = desk.tables;
  const isNobodys = !isPainted(cards[first]) || cards[first].cutout === SAMPLE;
  const isUnused = !others.length && !placements.length && !photographOf(desk.aside, first);
  const deck = isNobodys && isUnused ? {} : cards;
  const name = freeName(deck, wanted);
  desk.change((tables, aside) => {
    tables.cards = { ...deck, [name]: { ...(shot.kind && { kind: shot.kind }), cutout: shot.read } };
    setPhotograph(aside, name, shot);
  }, gesture);
  return name;
}

function showVerdicts(desk, added) {
  desk.choose({ card: added.find((name) => needsChecking(desk, name)) ?? added[0], tool: "paint" });
  desk.refresh();
  const isDeck = Object.keys(desk.tables.cards).length > 1 && readyCards(desk.tables).length > 0;
  if (isDeck) desk.ask(aboutTheDeck(desk, { each: true }, "each"));
}

let latestReading = null;

async function readAgain(desk, name, shot, corners) {
  const { document } = desk;
  const own = (latestReading = lookedAt(desk, shot, corners));
  const seen = await own;
  const before = isStillOpen(desk, document) && photographOf(desk.aside, name);
  if (own !== latestReading || before?.photograph !== shot.photograph) return;
  desk.change((tables, aside) => {
    const card = tables.cards[name];
    if (!card) return;
    const corrected = [];

    function kept(mark = BLANK, ...stud) {
      const isOwn = mark !== markAt(before.read, stud) || isAmong(before.corrected ?? [], stud);
      if (isOwn) corrected.push(stud);
      return isOwn ? mark : markAt(seen.read, stud);
    }

    card.cutout = redrawn(card.cutout, lotSize(tables), kept);
    const isKindCorrected = before.isKindCorrected || card.kind !== (before.kind ?? undefined);
    if (seen.kind && !isKindCorrected) card.kind = seen.kind;
    setPhotograph(aside, name, { ...seen, corrected, isKindCorrected });
  });
}

export function addingPhotographs(desk) {
  const { progress = "", faults = [] } = batch.document === desk.document ? batch : {};
  const add = (files) => addPhotographs(desk, files);
  const options = { multiple: true, disabled: Boolean(progress) };
  return [
    h("div.row", null, pictureButtons("photographs", progress || "Add photographs", add, options)),
    faults.length > 0 && h("div.stack", null, faults.map((fault) => h("p.fault", null, fault))),
  ];
}

function nextToCheck(desk) {
  const names = Object.keys(desk.tables.cards);
  const shown = names.indexOf(cardOnShow(desk));
  const others = [...names.slice(shown + 1), ...names.slice(0, shown)];
  const waiting = others.filter((name) => needsChecking(desk, name));
  const next = () => showCard(desk, waiting[0]);
  return waiting.length > 0 && button(`${waiting.length} more to check`, next, { icon: "warning" });
}

/** The card's photograph beside `board`, which is alone if it has none. */
export function besidePhotograph(desk, board) {
  const name = cardOnShow(desk);
  const shot = photographOf(desk.aside, name);
  if (!shot) return board;
  const [size, card] = [lotSize(desk.tables), desk.tables.cards[name]];
  const doubtful = doubtfulStuds(desk, name);

  function toggle(stud) {
    const flipped = (mark = BLANK, ...at) =>
      isAmong([stud], at) ? (mark === BLANK ? "#" : BLANK) : mark;
    desk.change((tables) => (tables.cards[name].cutout = redrawn(tables.cards[name].cutout, size, flipped)));
  }

  const picture = photographSvg(shot, size, {
    classOf: (stud) =>
      [markAt(card.cutout, stud) !== BLANK && "open", isAmong(doubtful, stud) && "doubtful"]
        .filter(Boolean)
        .join(" "),
    onTap: toggle,
    onMoved: (corners) => readAgain(desk, name, shot, corners),
  });
  const checking = [doubts(desk, name, shot, isPainted(card)), nextToCheck(desk)];
  const setRim = (rim) =>
    readAgain(desk, name, { ...shot, rim }, shot.read ? shot.corners : undefined);
  return h(
    "div.photographed",
    null,
    h("div.pair", null, h("div.stack", null, picture, checking), board),
    h(
      "div.row.spread",
      null,
      advice("Drag the four dots onto the card’s corners. Studs that you correct stay as you set them."),
      inlineField("Rim", menu("Rim, in studs", RIMS, shot.rim, setRim)),
    ),
  );
}

/** The library's first doubt lists the doubtful studs, which the page outlines instead. */
function doubtsInWords({ doubts, doubtful }) {
  const outlined = `${counted(doubtful.length, "stud")} could not be told. Look at those outlined in pink`;
  const all = doubtful.length ? [outlined, ...doubts.slice(1)] : doubts;
  return all.map((doubt) => `${sentenceCase(doubt)}. `);
}

function doubts(desk, name, shot, canAccept) {
  const accept = () =>
    desk.change((_, aside) => setPhotograph(aside, name, { ...shot, doubts: [], doubtful: [] }));
  return (
    shot.doubts.length > 0 &&
    h(
      "div.doubts",
      null,
      h("p", null, h("strong", null, `${name}: `), doubtsInWords(shot)),
      canAccept && button("Looks right", accept, { icon: "tick" }),
    )
  );
}
