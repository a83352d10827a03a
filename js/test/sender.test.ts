// The state machine on its own, with a stepped clock and scripted answers: what a real server and
// a real browser cannot be made to do on cue.

import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createClient, type ClientOptions } from "../src/client.js";

const RECEIPT = { receiptId: "0199c82e-7b1a-7c55-8f0e-3d2a9b6c41e7", receivedAt: "2026-12-25T09:30:00+00:00" };
const FIELDS = { subject: "Hours" };

type Reply = () => Response;
const received: Reply = () => Response.json(RECEIPT, { status: 201 });
const refused =
  (status: number, code: string, headers = {}) =>
  () =>
    Response.json({ code }, { status, headers });
const lost: Reply = () => {
  throw new TypeError("Failed to fetch");
};

const storage = new Map<string, string>();

beforeEach(() => {
  storage.clear();
  vi.useFakeTimers();
  vi.stubGlobal("navigator", { onLine: true });
  vi.stubGlobal("addEventListener", () => undefined);
  vi.stubGlobal("sessionStorage", {
    getItem: (name: string) => storage.get(name) ?? null,
    setItem: (name: string, value: string) => storage.set(name, value),
    removeItem: (name: string) => storage.delete(name),
  });
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** A client whose requests get `replies` in turn, and then the last one for ever. */
function clientAnswered(replies: Reply[], options: Partial<ClientOptions> = {}) {
  const requests: { key?: string; at: number; saved: number }[] = [];
  const client = createClient({
    url: "/api/inquiries",
    ...options,
    fetch: (_, { headers }) => {
      const reply = replies[requests.length] ?? replies.at(-1) ?? lost;
      requests.push({ key: headers["Idempotency-Key"], at: Date.now(), saved: storage.size });
      return Promise.resolve().then(reply);
    },
  });
  const pauses = () => requests.slice(1).map(({ at }, index) => Math.floor((at - (requests[index]?.at ?? 0)) / 1000));
  return { client, requests, pauses, keys: () => new Set(requests.map(({ key }) => key)).size };
}

async function settled<T>(outcome: Promise<T>): Promise<T> {
  let done = false;
  void outcome.then(() => (done = true));
  while (!(done as boolean)) await vi.advanceTimersToNextTimerAsync();
  return outcome;
}

test("the attempt is saved before its request leaves, and removed by the receipt", async () => {
  const { client, requests } = clientAnswered([received]);
  expect(await settled(client.send(FIELDS))).toMatchObject({ status: "received", receipt: RECEIPT });
  expect(requests).toMatchObject([{ saved: 1 }]);
  expect(requests[0]?.key).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
  expect(storage.size).toBe(0);
});

test.for<[string, Reply, string]>([
  ["a network failure", lost, "unknown"],
  ["a 503", refused(503, "unavailable"), "unknown"],
  ["a proxy's error page", () => new Response("<h1>Bad gateway</h1>", { status: 502 }), "unknown"],
  ["a 200 without a receipt", () => new Response("<h1>Hotel Wi-Fi</h1>"), "unknown"],
  ["a 408", refused(408, "too_slow"), "not_sent"],
  ["a 429", refused(429, "rate_limited"), "not_sent"],
])("%s is tried four times under one key, with growing pauses, and stays saved", async ([, reply, status]) => {
  const { client, pauses, keys } = clientAnswered([reply]);
  expect(await settled(client.send(FIELDS))).toMatchObject({ status });
  expect([pauses(), keys(), storage.size]).toEqual([[1, 2, 4], 1, 1]);
});

test("a short Retry-After is waited out, and a long one is reported", async () => {
  const wait = (seconds: string) => refused(429, "rate_limited", { "Retry-After": seconds });
  const { client, pauses } = clientAnswered([wait("7"), wait("50")]);
  expect(await settled(client.send(FIELDS))).toMatchObject({ status: "not_sent", retryAfter: 50 });
  expect(pauses()).toEqual([7]);
});

test("a request that hangs is given up and repeated", async () => {
  const timeouts = vi.spyOn(AbortSignal, "timeout").mockReturnValueOnce(AbortSignal.abort());
  const client = createClient({
    url: "/api/inquiries",
    fetch: (_, { signal }) => (signal?.aborted ? Promise.reject(new Error("timeout")) : Promise.resolve(received())),
  });
  expect(await settled(client.send(FIELDS))).toMatchObject({ status: "received" });
  expect(timeouts.mock.calls).toEqual([[20_000], [20_000]]);
  timeouts.mockRestore();
});

test.for<[number, string, string]>([
  [401, "sign_in_required", "unknown"],
  [413, "too_large", "unknown"],
  [403, "challenge_failed", "not_sent"],
  [422, "fields_invalid", "invalid"],
])("after a lost answer, %i %s is reported as %s and the key stays saved", async ([status, code, reported]) => {
  const { client } = clientAnswered([lost, refused(status, code)]);
  expect(await settled(client.send(FIELDS))).toMatchObject({ status: reported, code });
  expect(storage.size).toBe(1);
});

test("a refusal leaves nothing saved, and the correction goes under the same key", async () => {
  const { client, keys } = clientAnswered([refused(422, "fields_invalid"), received]);
  await settled(client.send({ subject: "" }));
  expect(storage.size).toBe(0);
  expect(await settled(client.send(FIELDS))).toMatchObject({ status: "received" });
  expect(keys()).toBe(1);
});

test("after a receipt the key changes with other content or a reset, and not before", async () => {
  const { client, keys } = clientAnswered([received]);
  await settled(client.send(FIELDS));
  await settled(client.send(FIELDS));
  expect(keys()).toBe(1);
  await settled(client.send({ subject: "Prices" }));
  expect(keys()).toBe(2);
  client.reset();
  await settled(client.send({ subject: "Prices" }));
  expect(keys()).toBe(3);
});

test("only sendAsNew answers a conflict with a new key, and only once", async () => {
  const conflict = refused(409, "key_reused");
  const { client, keys } = clientAnswered([conflict, conflict, received]);
  await settled(client.send(FIELDS));
  expect(await settled(client.send(FIELDS))).toMatchObject({ status: "conflict" });
  expect(keys()).toBe(1);
  await settled(Promise.all([client.sendAsNew(), client.sendAsNew()]));
  await settled(client.sendAsNew());
  expect(keys()).toBe(2);
});

test("an attempt refused for want of a sign-in waits for its own user", async () => {
  await settled(clientAnswered([refused(401, "sign_in_required")], { user: "ann" }).client.send(FIELDS));
  const [bob, ann] = [clientAnswered([received], { user: "bob" }), clientAnswered([received], { user: "ann" })];
  bob.client.start();
  ann.client.start();
  expect(await settled(ann.client.resend())).toMatchObject({ status: "received", fields: FIELDS });
  expect([bob.requests.length, ann.requests.length]).toEqual([0, 1]);
});

test("a stopped client makes no further request", async () => {
  const { client, requests } = clientAnswered([lost]);
  const stop = client.start();
  const outcome = client.send(FIELDS);
  stop();
  expect(await settled(outcome)).toMatchObject({ status: "unknown" });
  expect([requests.length, storage.size]).toEqual([1, 1]);
});
