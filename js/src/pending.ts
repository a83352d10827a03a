// Keeps an unsettled attempt in sessionStorage, so that it outlives a reload but not the tab.
//
// Storage can be forbidden (a sandboxed frame) or full. Sending must work all the same, so every
// failure here means only that a reload would forget the attempt.

import { filesOf, isFile, type Fields } from "./fields.js";

export interface Pending {
  key: string;
  fields: Fields;
  /** Files cannot be saved, only named. */
  files: string[];
}

export function savePending(name: string, key: string, fields: Fields): void {
  const pending: Pending = { key, fields, files: filesOf(fields).map((file) => file.name) };
  try {
    sessionStorage.setItem(
      name,
      JSON.stringify(pending, (_, value: unknown) => (isFile(value) ? undefined : value)),
    );
  } catch {
    // An older version left behind would be resent in place of this one.
    dropPending(name, key);
  }
}

export function loadPending(name: string): Pending | null {
  try {
    return JSON.parse(sessionStorage.getItem(name) ?? "null") as Pending | null;
  } catch {
    return null;
  }
}

/** Removes what is saved, unless another sender has since put its own attempt there. */
export function dropPending(name: string, key: string): void {
  if (loadPending(name)?.key === key) sessionStorage.removeItem(name);
}
