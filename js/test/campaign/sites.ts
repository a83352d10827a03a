// The kinds of site on which a visitor meets a form. To add a kind, add an entry.

export interface Place {
  /** The server's origin, and the form's address there. */
  forms: string;
  action: string;
}

export interface Kind {
  weight: number;
  /** The operator's page. Without one, the visitor goes to the hosted page. */
  page?: (place: Place) => string;
  /** Our page, alone or in a frame: it works without scripts too. */
  hosted?: true;
  framed?: true;
  review?: true;
  /** Its last step takes the place of a review. Conditions hide the one before, and show a field on it. */
  steps?: true;
  /** Another page follows the receipt. */
  redirects?: true;
  /** The browser posts the form itself, so the page is always left. */
  postsItself?: true;
  /** How the visitor chooses between the two topics, where there are two. */
  topicBy?: "modal" | "address" | "button" | "form";
}

export const TOPICS = ["sofa", "lamp"] as const;

const GAP = `<div style="height: 700px"></div>`;
/** The form is taller than the window, so an outcome can be off the screen. */
const FIELDS = `<p><label>Email <input name="email"></label></p>
  <div style="height: 900px"></div>
  <p><label>Message <textarea name="message" required></textarea></label></p>
  <p><label>File <input name="file" type="file"></label></p>`;
const SEND = `<button>Send</button>`;

const hidden = (name: string, value = "") => `<input type="hidden" name="${name}" value="${value}">`;
const script = ({ forms }: Place) => `<script src="${forms}/onceform.js" defer></script>`;
const form = ({ action }: Place, inside = FIELDS + SEND, attributes = "") =>
  `<form action="${action}" method="post" enctype="multipart/form-data" data-onceform ${attributes}>${inside}</form>`;
/** After Back, Firefox can paint a frame at another scroll position than its driver aims by. A tall one has none. */
const TALL = `<noscript><style>iframe { width: 600px; height: 750px }</style></noscript>`;
const embed = ({ action, forms }: Place) =>
  `${TALL}${GAP}<iframe src="${action}"></iframe><script src="${forms}/onceform-embed.js" defer></script>${GAP}`;
const app = (place: Place, name: string) =>
  `<div id="app" data-action="${place.action}"></div><script src="/${name}.js" defer></script>`;

export const KINDS: Record<string, Kind> = {
  hosted: { weight: 5, hosted: true },
  "hosted with review": { weight: 4, hosted: true, review: true },
  frame: { weight: 2, hosted: true, framed: true, page: embed },
  "frame with review": { weight: 2, hosted: true, framed: true, review: true, page: embed },
  "hosted with steps": { weight: 4, hosted: true, steps: true },
  "frame with steps": { weight: 2, hosted: true, framed: true, steps: true, page: embed },
  plain: { weight: 1, page: (place) => form(place) + script(place) },
  redirect: {
    weight: 1,
    redirects: true,
    page: (place) => form(place, hidden("_next", "/thanks") + FIELDS + SEND) + script(place),
  },
  modal: {
    weight: 1,
    topicBy: "modal",
    page: (
      place,
    ) => `${TOPICS.map((topic) => `<button type="button" id="${topic}">About the ${topic}</button>`).join("")}
      <dialog>${form(place, hidden("topic") + FIELDS + SEND)}<button type="button" id="close">Close</button></dialog>
      <script>
        const [dialog, form] = document.querySelectorAll("dialog, form");
        addEventListener("click", ({ target: { id } }) => {
          if (id === "close") dialog.close();
          if (id !== "sofa" && id !== "lamp") return;
          if (dialog.dataset.about && dialog.dataset.about !== id) form.reset();
          dialog.dataset.about = form.topic.value = id;
          dialog.showModal();
        });
      </script>${script(place)}`,
  },
  "product pages": {
    weight: 1,
    topicBy: "address",
    page: (place) => `${form(place, hidden("topic") + FIELDS + SEND)}
      <script>document.body.dataset.about = document.forms[0].topic.value = location.search.slice(4)</script>
      ${script(place)}`,
  },
  "two buttons": {
    weight: 1,
    topicBy: "button",
    page: (place) =>
      form(
        place,
        FIELDS + TOPICS.map((topic) => `<button name="topic" value="${topic}">Send ${topic}</button>`).join(""),
      ) + script(place),
  },
  "two forms": {
    weight: 1,
    topicBy: "form",
    page: (place) =>
      TOPICS.map((topic) => form(place, hidden("topic", topic) + FIELDS + SEND, `data-about="${topic}"`)).join(GAP) +
      script(place),
  },
  "htmx 2": {
    weight: 0.5,
    page: (place) => `<script src="/htmx2.js"></script><div hx-boost="true">${form(place)}</div>${script(place)}`,
  },
  "htmx 4": {
    weight: 0.5,
    page: (place) =>
      `<script src="/htmx4.js"></script><div hx-boost:inherited="true">${form(place)}</div>${script(place)}`,
  },
  vue: {
    weight: 1,
    page: (place) => `<div id="app">${form(place, FIELDS.replace("required", `required v-model="message"`) + SEND)}
      {{ message.length }} characters</div><script src="/vue.js"></script>
      <script>Vue.createApp({ data: () => ({ message: "" }) }).mount("#app")</script>${script(place)}`,
  },
  react: { weight: 1, page: (place) => app(place, "controlled") + script(place) },
  "shadow root": {
    weight: 1,
    page: (place) => `<contact-form></contact-form><script>
      customElements.define("contact-form", class extends HTMLElement {
        connectedCallback() { this.attachShadow({ mode: "open" }).innerHTML = \`${form(place)}\`; }
      });</script>${script(place)}`,
  },
  "submit()": {
    weight: 1,
    postsItself: true,
    page: (place) =>
      form(place, `${FIELDS}<button type="button" onclick="if (form.reportValidity()) form.submit()">Send</button>`) +
      script(place),
  },
  hook: { weight: 2, page: (place) => app(place, "hook") },
};

const STEPS = `{ type = "step" },
  { name = "company", required = true, value = "hidden", show_if = { email = "boss@example.com" } },
  { type = "step" },
  { name = "answer_by", value = "post", show_if = { email = "" } },`;

/** The server's config for one journey's form. */
export function formConfig(form: string, { review, hosted, steps }: Kind): string {
  return `[forms.${form}]
rate_limit = "off"
review = ${String(!!review)}
fields = [
  { name = "email", type = "email" },
  { name = "message", type = "textarea", required = true },
  { name = "file", type = "file" },
  ${hosted ? "" : `{ name = "topic" },`}
  ${steps ? STEPS : ""}
]
`;
}
