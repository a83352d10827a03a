// What a journey leaves for the audit.

/** A page, as the visitor finds it. */
export interface View {
  /** `lobby` is where a tab begins, and `broken` is a browser's or a proxy's error page. */
  page: "form" | "review" | "thanks" | "lobby" | "broken";
  /** The message in the form, and the product that the page says it is about. */
  text: string;
  about: string;
  email: string;
  /** The files that are chosen, and those that the page asks for. */
  files: string[];
  missing: string[];
  mayAttach: boolean;
  mayLeaveOutFiles: boolean;
  /** The script's status, or what a page of the server's says in the same terms. */
  status: string;
  scripted: boolean;
  /** False while the form is in a closed dialog. */
  shown: boolean;
  /** The receipt for the form itself, and every receipt on the page. */
  receipt: string;
  receipts: string[];
  /** The attempts that are listed beside the form. */
  earlier: { text: string; status: string; buttons: string[] }[];
  /** The texts that stand beside their errors, in any form of the page. */
  refused: string[];
  buttons: string[];
  /** Whether the receipt or the first error is on the screen, where there is one. */
  inSight: boolean | null;
  /** Their top and bottom edges, to be judged again from outside a frame. */
  outcomeAt: [number, number][];
  /** The step at which this document was last touched, or nothing for one that is new. */
  mark: string;
}

/** What a press means. A resend may mean any of several `topics`, if several buttons were pressed for its text. */
export interface Meaning {
  text: string;
  topics: string[];
  files: string[];
}

export type Deed =
  | { did: "write"; text: string }
  | { did: "edit"; from: string; text: string }
  /** `as new` answers a conflict. `twin` is the same words, typed again and meant as a second message. A `listed` one is sent from beside the form. */
  | ({ did: "send"; as?: "new" | "twin"; listed?: true } & Meaning)
  | { did: "discard"; text: string }
  /** Back, Forward, or the page's address opened anew. */
  | { did: "leave" }
  /** `resumes` is false where the page that comes back is not the one that sent. */
  | { did: "reload"; resumes: boolean }
  | { did: "look" };

export type Step = Deed & {
  /** For people to read. */
  label: string;
  tab: number;
  /** The first step has none. */
  before?: View;
  after: View;
  /** The texts that scripts posted during this step. */
  posted: string[];
  endedAt: number;
};

/** Whether the script holds an attempt that may or may not have arrived. */
export function isPending({ scripted, status }: View): boolean {
  return scripted && ["sending", "unknown", "files_needed"].includes(status);
}

export function isSending(view: View): boolean {
  return [view, ...view.earlier].some(({ status }) => status === "sending");
}

export interface Stored {
  receiptId: string;
  text: string;
  topic: string;
  files: string[];
  /** On a form with steps, the values of the fields that have a condition. */
  conditional?: string[];
  at: number;
}
