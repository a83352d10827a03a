// The cases. Each measures one round, on fresh databases, and notes its figures by row and column.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { measureEditor } from "./editor.mjs";
import { measureExport, measureImport, measureIndexing, measureLists, measureSearch, waitForIndex } from "./inbox.mjs";
import { pocketbase } from "./pocketbase.mjs";
import { receiver } from "./receiver.mjs";
import { store } from "./stored.mjs";
import { measureUpgrade } from "./upgrade.mjs";
import { submit, wrk } from "./wrk.mjs";

export const BASELINE = "Baseline";
export const PEER = "PocketBase";
export const DATABASES = ["SQLite", "PostgreSQL"];
const REPLAYED_KEYS = 10_000;

/** Runs `measure` against `nodes` servers on a new database, whose webhook's receiver is down. */
async function withServers(lab, column, measure, nodes = 1) {
  const database = lab.database({ [BASELINE]: "PostgreSQL", [PEER]: "SQLite" }[column] ?? column);
  const hook = await receiver();
  const start = { [BASELINE]: () => lab.baseline(database), [PEER]: () => pocketbase(lab, database) }[column];
  const servers = [];
  while (servers.length < nodes) servers.push(await (start ? start() : lab.onceform(database, hook.url)));
  await measure(servers, database, hook);
  await Promise.all(servers.map((server) => server.stop()));
  database.drop();
}

/** Runs `measure` on each database, once a server has indexed `count` leads that it found there at its start. */
async function withStored(lab, count, words, note, measure) {
  for (const column of DATABASES) {
    const [database, hook] = [lab.database(column), await receiver()];
    const noteHere = (row, value) => note(`${count.toLocaleString("en")} stored: ${row}`, column, value);
    await (await lab.onceform(database, hook.url)).stop();
    store(database, column, count, words);
    const server = await lab.onceform(database, hook.url);
    await measureIndexing(database, column, noteHere);
    await measure(lab, server, noteHere, count);
    await server.stop();
    database.drop();
  }
}

const fill = (servers, submissions) => submit(servers, { seconds: 3600, script: { stop: submissions } });

function noteLoad(note, row, column, { perSecond, p99 }) {
  note(`${row}, a second`, column, perSecond);
  note(`${row}, p99 in ms`, column, p99);
}

