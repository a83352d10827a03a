// Connects one HTML form to a sender.
//
// A control named `action`, `id` or `reset` hides the form's member of that name, so attributes are
// read with getAttribute and methods are taken from the prototype.

import { multipart } from "../attempt.js";
import { sameContent, type Fields } from "../fields.js";
import { awaitsNetwork, createSender } from "../sender.js";
import type { State } from "../state.js";
import { addContext, readFields, renewCaptcha, restoreFields, type Control } from "./controls.js";
import { createDisplay } from "./display.js";
import { lockButtons } from "./lock.js";

/** With `leave`, a receipt leads to the thank-you page instead of showing in place. */
export function protect(form: HTMLFormElement, id: string, leave?: (state: State) => void) {
  const url = form.getAttribute("action") ?? "";
  const user = form.querySelector<Control>("[name=_user]")?.value;
  const name = `onceform:${JSON.stringify([url, location.pathname, id, user])}`;
  const lock = lockButtons(form);
  let submitter: Control | null = null;
  /** The form as it stood when it was sent, or when it was cleared after a receipt. */
  let untouched: Fields | undefined;
  let cleared = false;

  const sender = createSender({
    name,
    user,
    post: (key, fields, signal) => fetch(url, { method: "POST", body: multipart(key, fields), signal }),
    onChange,
  });
  const edited = () => !sameContent(readFields(form), untouched);
  // Through the submit event, so that edits, the site's own checks and a captcha all take part.
  const resend = () => {
    form.requestSubmit(submitter?.form === form ? submitter : null);
  };
  const sendAsNew = () => {
    if (sender.state().status === "conflict") sender.reset();
    resend();
  };
  const show = createDisplay(form, resend, sendAsNew);

  function onChange(state: State): void {
    const { status, receipt, code, next } = state;
    const editedMeanwhile = !!receipt && edited();
    lock(status === "sending");
    if (receipt || code === "challenge_failed") renewCaptcha(form);
    if (receipt && !editedMeanwhile) history.replaceState({ ...history.state, [name]: sender.key() }, "");

    const detail = { ...state, resend, sendAsNew };
    if (!form.dispatchEvent(new CustomEvent("onceform:state", { detail, bubbles: true, cancelable: true }))) return;
    show(state, editedMeanwhile);
    if (!receipt || editedMeanwhile) return;
    // The server's own thank-you page is the only one with the receipt in its address.
    if (next && !next.includes(receipt.receiptId)) location.assign(next);
    else if (leave) leave(state);
    else HTMLFormElement.prototype.reset.call(form);
  }

  // On the window, so that every handler of the site's own has had its say.
  addEventListener("submit", (event) => {
    const button = event.submitter as Control | null;
    if (event.target !== form || event.defaultPrevented || button?.hasAttribute("formaction")) return;
    event.preventDefault();
    // The second half of a double click must not send the form that the first half cleared.
    if (sender.state().status === "sending" || (cleared && !edited())) return;
    if (cleared) sender.reset();
    cleared = false;
    submitter = button;
    untouched = readFields(form);
    void sender.send(readFields(form, submitter));
  });

  // Also reaches a post that goes round the submit event, as form.submit() does.
  form.addEventListener("formdata", ({ formData }) => {
    formData.set("_key", sender.key());
    addContext(form, formData);
  });

  form.addEventListener("reset", () => {
    if (!sender.state().receipt) return;
    cleared = true;
    history.replaceState({ ...history.state, [name]: undefined }, "");
    // The event comes before the controls are cleared.
    queueMicrotask(() => (untouched = readFields(form)));
  });

  form.addEventListener("keypress", (event) => {
    if (event.isComposing && event.key === "Enter") event.preventDefault();
  });

  addEventListener("online", () => {
    if (awaitsNetwork(sender.state()) && !edited()) resend();
  });

  // Back from the thank-you page refills the form, so it must bring back the key as well.
  const recallKey = () => {
    const key = (history.state as Partial<Record<string, string>> | null)?.[name];
    if (key) sender.reset(key);
  };
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (navigation?.type === "back_forward") recallKey();
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted && sender.state().receipt) recallKey();
  });

  sender.start((fields) => {
    submitter = restoreFields(form, fields);
    untouched = readFields(form);
  });

  return show;
}
