// What people would pick instead: PocketBase as it comes, with one collection and a unique index on the key.

import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { receiver } from "./receiver.mjs";

const COLLECTION = {
  type: "base",
  name: "submissions",
  createRule: "",
  fields: [
    { type: "text", name: "key", required: true },
    { type: "text", name: "name", required: true },
    { type: "text", name: "phone" },
    { type: "email", name: "email" },
    { type: "text", name: "service" },
    { type: "text", name: "comment" },
  ],
  indexes: ["CREATE UNIQUE INDEX submissions_by_key ON submissions (key)"],
};

export async function pocketbase(lab, database) {
  const program = lab.tool("pocketbase");
  const flags = ["--dir", database.folder, "--migrationsDir", `${database.folder}/migrations`];
  mkdirSync(`${database.folder}/migrations`);
  const migration = `migrate((app) => app.save(new Collection(${JSON.stringify(COLLECTION)})));`;
  writeFileSync(`${database.folder}/migrations/1_submissions.js`, migration);
  // Without a superuser it would open its installer in a browser.
  execFileSync(program, ["superuser", "create", "bench@example.com", randomUUID(), ...flags]);
  // It cannot tell which port the system gave it, so it gets one that was free a moment ago.
  const { host } = new URL((await receiver()).url);
  const server = await lab.serve(program, ["serve", "--http", host, ...flags], database, ["submissions"]);
  return { ...server, path: "/api/collections/submissions/records", script: { keyField: "key" } };
}
