// The sign-in form, or the signed-in user's screen.

import { useEffect, useState, type SubmitEvent } from "react";
import { InquiryForm } from "./InquiryForm";
import { currentUser, signIn, signOut } from "./sessionApi";

export function App() {
  // Undefined until the server has said who is signed in.
  const [user, setUser] = useState<string | null>();
  useEffect(() => {
    currentUser().then(setUser, () => setUser(null));
  }, []);

  return (
    <>
      <header>
        <h1>Member inquiries</h1>
        {user && (
          <p>
            {user}{" "}
            <button className="link" onClick={() => void signOut().then(() => setUser(null))}>
              Sign out
            </button>
          </p>
        )}
      </header>
      {user === null && <SignIn onSignedIn={setUser} />}
      {user && <InquiryForm key={user} user={user} />}
    </>
  );
}

function SignIn({ onSignedIn }: { onSignedIn: (user: string) => void }) {
  const [problem, setProblem] = useState("");

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    signIn(new FormData(event.currentTarget)).then(
      (user) => (user ? onSignedIn(user) : setProblem("The name or the password is wrong.")),
      () => setProblem("The server did not answer."),
    );
  }

  return (
    <form onSubmit={submit}>
      <p>The accounts are demo-1 and demo-2, with the password “demo”.</p>
      <label htmlFor="name">Name</label>
      <input id="name" name="name" autoComplete="username" required />
      <label htmlFor="password">Password</label>
      <input id="password" name="password" type="password" autoComplete="current-password" required />
      <p role="alert" className="error">
        {problem}
      </p>
      <p>
        <button>Sign in</button>
      </p>
    </form>
  );
}
