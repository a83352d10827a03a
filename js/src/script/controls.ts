// Reads a form's controls, and fills them in again.

import { fromFormData, NOT_CONTENT, type Fields } from "../fields.js";

export type Control = HTMLInputElement | HTMLButtonElement | HTMLSelectElement | HTMLTextAreaElement;

declare global {
  interface Window {
    turnstile?: { reset: (container: Element) => void };
  }
}

/** Includes controls tied to the form by their `form` attribute, as `form.elements` would. */
export function controlsOf(form: HTMLFormElement): Control[] {
  return [...document.querySelectorAll<Control>("input,button,select,textarea")].filter(
    (control) => control.form === form,
  );
}

export function languageOf(form: HTMLFormElement): string {
  return form.closest("[lang]")?.getAttribute("lang") ?? "";
}

export function readFields(form: HTMLFormElement, submitter?: Control | null): Fields {
  return fromFormData(new FormData(form, submitter));
}

/** Adds the page's address, UTM values and language, where the form has none of its own. */
export function addContext(form: HTMLFormElement, data: FormData): void {
  const add = (value: string, name: string) => {
    if (value && !data.get(name)) data.set(name, value);
  };
  add(location.origin + location.pathname + location.search, "_page");
  add(languageOf(form), "_language");
  new URLSearchParams(location.search).forEach((value, name) => {
    if (name.startsWith("utm_")) add(value, name);
  });
}

/** Puts saved fields back, and returns the button that had been pressed. */
export function restoreFields(form: HTMLFormElement, fields: Fields): Control | null {
  const unused = new Map(Object.entries(fields).map(([name, values]) => [name, [values].flat()]));
  let submitter = null;
  for (const control of controlsOf(form)) {
    const { name, type, value } = control;
    const values = unused.get(name) ?? [];
    if (!name || control.disabled || NOT_CONTENT.test(name) || /file|button|reset|image/.test(type)) continue;
    if (type === "submit") {
      if (values.includes(value)) submitter = control;
    } else if (/checkbox|radio/.test(type)) {
      (control as HTMLInputElement).checked = values.includes(value);
    } else if (type === "select-multiple") {
      for (const option of (control as HTMLSelectElement).options) option.selected = values.includes(option.value);
    } else if (values.length) {
      control.value = values.shift() as string;
    }
  }
  return submitter;
}

/** A captcha's answer is good for one submission. */
export function renewCaptcha(form: HTMLFormElement): void {
  form.querySelector<Element & { reset?: () => void }>("onceform-captcha,altcha-widget")?.reset?.();
  const turnstile = form.querySelector(".cf-turnstile");
  if (turnstile) window.turnstile?.reset(turnstile);
}
