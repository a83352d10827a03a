// Shows a state in the page: errors beside their fields, everything else in one status box.

import type { FieldError, State } from "../state.js";
import { controlsOf, languageOf } from "./controls.js";
import { textsFor } from "./texts.js";

let errorCount = 0;

export function createDisplay(form: HTMLFormElement, resend: () => void, sendAsNew: () => void) {
  // It is in the page from the start, or screen readers would miss its first message.
  const box = form.querySelector<HTMLElement>("[data-onceform-status]") ?? form.appendChild(element("div", ""));
  box.classList.add("onceform-status");
  box.role = "status";
  box.tabIndex = -1;
  let undo: (() => void)[] = [];

  const say = (text = "") => text && box.appendChild(element("p", text));

  function offer(label: string, action: () => void): void {
    const button = element("button", label);
    button.type = "button";
    button.onclick = action;
    box.appendChild(element("p", "")).append(button);
  }

  function showError({ field, message }: FieldError): void {
    const controls = controlsOf(form).filter(
      ({ name, type }) => type !== "hidden" && name.replace(/\[]$/, "") === field,
    );
    const last = controls.at(-1);
    if (!last) {
      say(`${field}: ${message}`);
      return;
    }
    const note = element("span", message);
    note.className = "onceform-error";
    note.id = `onceform-error-${++errorCount}`;
    const slot = form.querySelector(`[data-onceform-error="${CSS.escape(field)}"]`);
    if (slot) slot.append(note);
    else (last.closest("label") ?? last).after(note);
    for (const control of controls) {
      const described = control.getAttribute("aria-describedby") ?? "";
      control.setAttribute("aria-describedby", `${note.id} ${described}`);
      control.ariaInvalid = "true";
      undo.unshift(() => {
        control.setAttribute("aria-describedby", described);
        control.ariaInvalid = null;
        note.remove();
      });
    }
  }

  return (state: State, editedMeanwhile?: boolean): void => {
    const { status, receipt, message, code } = state;
    const texts = textsFor(languageOf(form));
    for (const step of undo) step();
    undo = [];
    box.replaceChildren();
    box.dataset.onceformStatus = status;

    if (status === "idle") return;
    if (status === "sending") {
      say(texts.sending);
      return;
    }
    if (receipt) {
      say(message);
      say(texts.receipt + receipt.receiptId);
      if (editedMeanwhile) say(texts.edited);
    } else if (status === "files_needed") {
      say(texts.files + (state.files ?? []).join(", "));
    } else if (status === "unknown") {
      say(texts.unknown);
      // Such as "sign in again". The words for an outage would only repeat ours.
      if (code !== "unavailable") say(message);
    } else {
      say(code === "offline" ? texts.offline : (message ?? texts.notSent));
    }
    state.errors?.forEach(showError);
    if (status === "conflict" || editedMeanwhile) offer(texts.sendAsNew, sendAsNew);
    else if (status === "unknown" || (status === "not_sent" && code !== "form_closed")) offer(texts.resend, resend);

    // Locking the button took the focus away, but someone who went on typing keeps theirs.
    if (!editedMeanwhile) (controlsOf(form).find((control) => control.ariaInvalid === "true") ?? box).focus();
  };
}

function element<Tag extends "div" | "p" | "span" | "button">(tag: Tag, text: string) {
  return Object.assign(document.createElement(tag), { textContent: text });
}
