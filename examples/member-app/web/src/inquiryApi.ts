// Everything that the screen asks of onceform: sending an inquiry once, and listing the user's own.

import { useOnceForm, type OnceForm, type Receipt } from "onceform/react";

const INQUIRIES_URL = "/api/inquiries";

export interface Inquiry {
  subject: string;
  message: string;
}

export interface InquiryPage {
  submissions: (Receipt & { fields: Partial<Inquiry>; status: string })[];
  /** The cursor of the next older page. */
  next: string | null;
}

/** The hook makes, keeps and replaces the key. `restore` gets the text that a reload interrupted. */
export function useInquirySender(user: string, restore: (inquiry: Inquiry) => void): OnceForm {
  return useOnceForm({
    url: INQUIRIES_URL,
    user,
    onRestore: (fields) => restore(fields as unknown as Inquiry),
  });
}

export async function myInquiries(before?: string): Promise<InquiryPage> {
  const response = await fetch(`${INQUIRIES_URL}/mine${before ? `?before=${encodeURIComponent(before)}` : ""}`);
  if (!response.ok) throw new Error(`The list of inquiries answered ${response.status}.`);
  return (await response.json()) as InquiryPage;
}