export const cases = {
  async intake(lab, seconds, note) {
    for (const column of [BASELINE, PEER, ...DATABASES]) {
      await withServers(lab, column, async (servers) => {
        note("Memory when idle, MiB", column, servers[0].mebibytes("VmRSS"));
        await submit(servers, { seconds: 2 });
        noteLoad(note, "New submissions", column, await submit(servers, { seconds }));
        note("Memory at its peak under that load, MiB", column, servers[0].mebibytes("VmHWM"));
        noteLoad(note, "At one connection", column, await submit(servers, { seconds, connections: 1 }));
      });
    }
  },

  async replays(lab, seconds, note) {
    for (const column of DATABASES) {
      await withServers(lab, column, async (servers) => {
        await wrk(servers, { seconds: 3600, script: { keys: REPLAYED_KEYS, stop: 2 * REPLAYED_KEYS } });
        const result = await wrk(servers, { seconds, script: { keys: REPLAYED_KEYS } });
        assert.deepEqual([result.refused, result.broken, ...servers[0].rows()], [0, 0, REPLAYED_KEYS, REPLAYED_KEYS]);
        noteLoad(note, "Replays", column, result);
      });
    }
  },

  async pages(lab, seconds, note) {
    for (const column of DATABASES) {
      await withServers(lab, column, async (servers) => {
        for (const [row, path] of Object.entries({ "/healthz": "/healthz", "A hosted page": "/f/contact" })) {
          const result = await wrk(servers, { seconds, path, script: { method: "GET" } });
          assert.equal(result.refused + result.broken, 0);
          note(`${row}, a second`, column, result.perSecond);
        }
      });
    }
  },

  async million(lab, seconds, note, scale) {
    for (const column of DATABASES) {
      await withServers(lab, column, async (servers, database) => {
        await fill(servers, 1_000_000 * scale);
        noteLoad(note, "With a million stored", column, await submit(servers, { seconds }));
        const size =
          column === "SQLite"
            ? "page_count * page_size FROM pragma_page_count, pragma_page_size"
            : "pg_database_size(current_database())";
        note(
          "Stored bytes for a submission and its delivery",
          column,
          database.sql(`SELECT ${size}`) / servers[0].rows()[0],
        );
      });
    }
  },

  /** The first release fills the database and exports it, and then today's does, once it has caught up. */
  async export(lab, _seconds, note, scale) {
    for (const column of DATABASES) {
      const [database, hook, first] = [lab.database(column), await receiver(), lab.firstRelease()];
      for (const [release, name] of [
        [first, "First release's export"],
        [lab, "Export"],
      ]) {
        const server = await release.onceform(database, hook.url);
        if (release === first)
          await submit([server], { seconds: 3600, connections: 256, script: { stop: 1_000_000 * scale } });
        else await waitForIndex(database);
        for (const format of ["jsonl", "csv", "xlsx"])
          await measureExport(release, server, format, name, (row, value) => note(row, column, value));
        await server.stop();
      }
      database.drop();
    }
  },

  upgrade: (lab, seconds, note) =>
    measureUpgrade(lab, seconds, (row, value) => note(`Upgrade: ${row}`, "PostgreSQL", value)),

  search: (lab, _seconds, note, scale) => withStored(lab, 100_000 * scale, 30, note, measureSearch),

  lists: (lab, _seconds, note, scale) => withStored(lab, 1_000_000 * scale, 3, note, measureLists),

  async import(lab, _seconds, note, scale) {
    for (const column of DATABASES) {
      await withServers(lab, column, ([server]) =>
        measureImport(lab, server, 100_000 * scale, (row, value) => note(row, column, value)),
      );
    }
  },

  async drain(lab, _seconds, note) {
    for (const [column, backlog] of DATABASES.flatMap((column) => [
      [column, 10_000],
      [column, 100_000],
    ])) {
      await withServers(lab, column, async (servers, database, hook) => {
        await fill(servers, backlog);
        const [waiting] = servers[0].rows();
        await servers.pop().stop();
        database.sql("UPDATE onceform_deliveries SET due_at = 0 WHERE attempts > 0");
        await hook.start();
        const server = await lab.onceform(database, hook.url);
        while (hook.arrivals.size < waiting) await sleep(100);
        await server.stop();
        await hook.stop();
        assert.equal(
          Number(database.sql("SELECT count(*) FROM onceform_deliveries WHERE state = 'delivered'")),
          waiting,
        );
        const times = [...hook.arrivals.values()];
        note(
          `Draining ${backlog.toLocaleString("en")} webhooks, a second`,
          column,
          (waiting * 1000) / (times.at(-1) - times[0]),
        );
      });
    }
  },

  async latency(lab, _seconds, note) {
    for (const column of DATABASES) {
      await withServers(lab, column, async ([server], _database, hook) => {
        await hook.start();
        const sentAt = [];
        while (sentAt.length < 200) {
          const body = new URLSearchParams({ _key: randomUUID(), name: "Test Visitor", email: "visitor@example.com" });
          // From before the request, since the webhook can arrive before the receipt does.
          sentAt.push(performance.now());
          assert.equal((await fetch(`${server.url}/api/contact`, { method: "POST", body })).status, 201);
          do await sleep(30);
          while (hook.arrivals.size < sentAt.length);
        }
        await hook.stop();
        const delays = [...hook.arrivals.values()].map((at, index) => at - sentAt[index]).sort((a, b) => a - b);
        note("From request to webhook when idle, p99 in ms", column, delays[Math.ceil(delays.length * 0.99) - 1]);
      });
    }
  },

  async idle(lab, seconds, note) {
    for (const column of DATABASES) {
      const [database, hook] = [lab.database(column), await receiver()];
      const server = await lab.onceform(database, hook.url, 2000);
      const spent = () => server.processorTime() + (column === "PostgreSQL" ? lab.postgresTime() : 0);
      await sleep(3000);
      const before = spent();
      await sleep(seconds * 1000);
      note("2,000 idle forms: % of a core, with the database", column, (spent() - before) / seconds / 1e4);
      await server.stop();
      database.drop();
    }
  },

  async editor(lab, _, note) {
    for (const column of DATABASES) {
      await withServers(lab, column, ([server]) =>
        measureEditor(lab, server, (row, value) => note(row, column, value)),
      );
    }
  },

  async overload(lab, seconds, note) {
    for (const column of DATABASES) {
      await withServers(lab, column, async (servers, database) => {
        const ids = `${lab.folder}/ids`;
        const result = await wrk(servers, { seconds, connections: 10_000, script: { ids } });
        assert.deepEqual(
          [result.refused, result.broken],
          [result.unavailable, 0],
          "an answer was neither a receipt nor a 503",
        );
        const id = column === "SQLite" ? "lower(hex(receipt_id))" : "replace(receipt_id::text, '-', '')";
        const stored = new Set(database.sql(`SELECT ${id} FROM onceform_submissions`).split("\n"));
        const receipts = readFileSync(ids, "utf8").trim().replaceAll("-", "").split("\n");
        assert.ok(
          receipts.every((receipt) => stored.has(receipt)),
          "a receipt is not stored",
        );
        note("10,000 clients: receipts a second", column, receipts.length / result.seconds);
        note("10,000 clients: 503s a second", column, result.unavailable / result.seconds);
        note("10,000 clients: p99 of all answers in ms", column, result.p99);
        note("10,000 clients: memory at its peak, MiB", column, servers[0].mebibytes("VmHWM"));
      });
    }
  },

  async stall(lab, seconds, note) {
    for (const column of DATABASES) {
      await withServers(lab, column, async (servers, database) => {
        const unlock = await database.lock();
        const result = await wrk(servers, { seconds, connections: 10_000, script: { ids: `${lab.folder}/ids` } });
        await unlock();
        assert.deepEqual([result.unavailable, result.broken], [result.answers, 0], "an answer was not a 503");
        note("10,000 clients, database locked: 503s a second", column, result.perSecond);
        note("10,000 clients, database locked: p99 in ms", column, result.p99);
        note("10,000 clients, database locked: memory at its peak, MiB", column, servers[0].mebibytes("VmHWM"));
      });
    }
  },

  async nodes(lab, seconds, note) {
    for (const nodes of [1, 2, 3]) {
      const measure = async (servers, database) => {
        const spent = () => [lab.postgresTime(), Number(database.sql("SELECT pg_current_wal_lsn() - '0/0'"))];
        const before = spent();
        const result = await wrk(servers, { seconds, connections: 66 });
        const [time, wal] = spent().map((after, index) => (after - before[index]) / result.answers);
        assert.ok(result.refused + result.broken === 0 && servers[0].rows()[0] >= result.answers);
        const row = nodes === 1 ? "1 node" : `${nodes} nodes`;
        note(`${row}: new submissions a second`, "PostgreSQL", result.perSecond);
        note(`${row}: database processor time for each, µs`, "PostgreSQL", time);
        note(`${row}: write-ahead log for each, bytes`, "PostgreSQL", wal);
      };
      await withServers(lab, "PostgreSQL", measure, nodes);
    }
  },
};
