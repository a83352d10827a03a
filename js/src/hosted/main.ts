// The hosted page's script: the drop-in script's protection, plus a review step that keeps files.

import { protect } from "../script/protect.js";
import { addReview } from "./review.js";

const form = document.querySelector("form");
if (form) {
  // Without scripts, the button posts to the server's review page.
  const button = form.querySelector("button[formaction]");
  const reviewUrl = button?.getAttribute("formaction");
  button?.removeAttribute("formaction");

  const show = protect(form, "hosted", true);
  if (reviewUrl) addReview(form, reviewUrl, show);
}
