// A rolling upgrade on PostgreSQL: the first release serves, today's migrates and joins it, and the first is stopped.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { receiver } from "./receiver.mjs";

const CLIENTS = 16;
const DRAIN_SECONDS = 120;

/** Sends the same until a node gives a receipt, as the script does. */
async function receiptFor(key, nextNode, counts) {
  for (;;) {
    const [body, started] = [new URLSearchParams({ _key: key, name: key, email: "a@example.com" }), performance.now()];
    const answer = await fetch(`${nextNode().url}/api/contact`, { method: "POST", body })
      .then(async (answer) => ({ status: answer.status, text: await answer.text() }))
      .catch(() => ({ status: 503 }));
    counts.requests++;
    counts.slowest = Math.max(counts.slowest, performance.now() - started);
    if (answer.status === 201) return answer.text;
    assert.equal(answer.status, 503, answer.text);
    counts.unanswered++;
  }
}

export async function measureUpgrade(lab, seconds, note) {
  const [database, hook] = [lab.database("PostgreSQL"), await receiver()];
  await hook.start();
  const first = await lab.firstRelease().onceform(database, hook.url);
  const [receipts, keys, counts] = [new Map(), [], { requests: 0, unanswered: 0, slowest: 0 }];
  let [nodes, isOver] = [[first], false];

  // Each key goes to the oldest and the newest node at once, and an earlier key is sent again beside it.
  async function client() {
    while (!isOver) {
      const key = randomUUID();
      const earlier = keys[Math.floor(Math.random() * keys.length)] ?? key;
      const sends = [key, key, earlier].map((it, place) => receiptFor(it, () => nodes.at(-(place % 2)), counts));
      const [one, other, again] = await Promise.all(sends);
      receipts.set(key, one);
      keys.push(key);
      assert.deepEqual([other, again], [one, receipts.get(earlier)], "a key has two receipts");
    }
  }
  const clients = Promise.all(Array.from({ length: CLIENTS }, client));
  await sleep(seconds * 1000);
  note("submissions before the migration", keys.length);
  const today = await lab.onceform(database, hook.url);
  nodes = [first, today];
  await sleep(seconds * 1000);
  await first.stop();
  nodes = [today];
  await sleep(seconds * 1000);
  isOver = true;
  await clients;

  const rows = database.sql("SELECT key, receipt_id FROM onceform_submissions").split("\n");
  const acknowledged = keys.map((key) => `${key}|${JSON.parse(receipts.get(key)).receiptId}`);
  assert.deepEqual(rows.sort(), acknowledged.sort(), "the rows are not the receipts");
  const waiting = () => database.sql("SELECT 1 FROM onceform_deliveries WHERE state <> 'delivered' LIMIT 1");
  for (let second = 0; second < DRAIN_SECONDS && waiting(); second++) await sleep(1000);
  assert.deepEqual([hook.arrivals.size, hook.calls()], [keys.length, keys.length], "not one webhook for each");
  await Promise.all([today.stop(), hook.stop()]);
  database.drop();
  note("submissions, each stored once and delivered once", keys.length);
  note("requests", counts.requests);
  note("requests that had to be sent again", counts.unanswered);
  note("the slowest request, ms", counts.slowest);
}
