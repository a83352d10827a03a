// Holds one journey against the five rules: what the visitor meant, what the page said, and what is stored.

import { isPending, isSending, type Meaning, type Step, type Stored } from "./history.js";

export const RULES = {
  once: "One intent makes at most one submission",
  twice: "Two intents make two",
  unasked: "Nothing is sent unasked or out of date",
  dropped: "Nothing is dropped in silence",
  untrue: "The page says only what is true",
};
export type Rule = keyof typeof RULES;

export interface Breach {
  rule: Rule;
  evidence: string;
}

type Breaches = Generator<Breach>;
type Send = Extract<Step, { did: "send" }>;

const CHECKS = [
  rowsWereMeant,
  conditionsWereKept,
  oneRowForAnIntent,
  receiptsAreTheirOwn,
  postsWereAskedFor,
  textIsKept,
  claimsAreTrue,
];

export function audit(steps: Step[], rows: Stored[]): Breach[] {
  return CHECKS.flatMap((check) => [...check(steps, rows)]);
}

function* rowsWereMeant(steps: Step[], rows: Stored[]): Breaches {
  for (const row of rows) {
    const ofText = steps.filter(isSend).filter(({ text }) => text === row.text);
    if (ofText.some((send) => holds(row, send))) continue;
    const rule = !ofText.length
      ? "unasked"
      : ofText.some(({ topics }) => topics.includes(row.topic))
        ? "dropped"
        : "twice";
    yield { rule, evidence: `Nobody sent ${spell(row)}` };
  }
}

/** A valid message has no email, which hides one field and shows the other. */
function* conditionsWereKept(_: Step[], rows: Stored[]): Breaches {
  for (const row of rows) {
    if (row.conditional?.includes("hidden")) yield { rule: "unasked", evidence: `${spell(row)} has a hidden field` };
    if (row.conditional?.includes("post") === false) yield { rule: "dropped", evidence: `${spell(row)} lacks a step` };
  }
}

/**
 * A correction belongs to the intent of the text that it corrects. A new intent begins with a blank form, with
 * "Send as a new message", and with other words for a message that the visitor has seen arrive or has discarded.
 */
function* oneRowForAnIntent(steps: Step[], rows: Stored[]): Breaches {
  const intents = new Map<string, string>();
  const intentOf = (text: string, topic: string) => intents.get(`${text}/${topic}`) ?? text;
  const topics = new Set(rows.map(({ topic }) => topic));
  const closed = new Set<string>();
  const sentAsNew = new Set<Stored>();

  for (const [index, step] of steps.entries()) {
    for (const topic of topics) {
      if (step.did === "discard") closed.add(`${intentOf(step.text, topic)}/${topic}`);
      if (step.did === "edit") {
        const intent = intentOf(step.from, topic);
        intents.set(`${step.text}/${topic}`, closed.has(`${intent}/${topic}`) ? step.text : intent);
      }
    }
    if (isSend(step) && step.as === "new") {
      // The same words with other files are a second message, once the visitor has said so.
      const same = rows.filter((row) => row.text === step.text && step.topics.includes(row.topic));
      const own = same.find((row) => holds(row, step));
      if (own && same.some((row) => !holds(row, step))) sentAsNew.add(own);
    }
    for (const topic of topics) {
      if (!isSend(step) || !step.topics.includes(topic)) continue;
      const since = steps[index - 1]?.endedAt ?? 0;
      const isStored = rows.some((row) => row.text === step.text && row.topic === topic && row.at <= since);
      const isKnowing = step.as === "new" || closed.has(`${intentOf(step.text, topic)}/${topic}`);
      if (isKnowing && !isStored) intents.set(`${step.text}/${topic}`, `${step.text} anew`);
    }
    for (const row of acknowledged(step, rows)) closed.add(`${intentOf(row.text, row.topic)}/${row.topic}`);
  }

  const firsts = new Map<string, Stored>();
  for (const row of rows.filter((row) => !sentAsNew.has(row) && !isTwin(row, steps, rows))) {
    const intent = `${intentOf(row.text, row.topic)}/${row.topic}`;
    const first = firsts.get(intent);
    if (first) yield { rule: "once", evidence: `One intent made both ${spell(first)} and ${spell(row)}` };
    else firsts.set(intent, row);
  }
}

function* receiptsAreTheirOwn(steps: Step[], rows: Stored[]): Breaches {
  for (const send of steps.filter(isFromForm)) {
    const { receipt, page, status } = send.after;
    if (!receipt && page !== "thanks") continue;
    // The server's question names the receipt of the same words, whatever their files.
    const fits = (row: Stored) => holds(row, status === "same_again" ? { ...send, files: row.files } : send);
    const named = rows.find(({ receiptId }) => receiptId === receipt);
    if (!receipt && !rows.some(fits)) {
      yield { rule: "untrue", evidence: `"${send.label}" was thanked for, and is not stored` };
    } else if (named && !fits(named)) {
      const rule = named.text === send.text && send.topics.includes(named.topic) ? "dropped" : "twice";
      yield { rule, evidence: `"${send.label}" got the receipt of ${spell(named)}` };
    } else if (named && send.as === "twin" && status !== "same_again" && !isTwin(named, steps, rows)) {
      yield { rule: "twice", evidence: `A second message was merged into ${spell(named)}` };
    }
  }
}

