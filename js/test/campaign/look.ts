// Reads a page as a visitor does. `look` runs in the browser, so it can use nothing from this module.

import type { View } from "./history.js";

/** Gives nothing while the page is still loading. `scope` selects the form that the visitor is at. */
export function look(scope: string): View | null {
  // Firefox's error page never completes, and WebKit's is at about:blank.
  const isLoaded = document.readyState === "complete" || document.documentURI.startsWith("about:neterror");
  if (!isLoaded || (location.href === "about:blank" && !document.body.textContent)) return null;
  const root = document.querySelector("contact-form")?.shadowRoot ?? document;
  const form = root.querySelector<HTMLFormElement>(scope);
  if (!form && document.getElementById("app")) return null;

  const within = (selector: string, parent: ParentNode | null = form) =>
    Array.from(parent?.querySelectorAll<HTMLInputElement>(selector) ?? []);
  const shown = (element: Element) => element.getClientRects().length > 0;
  const buttonsOf = (parent: Element | null) =>
    within("button:enabled", parent)
      .filter((button) => shown(button) && (parent !== form || !button.closest(".onceform-earlier")))
      .map((button) => button.innerText.trim());
  const receiptsIn = (text = "") => text.match(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g) ?? [];
  const statusIn = (words: string, status = "") => (words.includes("same message") ? "same_again" : status);

  const box = within("[data-onceform-status]").at(0);
  const notice = within(".notice", document).find(shown);
  const own = Array.from(box?.childNodes ?? [], (node) =>
    node instanceof Element && node.matches(".onceform-earlier, :has(.onceform-earlier)") ? "" : node.textContent,
  );
  const code = form ? undefined : within("code", document).at(0);
  const error = within(".onceform-error").find(shown);

  let status = box?.dataset.onceformStatus ?? "";
  if (form?.ariaBusy && status !== "sending") return null;
  let words = own.join(" ");
  if (notice && (status || "idle") === "idle") {
    words = notice.textContent;
    status = error ? "invalid" : "";
    status ||= words.includes("earlier version") ? "conflict" : words.includes("not confirm") ? "unknown" : "";
  }
  status = statusIn(words, status);
  const asking = [
    words,
    ...within(".again")
      .filter(shown)
      .map((hint) => hint.textContent),
  ].join(" ");
  const receipt = receiptsIn(code?.textContent ?? words).at(0) ?? "";

  // The place in the window, which for a frame is only half of the answer.
  const outcome = code ?? (status === "invalid" ? (error ?? notice) : receipt && (notice ?? box));
  const candidates = outcome ? [outcome, ...(notice ? [notice] : [])] : [];
  const places = candidates.map((each) => each.getBoundingClientRect());

  const heading = document.querySelector("h1")?.textContent ?? "";
  const reviewing = within("dl, [name=answer_by]").some(shown);
  const thanked = !!code || heading === "Thanks";
  return {
    page: form ? (reviewing ? "review" : "form") : thanked ? "thanks" : heading === "Lobby" ? "lobby" : "broken",
    text: within("[name=message]").at(0)?.value ?? "",
    about: form?.closest<HTMLElement>("[data-about]")?.dataset.about ?? "",
    email: within("[name=email]").at(0)?.value ?? "",
    files: within("[type=file]").flatMap(({ files }) => Array.from(files ?? [], ({ name }) => name)),
    missing: [...new Set(asking.match(/file\d+\.txt/g))],
    status: status === "idle" ? "" : status,
    scripted: !!box,
    shown: !!form && shown(form),
    receipt,
    receipts: [receipt, ...receiptsIn(box?.textContent)].filter(Boolean),
    earlier: within(".onceform-earlier").map((attempt) => ({
      text: /note\d+x*/.exec(attempt.textContent)?.[0] ?? "",
      status: statusIn(attempt.textContent, attempt.dataset.status),
      buttons: buttonsOf(attempt),
    })),
    refused: within("form:has(.onceform-error) [name=message]", root)
      .filter(shown)
      .map(({ value }) => value),
    buttons: buttonsOf(form),
    mayAttach: within("[type=file]").some(shown),
    mayLeaveOutFiles: within("[name=_onceform_without_files]").length > 0,
    outcomeAt: places
      .filter(({ top, bottom }) => bottom > 0 && top < innerHeight)
      .map(({ top, bottom }) => [top, bottom]),
    inSight: places.length ? places.some(({ top, bottom }) => bottom > 0 && top < innerHeight) : null,
    mark: document.documentElement.dataset.mark ?? "",
  };
}
