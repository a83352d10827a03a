// Does the proof of work of an ALTCHA challenge (version 2, PBKDF2/SHA-256).

const TIMEOUT_MS = 20_000;
/** WebCrypto works off the main thread, so several counters can be tried at once. */
const LANES = 4;

interface Challenge {
  parameters: { cost: number; expiresAt: number; keyLength: number; keyPrefix: string; nonce: string; salt: string };
}

export interface Solved {
  /** The value of the form's `altcha` field. */
  payload: string;
  expiresAtMs: number;
}

export async function solve(challengeUrl: string): Promise<Solved> {
  const response = await fetch(challengeUrl, { cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new Error(`${challengeUrl} answered ${response.status}`);
  const challenge = (await response.json()) as Challenge;
  const { keyPrefix, expiresAt } = challenge.parameters;

  for (let first = 0; ; first += LANES) {
    const keys = await Promise.all(Array.from({ length: LANES }, (_, lane) => deriveKey(challenge, first + lane)));
    const lane = keys.findIndex((key) => key.startsWith(keyPrefix));
    if (lane >= 0) {
      const solution = { counter: first + lane, derivedKey: keys[lane] };
      return { payload: btoa(JSON.stringify({ challenge, solution })), expiresAtMs: expiresAt * 1000 };
    }
  }
}

async function deriveKey({ parameters }: Challenge, counter: number): Promise<string> {
  const password = fromHex(parameters.nonce + counter.toString(16).padStart(8, "0"));
  const key = await crypto.subtle.deriveBits(
    { name: "PBKDF2", hash: "SHA-256", salt: fromHex(parameters.salt), iterations: parameters.cost },
    await crypto.subtle.importKey("raw", password, "PBKDF2", false, ["deriveBits"]),
    parameters.keyLength * 8,
  );
  return Array.from(new Uint8Array(key), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function fromHex(hex: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}
