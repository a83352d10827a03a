// The drop-in script, served as /onceform.js: it protects every <form data-onceform>, now or later,
// also inside open shadow roots.

import { mark } from "./mark.js";
import { loadMessages } from "./messages.js";
import { protect } from "./protect.js";

/** Zero specificity and colours mixed from the page's own, so that it suits any site and yields to it. */
const STYLE =
  ":where(.onceform-error){display:block;color:color-mix(in srgb,red 70%,currentcolor)}" +
  ":where(*+.onceform-earlier){border-top:1px solid}" +
  ":where(.onceform-status:not(:empty)){border-left:solid;margin:1em 0;padding:0 1em;white-space:pre-line}";

// Unlike a <style> element, this passes a site's Content-Security-Policy.
const sheet = new CSSStyleSheet();
sheet.replaceSync(STYLE);

const watched = new WeakSet<Node>();
const observer = new MutationObserver((records) => records.forEach(({ addedNodes }) => addedNodes.forEach(search)));

function visit(node: unknown): void {
  const { shadowRoot, localName = "" } = node as Partial<Element>;
  if (shadowRoot) watch(shadowRoot);
  // A component gets its shadow root when it is defined.
  else if (/^\w+-/.test(localName) && !customElements.get(localName)) {
    void customElements.whenDefined(localName).then(() => visit(node));
  }
  if (!(node instanceof HTMLFormElement && node.isConnected && node.hasAttribute("data-onceform") && mark(node)))
    return;
  const { adoptedStyleSheets } = node.getRootNode() as Document;
  if (!adoptedStyleSheets.includes(sheet)) adoptedStyleSheets.push(sheet);
  protect(node);
}

function search(node: Node): void {
  visit(node);
  (node as Partial<Element>).querySelectorAll?.("*").forEach(visit);
}

function watch(root: Document | ShadowRoot): void {
  if (watched.has(root)) return;
  watched.add(root);
  observer.observe(root, { subtree: true, childList: true });
  search(root);
}

loadMessages();
// A form that is still being parsed has only some of its controls.
if (document.readyState === "loading") addEventListener("DOMContentLoaded", () => watch(document));
else watch(document);

// No event tells of a shadow root that is attached later, but every send is a click, even by Enter.
addEventListener("click", (event) => event.composedPath().forEach(visit), true);
