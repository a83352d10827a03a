// A page written for Formspree, with its real packages and nothing changed but the endpoint.

import { createClient } from "@formspree/core";
import { useForm, ValidationError } from "@formspree/react";
import { createRoot } from "react-dom/client";

const endpoint = new URLSearchParams(location.search).get("endpoint") ?? "";

async function submitWithCore(fields: Record<string, string>) {
  const result = await createClient().submitForm("contact", fields, { endpoint });
  return result.kind === "success" ? result : { form: result.getFormErrors(), fields: result.getAllFieldErrors() };
}

function Contact() {
  const [state, submit] = useForm("contact", { endpoint });
  if (state.succeeded) return <h1>Thanks</h1>;
  return (
    <form onSubmit={(event) => void submit(event)}>
      <input name="email" />
      <ValidationError id="problem" field="email" errors={state.errors} />
      <button>Send</button>
    </form>
  );
}

Object.assign(window, { submitWithCore });
createRoot(document.body.appendChild(document.createElement("main"))).render(<Contact />);
