// The inbox and the exports, on a server that holds a million submissions.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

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

export async function measurePages(lab, server, note) {
  const session = await signIn(lab, server);
  const page = (path) => timed(`${server.url}/admin${path}`, session);
  async function typical(path) {
    const times = [];
    while (times.length < 11) times.push((await page(path)).milliseconds);
    return times.sort((a, b) => a - b)[5];
  }
  const [, id] = /submissions\/([\w-]{36})/.exec((await page("")).text);
  const lists = [
    "",
    `?before=${id}`,
    "?form=contact",
    "?form=inquiries",
    "?status=new",
    "?status=done",
    "?status=spam",
    "?trouble=true",
    "?to=2020-01-01",
  ];
  const times = [];
  for (const query of lists) times.push(await typical(query));
  note("The slowest of nine kinds of list, ms", Math.max(...times));
  note("One submission's page, ms", await typical(`/submissions/${id}`));
  note("The overview, ms", (await page("/overview")).milliseconds);

  let [next, searching] = ["?q=nowhere", 0];
  while (next) {
    const { text, milliseconds } = await page(next);
    searching += milliseconds;
    next = /rel="next" href="\/admin([^"]+)/.exec(text)?.[1].replaceAll("&amp;", "&");
  }
  note("A search that finds nothing, s", searching / 1000);
}

/** Submissions keep coming meanwhile, and each must get its receipt. */
export async function measureExport(lab, server, format, note) {
  const started = performance.now();
  const exporting = spawn(lab.program, ["export", "--format", format, ...server.flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(exporting, "close");
  let [bytes, peak, slowest] = [0, 0, 0];
  exporting.stdout.on("data", (chunk) => (bytes += chunk.length));
  while (exporting.exitCode === null) {
    peak = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${exporting.pid}/status`, "utf8"))?.[1] ?? peak);
    const body = new URLSearchParams({ _key: randomUUID(), name: "Test Visitor", email: "visitor@example.com" });
    slowest = Math.max(slowest, (await timed(`${server.url}/api/contact`, { method: "POST", body })).milliseconds);
    await sleep(50);
  }
  assert.ok((await closed)[0] === 0 && bytes > 10_000_000);
  note(`Export as ${format}, s`, (performance.now() - started) / 1000);
  note(`Export as ${format}, peak memory in MiB`, peak / 1024);
  note(`Export as ${format}, slowest receipt meanwhile in ms`, slowest);
}
