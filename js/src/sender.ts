// The one state machine behind the script, the client and the hook: when a key is made, kept and
// replaced, what is saved, and when a request is repeated.

import { attempt, type Answer } from "./attempt.js";
import { sameContent, type Fields } from "./fields.js";
import { newKey } from "./key.js";
import { dropPending, loadPending, savePending } from "./pending.js";
import type { State } from "./state.js";

const PAUSES_MS = [1000, 2000, 4000];
/** When the server asks for more patience than this, the visitor is told instead. */
const LONGEST_PAUSE_MS = 10_000;
/** The server gives these refusals only after it has looked for the key and found nothing. */
const KEY_UNUSED = /^(fields_invalid|challenge_failed|rate_limited|form_closed)$/;

export interface SenderOptions {
  /** Where a pending attempt is saved. It must differ between forms, and between users. */
  name: string;
  user?: string | null;
  post: (key: string, fields: Fields, signal: AbortSignal) => Promise<Response>;
  onChange: (state: State) => void;
}

export function createSender({ name, user, post, onChange }: SenderOptions) {
  // Until it is sent the key lives only in memory, so a duplicated tab makes its own.
  let key = newKey();
  let mayHaveArrived = false;
  let stopped = false;
  let state: State = { status: "idle" };
  let running: Promise<State> | undefined;

  function change(next: State): State {
    state = next;
    onChange(next);
    return next;
  }

  function send(fields: Fields): Promise<State> {
    if (running) return running;
    // After a receipt, other content is the next submission. The same content is a late click.
    if (state.receipt && !sameContent(fields, state.fields)) replaceKey(newKey());
    savePending(name, key, fields);
    const outcome = (running = persist(fields).then((answer) => {
      running = undefined;
      return change({ ...settle(answer), fields });
    }));
    change({ status: "sending", fields });
    return outcome;
  }

  async function persist(fields: Fields): Promise<Answer> {
    for (let tries = 0; ; tries++) {
      const answer = await attempt(fields, (signal) => post(key, fields, signal));
      mayHaveArrived ||= answer.status === "unknown" || !!answer.receipt;
      const pause = Math.max(PAUSES_MS[tries] ?? Infinity, (answer.retryAfter ?? 0) * 1000);
      if (!answer.passing || pause > LONGEST_PAUSE_MS) return answer;
      await new Promise((wake) => setTimeout(wake, pause + Math.random() * 500));
      if (stopped) return answer;
    }
  }

  function settle({ passing, ...outcome }: Answer): State {
    const { status, code = "" } = outcome;
    const final = outcome.receipt ?? (status === "conflict" || code === "form_closed");
    const waiting = passing === true || code === "offline" || (code === "sign_in_required" && user);
    if (final || !(mayHaveArrived || waiting)) dropPending(name, key);
    // That this request was turned away says nothing about an earlier one.
    if (status === "not_sent" && mayHaveArrived && !KEY_UNUSED.test(code)) outcome.status = "unknown";
    return outcome;
  }

  function replaceKey(next: string): void {
    dropPending(name, key);
    key = next;
    mayHaveArrived = false;
  }

  return {
    key: () => key,
    state: () => state,
    send,

    /** Begins a new submission, or with `usedKey` returns to an earlier one. Not while sending. */
    reset(usedKey?: string): void {
      if (running) return;
      replaceKey(usedKey ?? newKey());
      change({ status: "idle" });
    },

    /** Settles the attempt that a reload interrupted, if there is one. Calling it twice is harmless. */
    start(restore: (fields: Fields) => void): void {
      stopped = false;
      const pending = state.status === "idle" && loadPending(name);
      if (!pending) return;
      const { fields, files } = pending;
      key = pending.key;
      mayHaveArrived = true;
      restore(fields);
      if (files.length) change({ status: "files_needed", fields, files });
      else void send(fields);
    },

    /** Makes no further request on its own. What is unsettled stays saved. */
    stop(): void {
      stopped = true;
    },
  };
}

/** Whether the network's return is a reason to send again. */
export function awaitsNetwork({ status, code }: State): boolean {
  return status === "unknown" || code === "offline";
}
