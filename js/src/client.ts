// The framework-free client: the package's main entry.

import { multipart } from "./attempt.js";
import { filesOf, fromFormData, type Fields } from "./fields.js";
import { awaitsNetwork, createSender } from "./sender.js";
import type { State } from "./state.js";

export type { Fields, Value } from "./fields.js";
export type { FieldError, Receipt, State, Status } from "./state.js";

export interface ClientOptions {
  /** The form's address: `/api/inquiries`, or `https://forms.example.com/f/contact`. */
  url: string;
  /** The signed-in user's id. A pending attempt is saved for, and only ever sent as, this user. */
  user?: string | null;
  /** Tells apart two forms that post to one `url`. */
  id?: string;
  /** Replaces `fetch`, to add a token or `credentials`. */
  fetch?: (url: string, init: RequestInit & { headers: Record<string, string> }) => Promise<Response>;
  /** Receives the fields of an attempt that a reload interrupted, to put them back in the form. */
  onRestore?: (fields: Fields) => void;
}

export interface Actions {
  /** Sends under the current key. It never rejects, and while sending it joins that attempt. */
  send: (fields: Fields | FormData) => Promise<State>;
  /** Sends the last fields again. If the visitor can have edited them, use `send`. */
  resend: () => Promise<State>;
  /** Answers a `conflict`: sends these fields, or the last ones, under a new key. */
  sendAsNew: (fields?: Fields | FormData) => Promise<State>;
  /** Begins a blank form with a new key, and forgets any pending attempt. Not while sending. */
  reset: () => void;
}

export interface Client extends Actions {
  getState: () => State;
  /** Calls `listener` on every change, until the returned function is called. */
  subscribe: (listener: (state: State) => void) => () => void;
  /** Settles a pending attempt and watches the network, until the returned function is called. */
  start: () => () => void;
}

/** Makes the client for one form on the page. It does nothing until `start` or `send`. */
export function createClient(options: ClientOptions): Client {
  const { url, user, id } = options;
  const listeners = new Set<(state: State) => void>();
  let typedSinceSending = false;

  const sender = createSender({
    name: `onceform:${JSON.stringify([url, id, user])}`,
    user,
    post: (key, fields, signal) =>
      (options.fetch ?? fetch)(url, {
        method: "POST",
        signal,
        ...encode(key, user ? { ...fields, _user: user } : fields),
      }),
    onChange: (state) => {
      for (const listener of listeners) listener(state);
    },
  });

  function send(fields: Fields | FormData): Promise<State> {
    if (sender.state().status !== "sending") typedSinceSending = false;
    return sender.send(fields instanceof FormData ? fromFormData(fields) : { ...fields });
  }

  function resend(): Promise<State> {
    const state = sender.state();
    // Without its files the attempt would be other content.
    return state.fields && state.status !== "files_needed" ? send(state.fields) : Promise.resolve(state);
  }

  return {
    send,
    resend,
    sendAsNew(fields = sender.state().fields) {
      // A second click finds the conflict already answered, and must not make a third submission.
      if (sender.state().status === "conflict") sender.reset();
      return fields ? send(fields) : resend();
    },
    reset: () => {
      sender.reset();
    },
    getState: sender.state,
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    start() {
      const watch = new AbortController();
      addEventListener("input", () => (typedSinceSending = true), { signal: watch.signal, capture: true });
      // Sending the old version behind the back of someone who is correcting it would lose the correction.
      const resume = () => void (awaitsNetwork(sender.state()) && !typedSinceSending && resend());
      addEventListener("online", resume, { signal: watch.signal });
      sender.start((fields) => options.onRestore?.(fields));
      return () => {
        watch.abort();
        sender.stop();
      };
    },
  };
}

function encode(key: string, fields: Fields): { headers: Record<string, string>; body: BodyInit } {
  if (filesOf(fields).length) return { headers: {}, body: multipart(key, fields) };
  return {
    headers: { "Content-Type": "application/json; charset=utf-8", "Idempotency-Key": key },
    // A `_key` among the fields came from HTML that a cache may have shared, and would outrank ours.
    body: JSON.stringify({ ...fields, _key: undefined }),
  };
}