function* postsWereAskedFor(steps: Step[]): Breaches {
  const askedIn = new Map<number, Set<string>>();
  const sent = new Set(steps.filter(isSend).map(({ text }) => text));
  let last: Send | undefined;
  for (const [index, step] of steps.entries()) {
    const asked = askedIn.get(step.tab) ?? new Set();
    askedIn.set(step.tab, asked);
    if (isSend(step)) asked.add(step.text);
    // A page from the back/forward cache may still be sending, and a reload carries that on.
    if (step.did === "reload" && step.before?.status === "sending" && sent.has(step.before.text))
      asked.add(step.before.text);
    if (step.did === "edit") asked.delete(step.from);
    if (step.did === "discard") asked.delete(step.text);
    // WebKit breaks off a request when the visitor begins to leave, and its retry may beat the page's end.
    const isRetry = step.before && isSending(step.before) && !step.after.scripted;
    if (step.did === "leave" && !isRetry) asked.clear();
    for (const text of new Set(step.posted)) {
      if (!asked.has(text)) yield { rule: "unasked", evidence: `"${step.label}" made the page post "${text}"` };
    }
    if (step.did === "leave") asked.clear();

    const owed = last && isPending(last.after) && !last.files.length && last.text;
    // While another answer is held, the visitor may look before this request has reached the wire.
    const resent = [step, ...(isSending(step.after) ? steps.slice(index + 1, index + 2) : [])].flatMap(
      ({ posted }) => posted,
    );
    if (step.did === "reload" && step.resumes && owed && !resent.includes(owed)) {
      yield { rule: "unasked", evidence: `A plain reload did not resend "${owed}"` };
    }
    last = isFromForm(step) ? step : undefined;
  }
}

function* textIsKept(steps: Step[], rows: Stored[]): Breaches {
  for (const [index, step] of steps.entries()) {
    const { before, after } = step;
    const stored = (text: string) => rows.some((row) => row.text === text);
    const shows = (text: string) => after.text === text || after.earlier.some((attempt) => attempt.text === text);
    const answered = after.page === "form" || after.page === "review";

    if (isFromForm(step) && answered && !after.receipt && !shows(step.text)) {
      yield { rule: "dropped", evidence: `"${step.label}" left neither a receipt nor the text` };
    }
    const unsent = before && isPending(before) && !stored(before.text) && before.text;
    if (step.did === "reload" && answered && after.scripted && unsent && !shows(unsent)) {
      yield { rule: "dropped", evidence: `A reload lost "${unsent}"` };
    }
    // A journey ends with the visitor sending all that any tab still offers.
    if (isFromForm(step) && isPending(after) && !stored(step.text)) {
      const givenUp = steps
        .slice(index + 1)
        .some((later) => (later.did === "edit" ? later.from : later.did === "discard" && later.text) === step.text);
      const refused = steps.some(
        ({ after }) =>
          after.refused.includes(step.text) ||
          after.earlier.some(({ text, status }) => text === step.text && status === "invalid"),
      );
      // The visitor was told that it needs their word, and went away.
      const declined = steps
        .slice(index + 1)
        .some(({ after }) => after.status === "conflict" && after.text === step.text);
      if (!givenUp && !refused && !declined)
        yield { rule: "dropped", evidence: `"${step.text}" was neither stored nor offered again` };
    }
  }
}

function* claimsAreTrue(steps: Step[], rows: Stored[]): Breaches {
  for (const step of steps) {
    const { receipts, status, inSight } = step.after;
    const known = rows.filter(({ at }) => at <= step.endedAt);
    const untrue = (claim: string): Breach => ({ rule: "untrue", evidence: `After "${step.label}" ${claim}` });
    for (const receipt of receipts) {
      if (!known.some(({ receiptId }) => receiptId === receipt)) yield untrue(`no row has the receipt ${receipt}`);
    }
    if (!isFromForm(step)) continue;
    const isStored = known.some((row) => holds(row, step));
    if (status === "not_sent" && isStored) yield untrue("a stored message is called not sent");
    if (status === "conflict" && known.every((row) => holds(row, step))) yield untrue("no other version has arrived");
    if (inSight === false) yield untrue(`the outcome (${status}) is off the screen`);
  }
}

function isSend(step: Step): step is Send {
  return step.did === "send";
}

/** A send whose outcome is the form's own status. */
function isFromForm(step: Step): step is Send & { listed?: undefined } {
  return isSend(step) && !step.listed;
}

function holds(row: Stored, { text, topics, files }: Meaning): boolean {
  return row.text === text && topics.includes(row.topic) && row.files.join() === files.join();
}

/** A site's own thanks page shows no receipt, and stands for all that has arrived. */
function acknowledged({ after, endedAt }: Step, rows: Stored[]): Stored[] {
  const all = after.page === "thanks" && !after.receipt;
  return rows.filter(({ receiptId, at }) => (all ? at <= endedAt : after.receipts.includes(receiptId)));
}

/** The first row of the twin's words that was stored after the visitor began to send it. */
function isTwin(row: Stored, steps: Step[], rows: Stored[]): boolean {
  const index = steps.findIndex((step) => isSend(step) && step.as === "twin");
  const since = steps[index - 1]?.endedAt ?? Infinity;
  return row === rows.find(({ at }) => at > since);
}

function spell({ text, topic, files }: Stored): string {
  return `"${[text, topic, ...files].filter(Boolean).join(" + ")}"`;
}
