// Connects one HTML form to its messages: what a press sends, and what each outcome does to the page.

import { changes, merge } from "../fields.js";
import { keyAfter } from "../key.js";
import type { State } from "../state.js";
import { captchaAnswer, renewCaptcha } from "./captcha.js";
import { actionOf, clear, isWriting, write, type Control } from "./controls.js";
import { createDesk } from "./desk.js";
import { createDisplay } from "./display.js";
import { lock } from "./lock.js";
import { addMessage, leave, removeMessage, type Message, type Owner } from "./messages.js";
import { chosenFiles, contentOf, fileNames, halfTyped, lostFiles, takeText } from "./press.js";
import { addContext, createReader } from "./reader.js";
import { reportOf, type Report } from "./report.js";
import { catchSubmits } from "./submits.js";
import { loadTranslation } from "./texts.js";

const IDLE: State = { status: "idle" };

/** What a hosted page does otherwise. It also has a review step of its own. */
export interface Hosted {
  firstKey?: string;
  onReceipt: (state: State) => void;
}

export function protect(form: HTMLFormElement, hosted?: Hosted) {
  const owner: Owner = {
    form,
    onChange,
    async extras(message) {
      const answer = await captchaAnswer(form);
      const isReviewed = hosted ?? message.isSitesToShow ?? message.intent.wasReviewed;
      return isReviewed ? answer : [...answer, ["_onceform_review", "yes"]];
    },
  };
  const reader = createReader(form);
  const desk = createDesk(owner, reader, hosted?.firstKey);
  const display = createDisplay(form);
  /** The message that the status box is about. */
  let current: Message | undefined;
  /** The message that one of our own buttons is sending again. */
  let resent: Message | undefined;
  let unlocks: (() => void)[] = [];
  let isNoted = false;

  function submit(button: Control | null, lockable: Control[]): void {
    sync();
    if (!check()) return;
    const message = resent ?? desk.pick(actionOf(form, button), button ? [button.name, button.value] : undefined);
    const { sender } = message;
    turnTo(message);
    const files = lostFiles(form, message);
    // The second half of a double click must not send a form that the first half has cleared or is leaving.
    if (sender.state().status === "sending" || message.isCleared || (sender.state().receipt && !message.isSitesToShow))
      render();
    else if (files.length) sender.report({ status: "files_needed", files });
    else {
      message.pressed = button;
      message.lacksFiles = false;
      const content = contentOf(form, message, desk, reader);
      takeText(form, message, reader);
      unlocks.push(...lockable.map(lock));
      void sender.send(content);
    }
  }

  function check(): boolean {
    const errors = halfTyped(form);
    if (errors.length) refuse({ status: "invalid", message: "", errors });
    return !errors.length;
  }

  function refuse(state: State): void {
    if (!announce(state)) return;
    render({ state });
    display.point();
  }

  function announce(state: State): boolean {
    const detail = { ...state, resend: () => resend(current), sendAsNew: () => sendAsNew(current) };
    return form.dispatchEvent(new CustomEvent("onceform:state", { detail, bubbles: true, cancelable: true }));
  }

  function onChange(message: Message): void {
    const { intent, sender } = message;
    const state = sender.state();
    const { status, receipt, code, next } = state;
    if (receipt || status === "conflict" || code === "challenge_failed") renewCaptcha(form);
    // A form that the site has taken away leaves the news to its successor.
    if (message !== current || !form.isConnected) return render();

    const isSending = status === "sending";
    if (!isSending) unlock();
    if (!isSending && !receipt) {
      message.isCleared = undefined;
      // The site cleared the form too early, and the visitor needs the text back.
      if (!intent.edits && !intent.wasBlank && reader.isBlank()) {
        write(reader.entered(), intent.typed);
        message.lacksFiles = true;
      }
    }
    const isEdited = wasEdited(message);
    desk.note();
    message.isSitesToShow = !announce(state) || undefined;
    render();
    if (message.isSitesToShow || isSending || isEdited) return;
    display.point();
    if (!receipt) return;
    // The server's own thank-you page is the only one with the receipt in its address.
    if (next && !next.includes(receipt.receiptId)) location.assign(next);
    else if (hosted) hosted.onReceipt(state);
    else clear(form);
  }

  function wasEdited({ intent, sender }: Message): boolean {
    const changed = changes(intent.typed, reader.typed());
    return !!sender.state().receipt && !reader.isBlank() && changed.some(([, value]) => intent.edits ?? value);
  }

  function render(notice?: Report): void {
    const report = (message: Message) =>
      reportOf(message, message === current, message === current && wasEdited(message), resend, sendAsNew, discard);
    const earlier = desk.own().filter((message) => message !== current && message.sender.state().status !== "idle");
    display.show(
      notice ?? (current && !current.isSitesToShow ? report(current) : { state: IDLE }),
      earlier.map(report),
    );
  }

  function discard(message: Message): void {
    removeMessage(message);
    if (message === current) clear(form);
    sync(true);
  }

  function resend(message?: Message, decided?: Partial<Message["intent"]>): void {
    if (message) Object.assign(message.intent, decided);
    if (message && message !== current) {
      message.intent.typed = merge(message.intent.typed, message.intent.edits);
      return void message.sender.send(message.sender.latest());
    }
    // Through the submit event, so that edits and the site's own checks take part.
    resent = message;
    HTMLFormElement.prototype.requestSubmit.call(form, message?.pressed?.form === form ? message.pressed : null);
    resent = undefined;
  }

  function sendAsNew(old?: Message): void {
    if (!old || !(old.sender.state().status === "conflict" || wasEdited(old))) return resend(old);
    const message = addMessage({ ...old.intent, key: keyAfter(old.intent.key) });
    Object.assign(message, { owner, isInForm: old.isInForm, pressed: old.pressed });
    // The browser may have put its text back, with files that the new one lacks. That text keeps the old key.
    if (old.isInForm || desk.retyped(old.intent).length) removeMessage(old);
    else Object.assign(old, { isInForm: true }).sender.report(IDLE);
    if (old === current) current = message;
    resend(message);
  }

  function unlock(): void {
    for (const each of unlocks) each();
    unlocks = [];
  }

  function turnTo(message?: Message): void {
    // A refusal was about text that now goes another way.
    if (current && current !== message && current.intent.settled && !current.sender.state().receipt) {
      current.sender.report(IDLE);
    }
    current = message;
  }

  /** Takes a message out of the form. Unless the visitor knows that it is over, it stays on offer. */
  function setAside(message: Message): void {
    message.isInForm = false;
    leave(message);
    if (message.intent.settled && message.sender.state().status !== "conflict") removeMessage(message);
    else renewCaptcha(form);
  }

  /** Follows what the site has done to the form. */
  function sync(hasChanged?: boolean): void {
    for (const message of desk.inForm()) {
      // After Back, the site may yet return to the subject of what has arrived.
      const { status, receipt } = message.sender.state();
      if (status === "idle" || receipt || desk.isAbout(message.intent)) continue;
      setAside(message);
      hasChanged = true;
    }
    if (current && !(desk.inForm().includes(current) && desk.isAbout(current.intent))) {
      current = undefined;
      unlock();
      announce(IDLE);
      hasChanged = true;
    }
    if (hasChanged || display.isGone()) render();
  }

  function onInput(): void {
    // What is typed into a cleared form is the next message, and old receipts are no longer about it.
    const past = desk
      .own()
      .filter(({ isCleared, isInForm, sender }) => isCleared ?? (!isInForm && sender.state().receipt));
    past.forEach(setAside);
    sync(!!past.length);
    for (const { intent, sender, lacksFiles } of desk.inForm()) {
      const edits = changes(intent.typed, reader.typed());
      if (!lacksFiles) intent.files = fileNames(form);
      // Files that it is said to lack join it only when the form is sent.
      sender.note({ edits: edits.length ? (lacksFiles ? desk.retyped(intent) : edits) : undefined });
    }
    // Another button's message shares the text, and must show what it would send.
    if (desk.inForm()[1]) render();
    if (!isNoted || past.length) desk.note();
    isNoted = true;
  }

  function resume(message: Message): void {
    message.sender.resume(message === current ? chosenFiles(form) : []);
  }

  const isForOthers = catchSubmits(form, submit);

  // On the root, which also hears controls outside the form, and after a mask has had its say.
  form.getRootNode().addEventListener("input", ({ target }) => {
    if (!isWriting && (target as Control).form === form) onInput();
  });

  new MutationObserver((records) => {
    sync();
    // A modal is opened again for the same product.
    if (current || !records.some(({ attributeName }) => attributeName) || !reader.isBlank()) return;
    current = desk.takeBack();
    if (current) resume(current);
  }).observe(form, { subtree: true, childList: true, attributeFilter: ["action", "value"] });

  form.addEventListener("reset", () => {
    for (const message of desk.inForm()) {
      const { status, receipt } = message.sender.state();
      if (receipt || status === "sending") message.isCleared = true;
      else setAside(message);
      // The event comes before the controls are cleared.
      if (receipt) queueMicrotask(() => (message.intent.typed = reader.typed()));
    }
    desk.note();
    sync(true);
  });

  form.addEventListener("formdata", ({ formData }) => {
    if (isForOthers()) return;
    addContext(form, formData);
    if (reader.isReading()) return;
    // A post that goes round us, as form.submit() does, still gets the key of its text.
    const { intent } = desk.pick(actionOf(form));
    intent.wasBlank = reader.isBlank();
    formData.set("_key", intent.key);
    desk.note();
  });

  // Some browsers remember `disabled` through Back and reload.
  addEventListener("pagehide", unlock);
  // The text stays as the history moves within the page, so its keys must be in each entry.
  addEventListener("popstate", () => isNoted && form.isConnected && desk.note());
  addEventListener("pageshow", ({ persisted }) => {
    // Back from the thank-you page: as if it had been loaded again, other text is a conflict.
    if (persisted && current?.sender.state().receipt && !current.isCleared) current.sender.report(IDLE);
  });

  // Without it, the script speaks English. The browser's console names a request that failed.
  loadTranslation(form).then(
    () => render(),
    () => render(),
  );
  render();
  current = desk.open();
  // The history's own messages are only keys for a text that the browser brings back.
  for (const message of desk.own()) if (message === current || !message.intent.settled) resume(message);
  render();

  return {
    check,
    refuse,
    /** Saves the text without sending it, so that a reload brings it back. */
    keep(): void {
      const message = desk.pick(actionOf(form));
      turnTo(message);
      // The visitor is still to be asked for them.
      if (lostFiles(form, message).length) return;
      if (!message.intent.fields.length) takeText(form, message, reader);
      if (message.intent.settled) message.sender.report(IDLE);
      else render();
    },
  };
}
