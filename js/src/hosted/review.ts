// Shows the review step inside the form's own page, so that chosen files stay chosen.

import { attempt, multipart } from "../attempt.js";
import { isFile, type Value } from "../fields.js";
import { newKey } from "../key.js";
import { readFields } from "../script/controls.js";
import type { State } from "../state.js";

export function addReview(form: HTMLFormElement, url: string, show: (state: State) => void): void {
  const summary = form.querySelector<HTMLElement>("[data-step=review]");
  const reviewing = () => summary?.hidden === false;
  /** Whether the review has an entry in the history, which lets the browser's Back leave it. */
  let inHistory = false;
  let confirmed = false;
  let checking = false;

  function turnTo(step: "input" | "review"): void {
    for (const part of form.querySelectorAll<HTMLElement>("[data-step]")) part.hidden = part.dataset.step !== step;
  }

  async function review(): Promise<void> {
    checking = true;
    const refusal = await check(form, url);
    checking = false;
    show(refusal ?? { status: "idle" });
    if (refusal) return;
    summary?.querySelector("dl")?.replaceChildren(...[...form.querySelectorAll<HTMLElement>("[data-label]")].map(row));
    turnTo("review");
    history.pushState(history.state, "");
    inHistory = true;
    summary?.querySelector("h2")?.focus();
  }

  form.addEventListener("submit", (event) => {
    if (event.defaultPrevented || (reviewing() && !inHistory)) return;
    event.preventDefault();
    if (!reviewing()) {
      if (!checking) void review();
    } else if (!confirmed) {
      // Send from the form's own history entry: that is where Back must find the key afterwards.
      confirmed = true;
      history.back();
    }
  });

  addEventListener("popstate", () => {
    inHistory = false;
    if (confirmed) form.requestSubmit();
    else turnTo("input");
    confirmed = false;
  });

  form.querySelector("[data-edit]")?.addEventListener("click", () => {
    if (inHistory) history.back();
    turnTo("input");
    form.querySelector<HTMLElement>("[data-label] :is(input,select,textarea)")?.focus();
  });

  form.addEventListener("onceform:state", (event) => {
    const { status, code } = (event as CustomEvent<State>).detail;
    if (status === "invalid" || code === "too_large") turnTo("input");
  });
}

/** Asks the server for field errors. If it cannot be reached, sending will say so. */
async function check(form: HTMLFormElement, url: string): Promise<State | undefined> {
  // The rules go by a file's name and type, so its bytes need not be uploaded twice.
  const hollow = (value: Value) => (isFile(value) ? new File([], value.name, { type: value.type }) : value);
  const fields = Object.fromEntries(
    Object.entries(readFields(form)).map(([name, values]) => [name, [values].flat().map(hollow)]),
  );
  const body = multipart(newKey(), fields);
  const answer = await attempt(fields, (signal) => fetch(url, { method: "POST", body, signal }));
  return answer.status === "invalid" ? answer : undefined;
}

function row(field: HTMLElement): HTMLElement {
  const values = [...field.querySelectorAll<HTMLInputElement>("input,select,textarea")].flatMap(shownValues);
  const line = document.createElement("div");
  line.appendChild(document.createElement("dt")).textContent = field.dataset.label ?? "";
  line.appendChild(document.createElement("dd")).textContent = values.join("\n").trim() || "—";
  return line;
}

function shownValues(control: HTMLInputElement | HTMLSelectElement): string[] {
  if (control instanceof HTMLSelectElement) {
    return [...control.selectedOptions].filter(({ value }) => value).map(({ text }) => text);
  }
  if (control.files) return [...control.files].map(({ name }) => name);
  if (/checkbox|radio/.test(control.type)) return control.checked ? [control.dataset.shown ?? control.value] : [];
  return [control.value];
}
