// Shows a form's messages: errors beside their fields, everything else in one status box.

import type { FieldError } from "../state.js";
import { controlsOf, type Control } from "./controls.js";
import type { Report } from "./report.js";
import { translate, type Text } from "./texts.js";

let errorCount = 0;

export function createDisplay(form: HTMLFormElement) {
  let box: HTMLElement;
  let undo: (() => void)[] = [];

  function showError({ field, message }: FieldError): void {
    const controls = controlsOf(form).filter(
      ({ name, type }) => name && type !== "hidden" && name.replace(/\[]$/, "") === field,
    );
    const last = controls.at(-1);
    if (!last) {
      add(box, "p", `${field}: ${message}`);
      return;
    }
    const note = add(form, "span", message);
    note.classList.add("onceform-error");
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

  function tell(place: HTMLElement, { state, isEdited, content, actions = {} }: Report): void {
    const { status, receipt, message, code, files = [] } = state;
    const words = (text: Text) => translate(form, text);
    const say = (text = "") => text && add(place, "p", text);
    if (content)
      say(
        words("Your earlier message: ") +
          content
            .flatMap(([, value]) => value)
            .filter((value): value is string => !!value && typeof value === "string")
            .join(" · "),
      );
    if (receipt) {
      say(message);
      say(words("Receipt: ") + receipt.receiptId);
      if (isEdited) say(words("Your later changes were not sent."));
    } else if (status === "sending") say(words("Sending…"));
    else if (status === "files_needed") say(words("Choose these files again: ") + files.join(", "));
    else if (status === "unknown") {
      say(words("We could not confirm that your message arrived. Send it again: it will not arrive twice."));
      // Such as "sign in again". The words for an outage would only repeat ours.
      if (code !== "unavailable") say(message);
    } else if (status !== "idle")
      say(
        code === "offline"
          ? words("Not sent yet: you are offline. Your text is kept.")
          : (message ?? words("Your message was not sent.")),
      );

    let buttons: HTMLElement | undefined;
    for (const [label, action] of Object.entries(actions)) {
      const button = add((buttons ??= add(place, "p")), "button", words(label as Text));
      button.type = "button";
      button.onclick = action;
      buttons.append(" ");
    }
  }

  return {
    /** Whether the site has replaced the form's children, and the box with them. */
    isGone: () => !form.contains(box),

    show(current: Report, earlier: Report[]): void {
      // It is in the page from the start, or screen readers would miss its first message.
      box = form.querySelector("[data-onceform-status]") ?? add(form, "div");
      box.classList.add("onceform-status");
      Object.assign(box, { role: "status", tabIndex: -1 });
      box.setAttribute("data-onceform-status", current.state.status);
      for (const step of undo) step();
      undo = [];
      box.replaceChildren();
      tell(box, current);
      current.state.errors?.forEach(showError);
      for (const report of earlier) {
        const place = add(box, "div");
        place.classList.add("onceform-earlier");
        place.setAttribute("data-status", report.state.status);
        tell(place, report);
      }
    },

    /** Brings the first error or the box before the visitor, unless they are busy somewhere else. */
    point(): void {
      const active = (form.getRootNode() as Document).activeElement ?? document.activeElement;
      const isHere =
        active === document.body ||
        !!active?.contains(form) ||
        form.contains(active) ||
        (active as Control | null)?.form === form;
      if (!isHere || (self !== top && !document.hasFocus())) return;
      const target = controlsOf(form).find((control) => control.ariaInvalid === "true") ?? box;
      target.focus();
      target.scrollIntoView({ block: "nearest" });
    },
  };
}

function add<Tag extends "div" | "p" | "span" | "button">(parent: Element, tag: Tag, text = "") {
  const child = document.createElement(tag);
  child.append(text);
  parent.append(child);
  return child;
}
