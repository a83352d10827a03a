// Puts load on servers, and checks that the stored rows account for every receipt.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

/** Runs wrk with one thread for each of `servers`. `script` holds the arguments of load.lua. */
export async function wrk(servers, { connections = 64, seconds, path = servers[0].path, script = {} }) {
  const flags = [`-t${servers.length}`, `-c${connections}`, `-d${seconds}s`, "--timeout", "30s"];
  const scriptArguments = Object.entries({ ...servers[0].script, ...script }).map(
    ([name, value]) => `${name}=${value}`,
  );
  const load = spawn(
    "wrk",
    [...flags, "-s", `${import.meta.dirname}/load.lua`, servers[0].url + path, "--", ...scriptArguments],
    {
      env: { ...process.env, PORTS: servers.map((server) => new URL(server.url).port).join() },
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  let output = "";
  load.stdout.on("data", (text) => {
    output += text;
    // Even when its threads have stopped, wrk sleeps until its time is up.
    if (text.includes("stopping")) load.kill("SIGINT");
  });
  await once(load, "close");
  const result = JSON.parse(output.slice(output.lastIndexOf("{")));
  return { ...result, perSecond: result.answers / result.seconds };
}

/** Load in which every answer must be a receipt for a new submission. */
export async function submit(servers, options) {
  const rowsBefore = servers[0].rows();
  const result = await wrk(servers, options);
  assert.equal(result.refused + result.broken, 0, "some requests got no receipt");
  await sleep(200);
  const [submissions, deliveries = submissions] = servers[0].rows().map((rows, table) => rows - rowsBefore[table]);
  // When wrk ends, each connection may have one request whose answer it never reads.
  const unread = submissions - result.answers;
  assert.ok(
    unread >= 0 && unread <= (options.connections ?? 64),
    `${result.answers} receipts, but ${submissions} rows`,
  );
  assert.equal(deliveries, submissions);
  return result;
}
