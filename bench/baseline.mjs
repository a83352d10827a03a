// What a team would write instead: Fastify and PostgreSQL, a transaction a request. It validates and logs nothing.

import { createHash, randomUUID } from "node:crypto";
import Fastify from "fastify";
import pg from "pg";

const pool = new pg.Pool({ connectionString: process.argv[2], max: 32 });
await pool.query(`
  CREATE TABLE submissions (
    id uuid PRIMARY KEY, key text NOT NULL UNIQUE, digest bytea NOT NULL, fields jsonb NOT NULL,
    received_at timestamptz NOT NULL DEFAULT now());
  CREATE TABLE outbox (id bigserial PRIMARY KEY, submission_id uuid NOT NULL, due_at timestamptz NOT NULL DEFAULT now())`);

const INSERT = `INSERT INTO submissions (id, key, digest, fields) VALUES ($1, $2, $3, $4)
                ON CONFLICT (key) DO NOTHING RETURNING id, received_at, digest`;

async function store(db, key, digest, fields) {
  await db.query("BEGIN");
  let [row] = (await db.query({ name: "insert", text: INSERT, values: [randomUUID(), key, digest, fields] })).rows;
  if (row) await db.query({ name: "queue", text: "INSERT INTO outbox (submission_id) VALUES ($1)", values: [row.id] });
  else [row] = (await db.query("SELECT id, received_at, digest FROM submissions WHERE key = $1", [key])).rows;
  await db.query("COMMIT");
  return row;
}

const app = Fastify();
app.post("/api/contact", async (request, reply) => {
  const fields = JSON.stringify(request.body);
  const digest = createHash("sha256").update(fields).digest();
  const db = await pool.connect();
  const row = await store(db, request.headers["idempotency-key"], digest, fields).finally(() => db.release());
  if (!digest.equals(row.digest)) return reply.code(409).send({ code: "key_reused" });
  return reply.code(201).send({ receiptId: row.id, receivedAt: row.received_at });
});
console.log(`Listening on ${await app.listen({ host: "127.0.0.1", port: 0 })}`);
