// The inbox and the exports, on a server that holds many submissions.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { NEW, phoneOf, RARE } from "./stored.mjs";

/** How much of a command's output is kept, in whatever pieces it comes. */
const TAIL = 1024;

async function timed(url, options) {
  const started = performance.now();
  const answer = await fetch(url, options);
  const text = await answer.text();
  assert.ok(answer.ok, `${url}: ${answer.status}`);
  return { text, milliseconds: performance.now() - started };
}

async function signIn(lab, server) {
  const password = execFileSync(lab.program, ["staff", "add", "bench", ...server.flags], {
    encoding: "utf8",
    stdio: "pipe",
  });
  const body = new URLSearchParams({ name: "bench", password });
  const answer = await fetch(`${server.url}/admin/sign-in`, {
    method: "POST",
    headers: { origin: server.url },
    body,
    redirect: "manual",
  });
  return { headers: { cookie: answer.headers.get("set-cookie").split(";")[0] }, redirect: "error" };
}

/** Reads the inbox's pages, and times them by the median of eleven. */
async function visit(lab, server) {
  const session = await signIn(lab, server);
  const page = (path) => timed(`${server.url}/admin${path}`, session);
  const listed = async (path) => [...new Set((await page(path)).text.match(/(?<=submissions\/)[\w-]{36}/g))];
  async function typical(path, rows) {
    if (rows !== undefined) assert.equal((await listed(path)).length, rows, path);
    const times = [];
    while (times.length < 11) times.push((await page(path)).milliseconds);
    return times.sort((a, b) => a - b)[5];
  }
  return { page, listed, typical };
}

const searchFor = (text) => `?${new URLSearchParams({ q: text })}`;

async function waitUntilNone(database, rows) {
  while (database.sql(`SELECT 1 FROM ${rows}`)) await sleep(500);
}

// The indexer leaves fewer than 64 arrivals where they are.
const waitForRows = (database) => waitUntilNone(database, "onceform_index_arrivals LIMIT 1 OFFSET 63");

export async function waitForIndex(database) {
  await waitForRows(database);
  await waitUntilNone(database, "onceform_index_rows WHERE block IS NULL ORDER BY block LIMIT 1");
}

export async function measureIndexing(database, kind, note) {
  const started = performance.now();
  await waitForRows(database);
  note("first indexing, until counts and statuses are in, s", (performance.now() - started) / 1000);
  await waitForIndex(database);
  note("first indexing, all of it, s", (performance.now() - started) / 1000);
  const size = (start) =>
    kind === "SQLite"
      ? `SELECT sum(pgsize) FROM dbstat('main', 1) WHERE name IN (SELECT name FROM sqlite_schema WHERE tbl_name LIKE '${start}%')`
      : `SELECT sum(pg_total_relation_size(oid)) FROM pg_class WHERE relkind = 'r' AND relname LIKE '${start}%'`;
  note("the submissions, MB", database.sql(size("onceform_submissions")) / 1e6);
  note("the index, MB", database.sql(size("onceform_index_")) / 1e6);
}

export async function measureSearch(lab, server, note, count) {
  const { listed, typical } = await visit(lab, server);
  const rare = Math.min(50, Math.ceil(count / 5000));
  const phone = phoneOf(7).replace(/(...)(...)(..)(..)/, "8 ($1) $2-$3-$4");
  const plain = await typical("", 50);
  note("the plain list, ms", plain);
  for (const [name, text, rows] of [
    ["a rare word", RARE.word, rare],
    ["a part of a word", RARE.word.slice(2, -2), rare],
    ["a two-character Japanese name", RARE.name.slice(0, 2), rare],
    ["a phone number in another spelling", phone, 1],
    ["a word that is nowhere", "nowhere", 0],
    ["a word that is everywhere", "hello", 50],
  ]) {
    const milliseconds = await typical(searchFor(text), rows);
    note(`${name}, ms`, milliseconds);
    note(`${name}, times the plain list`, milliseconds / plain);
  }
  note("one submission's page, ms", await typical(`/submissions/${(await listed(""))[0]}`));
}

export async function measureLists(lab, server, note, count) {
  const { page, listed, typical } = await visit(lab, server);
  note("the overview, ms", await typical("/overview"));
  note("a report of them all, s", (await page("/report")).milliseconds / 1000);
  note("the plain list, ms", await typical("", 50));
  note(`the ${NEW} that are new, which are the oldest, ms`, await typical("?status=new", 50));
  note("those of a rare form that are done, ms", await typical("?status=done&form=inquiries"));
  note("a rare word, ms", await typical(searchFor(RARE.word), Math.min(50, Math.ceil(count / 5000))));
  note("a word that is nowhere, ms", await typical(searchFor("nowhere"), 0));
  note("a word that is everywhere, ms", await typical(searchFor("hello"), 50));
  note("that word among the new, ms", await typical(`${searchFor("hello")}&status=new`, 50));
  note("that word in a rare form, ms", await typical(`${searchFor("hello")}&form=inquiries`));
  note("one submission's page, ms", await typical(`/submissions/${(await listed(""))[0]}`));
}

/** Submissions keep coming while the command runs, and each must get its receipt. Gives what it printed last. */
async function measureCommand({ program }, server, args, name, note) {
  const started = performance.now();
  const command = spawn(program, [...args, ...server.flags], { stdio: ["ignore", "pipe", "inherit"] });
  const closed = once(command, "close");
  let [bytes, last, peak, slowest] = [0, "", 0, 0];
  command.stdout.on("data", (chunk) => {
    bytes += chunk.length;
    last = (last + chunk.subarray(-TAIL).toString()).slice(-TAIL);
  });
  while (command.exitCode === null) {
    peak = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${command.pid}/status`, "utf8"))?.[1] ?? peak);
    const body = new URLSearchParams({ _key: randomUUID(), name: "Test Visitor", email: "visitor@example.com" });
    slowest = Math.max(slowest, (await timed(`${server.url}/api/contact`, { method: "POST", body })).milliseconds);
    await sleep(50);
  }
  assert.equal((await closed)[0], 0);
  note(`${name}, s`, (performance.now() - started) / 1000);
  note(`${name}, peak memory in MiB`, peak / 1024);
  note(`${name}, slowest receipt meanwhile in ms`, slowest);
  return { bytes, last };
}

export async function measureExport(release, server, format, name, note) {
  const { bytes } = await measureCommand(release, server, ["export", "--format", format], `${name} as ${format}`, note);
  assert.ok(bytes > 10 * server.rows()[0]);
}

export async function measureImport(lab, server, count, note) {
  const file = `${lab.folder}/leads.csv`;
  const row = (_, lead) =>
    `${new Date(1.7e12 + lead * 60_000).toISOString()},Visitor ${lead},visitor${lead}@example.com,+7${phoneOf(lead)},${"Hello. ".repeat(20)}`;
  writeFileSync(file, ["Date,name,email,phone,message", ...Array.from({ length: count }, row)].join("\n"));
  const name = `Import of ${count.toLocaleString("en")} rows`;
  const { last } = await measureCommand(lab, server, ["import", file, "--form", "contact"], name, note);
  assert.ok(last.includes(`Imported ${count} `), last);
}
