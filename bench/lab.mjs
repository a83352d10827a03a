// Throwaway databases and the servers under test.

import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmodSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

const POSTGRES_SCRIPT = `${import.meta.dirname}/../scripts/postgres`;
const run = (program, ...args) => execFileSync(program, args, { encoding: "utf8", maxBuffer: Infinity }).trim();
const feed = (input, program, ...args) => void execFileSync(program, args, { input });

/** Has a database's shell take a lock with `statement`, and gives the function that ends it. */
async function hold(statement, program, ...args) {
  const shell = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
  shell.stdin.write(`${statement}; SELECT 'held';\n`);
  await once(shell.stdout, "data");
  return () => (shell.stdin.end(), once(shell, "close"));
}

/** In microseconds, with that of the children that have ended. */
function processorTime(processIds) {
  const ticks = processIds.flatMap((id) =>
    readFileSync(`/proc/${id}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 15),
  );
  return (ticks.reduce((sum, part) => sum + Number(part), 0) * 1e6) / Number(run("getconf", "CLK_TCK"));
}

export class Lab {
  folder = mkdtempSync(`${tmpdir()}/onceform-bench-`);
  #running = new Set();
  #names = 0;

  constructor(program) {
    this.program = program;
    chmodSync(this.folder, 0o755);
    this.postgres = run(POSTGRES_SCRIPT, "start", `${this.folder}/postgres`);
  }

  /** The path of a program that the script of this name provides. */
  tool(name) {
    return run(`${import.meta.dirname}/../scripts/${name}`);
  }

  firstRelease() {
    const program = this.tool("first-release");
    return { program, onceform: (database, receiverUrl) => this.onceform(database, receiverUrl, 0, program) };
  }

  close() {
    this.#running.forEach((process) => process.kill("SIGKILL"));
    run(POSTGRES_SCRIPT, "stop", `${this.folder}/postgres`, "immediate");
    rmSync(this.folder, { recursive: true });
  }

  /** An empty database, on "SQLite" or "PostgreSQL". */
  database(kind) {
    const name = `bench${++this.#names}`;
    if (kind === "SQLite") {
      const folder = `${this.folder}/${name}`;
      const address = `${folder}/data.db`;
      mkdirSync(folder);
      const shell = ["sqlite3", "-cmd", ".timeout 9000", address];
      return {
        address,
        folder,
        drop: () => rmSync(folder, { recursive: true }),
        sql: (text) => run(...shell, text),
        script: (text) => feed(text, ...shell),
        lock: () => hold("BEGIN IMMEDIATE", ...shell),
      };
    }
    const psql = (address, ...texts) => run("psql", "-XAtq", address, ...texts.flatMap((text) => ["-c", text]));
    // The checkpoint keeps one run's writes out of the next run's time.
    psql(this.postgres, `CREATE DATABASE ${name}`, "CHECKPOINT");
    const address = this.postgres.replace(/postgres$/, name);
    return {
      address,
      drop: () => psql(this.postgres, `DROP DATABASE ${name} (FORCE)`),
      sql: (text) => psql(address, text),
      script: (text) => feed(text, "psql", "-XAtq", "-v", "ON_ERROR_STOP=1", address),
      lock: () => hold("BEGIN; LOCK onceform_submissions IN EXCLUSIVE MODE", "psql", "-XAtq", address),
    };
  }

  /** The starter config with one webhook, and no other change than the rate limit. Each further form has a webhook. */
  async onceform(database, receiverUrl, furtherForms = 0, program = this.program) {
    const config = `${this.folder}/onceform${++this.#names}.toml`;
    run(program, "init", "--config", config);
    const starter = readFileSync(config, "utf8").replace(/^# rate_limit = .*/m, 'rate_limit = "off"');
    const secret = `whsec_${randomBytes(32).toString("base64")}`;
    const forms = ["contact", ...Array.from({ length: furtherForms }, (_, index) => `form-${index}`)];
    const webhook = (form) =>
      `[forms.${form}.follow_ups.crm]\ntype = "webhook"\nurl = "${receiverUrl}"\nsecret = "${secret}"\n`;
    writeFileSync(config, [starter, ...forms.map(webhook)].join("\n"));
    const flags = ["--config", config, "--database", database.address];
    const tables = ["onceform_submissions", "onceform_deliveries"];
    return {
      ...(await this.serve(program, ["serve", "--listen", "127.0.0.1:0", ...flags], database, tables)),
      flags,
    };
  }

  baseline(database) {
    return this.serve("node", [`${import.meta.dirname}/baseline.mjs`, database.address], database, [
      "submissions",
      "outbox",
    ]);
  }

  /** Processor time that PostgreSQL has used so far, in microseconds. */
  postgresTime() {
    const [postmaster] = readFileSync(`${this.folder}/postgres/data/postmaster.pid`, "utf8").split("\n");
    const children = readFileSync(`/proc/${postmaster}/task/${postmaster}/children`, "utf8").match(/\d+/g);
    return processorTime([postmaster, ...children]);
  }

  async serve(program, args, database, tables) {
    const log = `${this.folder}/server${++this.#names}.log`;
    const process = spawn(program, args, { stdio: ["ignore", "pipe", openSync(log, "w")] });
    this.#running.add(process);
    const exit = once(process, "exit");
    const [greeting] = await Promise.race([once(process.stdout, "data"), exit]);
    if (process.exitCode !== null) throw new Error(readFileSync(log, "utf8"));
    await sleep(300);
    return {
      path: "/api/contact",
      url: /http:[/\d.:]+/.exec(greeting)[0],
      rows: () => tables.map((table) => Number(database.sql(`SELECT count(*) FROM ${table}`))),
      processorTime: () => processorTime([process.pid]),
      /** `VmRSS` is the present resident memory, and `VmHWM` its peak. */
      mebibytes: (kind) =>
        Number(new RegExp(`${kind}:\\s*(\\d+)`).exec(readFileSync(`/proc/${process.pid}/status`, "utf8"))[1]) / 1024,
      stop: async () => {
        process.kill();
        await exit;
        this.#running.delete(process);
        rmSync(log);
      },
    };
  }
}
