// Makes keys.

/** A version 4 UUID. `crypto.randomUUID` is missing on plain-http pages; `getRandomValues` is not. */
export function newKey(): string {
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (place) => {
    const [byte = 0] = crypto.getRandomValues(new Uint8Array(1));
    return (place === "x" ? byte & 15 : (byte & 3) | 8).toString(16);
  });
}
