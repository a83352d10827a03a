// Locks a form's submit buttons while it sends.

import { controlsOf, type Control } from "./controls.js";

export function lockButtons(form: HTMLFormElement): (locked: boolean) => void {
  let buttons: Control[] = [];

  function lock(locked: boolean): void {
    for (const button of buttons) button.disabled = false;
    // A button that the site disabled stays the site's business.
    buttons = locked ? controlsOf(form).filter(({ type, disabled }) => type === "submit" && !disabled) : [];
    for (const button of buttons) button.disabled = true;
  }

  // Some browsers remember `disabled` through Back and reload.
  addEventListener("pagehide", () => {
    lock(false);
  });
  return lock;
}
