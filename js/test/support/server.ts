// Runs the real onceform program on a free port, and reads back what it stored.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

export const REPOSITORY = join(import.meta.dirname, "../../..");
const PROGRAMS = join(process.env.CARGO_TARGET_DIR ?? join(REPOSITORY, "target"), "debug");

export const run = promisify(execFile);

export interface Row {
  receiptId: string;
  user: string | null;
  key: string | null;
  fields: Record<string, string | string[]>;
  context: Record<string, string>;
  attachments?: { field: string; name: string; size: number }[];
  status: string;
}

export interface Server {
  url: string;
  rows: () => Promise<Row[]>;
  stop: () => Promise<void>;
}

export async function startServer(config: string): Promise<Server> {
  const folder = await temporaryFolder();
  await writeFile(join(folder, "onceform.toml"), config);
  return start(folder, "onceform", ["serve", "--listen", "127.0.0.1:0"]);
}

export async function startMemberApp(): Promise<Server> {
  return start(await temporaryFolder(), "examples/member-app", ["127.0.0.1:0", "onceform.db"]);
}

export function temporaryFolder(): Promise<string> {
  return mkdtemp(join(tmpdir(), "onceform-js-"));
}

async function start(cwd: string, program: string, args: string[]): Promise<Server> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("ONCEFORM_")));
  const child = spawn(join(PROGRAMS, program), args, { cwd, env });
  let log = "";
  child.stderr.on("data", (chunk: Buffer) => (log += chunk.toString()));
  const closed = once(child, "close");
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).on("line", (line) => {
      if (line.startsWith("Listening on ")) resolve(line.slice("Listening on ".length));
    });
    closed.then(() => reject(new Error(`${program} ended: ${log}`)), reject);
  });
  return {
    url,
    async rows() {
      const { stdout } = await run(join(PROGRAMS, "onceform"), ["export", "--database", "onceform.db"], { cwd, env });
      return stdout.split("\n").flatMap((line) => (line ? [JSON.parse(line) as Row] : []));
    },
    async stop() {
      child.kill("SIGKILL");
      await closed;
      await rm(cwd, { recursive: true });
    },
  };
}
