// The drop-in script, served as /onceform.js: it protects every <form data-onceform>, now or later.

import { protect } from "./protect.js";

/** Marks a form for all copies of the script, since a page may include it twice. */
const PROTECTED = Symbol.for("onceform");

/** Zero specificity and colours mixed from the page's own, so that it suits any site and yields to it. */
const STYLE =
  ":where(.onceform-error){display:block;color:color-mix(in srgb,red 70%,currentColor)}" +
  ":where(.onceform-status:not(:empty)){margin:1em 0;padding:0 1em;border-left:3px solid;outline:0}";

function protectAll(): void {
  document.querySelectorAll<HTMLFormElement>("form[data-onceform]").forEach((form, position) => {
    if (PROTECTED in form) return;
    Object.assign(form, { [PROTECTED]: true });
    protect(form, form.getAttribute("id") ?? String(position));
  });
}

protectAll();
new MutationObserver(protectAll).observe(document, { childList: true, subtree: true });

// Unlike a <style> element, this passes a site's Content-Security-Policy.
const sheet = new CSSStyleSheet();
sheet.replaceSync(STYLE);
document.adoptedStyleSheets.push(sheet);
