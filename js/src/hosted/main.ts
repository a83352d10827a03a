// The hosted page's script: the drop-in script's protection, plus a review step that keeps files.

import { protect } from "../script/protect.js";
import { addReview } from "./review.js";

const form = document.querySelector("form");
if (form) {
  // Without scripts, the button posts to the server's review page.
  const button = form.querySelector("button[formaction]");
  const reviewUrl = button?.getAttribute("formaction");
  button?.removeAttribute("formaction");

  // Behind a proxy, the browser knows this page's address better than the server does.
  form.querySelector("[name=_page]")?.remove();
  const show = protect(form, "hosted", ({ status, receipt }) => {
    const again = status === "already_received" ? "&again" : "";
    location.assign(`${location.pathname.replace(/\/$/, "")}/thanks?receipt=${receipt?.receiptId ?? ""}${again}`);
  });
  if (reviewUrl) addReview(form, reviewUrl, show);
}
