import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as aMoment } from "node:timers/promises";

import { Store } from "../../../solver/tilewright/studio/page/core/store.js";

/** A store whose work is a list of cards, and a library that answers when it is told to. */
function table(...cards) {
  const store = new Store(
    { work: { tables: { cards } } },
    { keep: (work) => (store.document.work = work), onOpen() {}, onQueue() {} },
  );
  const asked = [];
  const plus = ({ tables }, card) => ({ tables: { cards: [...tables.cards, card] } });
  const add = (card, gesture) => store.change((work) => plus(work, card), gesture);

  function send(card, more = { foresee: (tables) => tables.cards.push(card) }) {
    store.send({
      send: (work) =>
        new Promise((resolve, reject) =>
          asked.push({ accept: () => resolve(plus(work, card)), reject }),
        ),
      finish: (work) => store.change(() => work),
      ...more,
    });
  }

  return {
    store,
    asked,
    add,
    send,
    kept: () => store.document.work.tables.cards.join(""),
    shown: () => store.foreseen(store.document.work.tables).cards.join(""),
    accept: () => (asked.shift().accept(), aMoment()),
    fail: (failure) => (asked.shift().reject(failure), aMoment()),
  };
}

test("an edit is made at once when none waits, and a gesture is undone as one", () => {
  const { store, add, kept } = table("a");
  add("b", "stroke");
  add("c", "stroke");
  assert.equal(kept(), "abc");
  store.undo();
  assert.equal(kept(), "a");
  store.redo();
  assert.equal(kept(), "abc");
});

test("edits are made in order, each on what the one before it left", async () => {
  const { store, asked, add, send, kept, accept } = table();
  const seen = [];
  send("a");
  add("b");
  store.inTurn(() => (send("c"), add("d")));
  store.inTurn(() => seen.push(kept()));
  send("e");
  assert.equal(asked.length, 1);
  while (asked.length) await accept();
  assert.deepEqual([kept(), seen, store.isIdle], ["abcde", ["abcd"], true]);
});

test("a waiting edit is on show, and a refused one only leaves a note at its field", async () => {
  const { store, send, kept, shown, accept, fail } = table();
  store.from({ label: "Hand", entered: "x" }, () => send("x"));
  store.from({ label: "Pile" }, () => send("y"));
  assert.deepEqual([kept(), shown(), store.stateOf("Hand").isWaiting], ["", "xy", true]);
  await fail({ brief: "No such card." });
  await accept();
  assert.equal(shown(), "y");
  assert.deepEqual(store.stateOf("Hand").refusal, { message: "No such card.", entered: "x" });
  assert.deepEqual(store.stateOf("Pile"), { isWaiting: false, refusal: undefined });
  store.from({ label: "Hand" }, () => {});
  assert.equal(store.stateOf("Hand").refusal, undefined);
});

test("edits wait for a stopped server, and Undo withdraws the last of them", async () => {
  const { store, asked, send, kept, shown, accept, fail } = table();
  send("a");
  await fail({ isGone: true });
  send("b");
  send("c");
  store.undo();
  assert.deepEqual([kept(), shown(), asked.length], ["", "ab", 0]);
  store.resume();
  while (asked.length) await accept();
  assert.equal(kept(), "ab");
});

test("a move does not wait for a stopped server, nor hold up what follows", async () => {
  const { add, send, kept, fail } = table();
  send("a", { fail: () => add("!") });
  add("b");
  await fail({ isGone: true });
  assert.equal(kept(), "!b");
});

test("an edit is sent again if another tab changed the work meanwhile", async () => {
  const { store, send, kept, accept } = table();
  send("a");
  store.document.work = { tables: { cards: ["z"] } };
  await accept();
  await accept();
  assert.equal(kept(), "za");
});

test("a late reply never reaches another document", async () => {
  const { store, send, kept, accept } = table("a");
  send("b");
  store.open({ work: { tables: { cards: ["z"] } } });
  await accept();
  assert.equal(kept(), "z");
  store.undo();
  assert.equal(kept(), "a");
});
