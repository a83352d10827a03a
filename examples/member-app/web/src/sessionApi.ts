// The app's own sign-in, which onceform knows nothing about.

export async function currentUser(): Promise<string | null> {
  const response = await fetch("/me");
  return response.ok ? ((await response.json()) as { id: string }).id : null;
}

/** Resolves to the user's id, or to null for a wrong name or password. */
export async function signIn(credentials: FormData): Promise<string | null> {
  const response = await fetch("/sign-in", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(Object.fromEntries(credentials)),
  });
  return response.ok ? currentUser() : null;
}

export async function signOut(): Promise<void> {
  await fetch("/sign-out", { method: "POST" });
}
