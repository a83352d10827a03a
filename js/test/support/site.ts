// A web site on a free port: it serves the test's own pages, and passes the rest to a server over a
// connection that can be made to fail.

import { once } from "node:events";
import { createServer, request, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { buffer } from "node:stream/consumers";

const MEDIA_TYPES: Partial<Record<string, string>> = { ".js": "text/javascript", ".css": "text/css" };

/** What becomes of posts. An answer is lost or held only after the server has given it. */
export type Weather = "fine" | "requests lost" | "answers lost" | "answers held";

export class Site {
  url = "";
  weather: Weather = "fine";
  /** The server appears under this path, as behind a proxy that strips it. */
  prefix = "";
  readonly pages = new Map<string, string | Buffer>();
  /** Every post that reached the site, and how many of them the server answered. */
  readonly posts: { key?: string; body: string }[] = [];
  answered = 0;

  readonly #held: (() => void)[] = [];
  readonly #http = createServer((incoming, outgoing) => {
    this.#serve(incoming, outgoing).catch(() => outgoing.destroy());
  });

  constructor(private readonly upstream?: string) {}

  async start(): Promise<this> {
    await once(this.#http.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.#http.address() as AddressInfo).port}`;
    return this;
  }

  stop(): void {
    this.#http.close().closeAllConnections();
  }

  /** Makes the weather fine, and lets held answers through. */
  clear(): void {
    this.weather = "fine";
    for (const release of this.#held.splice(0)) release();
  }

  keys(): Set<string | undefined> {
    return new Set(this.posts.map(({ key }) => key));
  }

  async #serve(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const { method, headers, url = "/" } = incoming;
    const { pathname } = new URL(url, this.url);
    const page = this.pages.get(pathname);
    if (page !== undefined) {
      const charset = typeof page === "string" ? "; charset=utf-8" : "";
      outgoing.writeHead(200, { "Content-Type": (MEDIA_TYPES[extname(pathname)] ?? "text/html") + charset }).end(page);
      return;
    }
    if (!this.upstream || !url.startsWith(this.prefix)) {
      outgoing.writeHead(404).end();
      return;
    }

    const body = await buffer(incoming);
    const submits = method === "POST" && /\/(f|api)\/[\w-]+(\?step=send)?$/.test(url);
    const weather = submits ? this.weather : "fine";
    if (submits) {
      const text = body.toString();
      const key = /(?:name="_key"\s+|\b_key=)([\w-]+)/.exec(text)?.[1] ?? headers["idempotency-key"]?.toString();
      this.posts.push({ key, body: text });
    }
    if (weather === "requests lost") throw new Error(weather);

    const forwarded = request(this.upstream + url.slice(this.prefix.length), { method, headers, agent: false });
    // A server that refuses a large body may hang up while it is still being written.
    forwarded.on("error", () => undefined);
    const [answer] = (await once(forwarded.end(body), "response")) as [IncomingMessage];
    const content = await buffer(answer);
    if (submits) this.answered++;
    if (weather === "answers lost") throw new Error(weather);
    if (weather === "answers held" && this.weather === weather) {
      await new Promise<void>((release) => this.#held.push(release));
    }
    outgoing.writeHead(answer.statusCode ?? 502, { ...answer.headers, connection: "close" }).end(content);
  }
}
