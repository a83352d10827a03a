// A webhook receiver that answers at once and notes when each delivery came.

import { once } from "node:events";
import { createServer } from "node:http";

/** It is down, refusing connections, until `start`. */
export async function receiver() {
  const arrivals = new Map();
  let calls = 0;
  const server = createServer((request, response) => {
    calls++;
    arrivals.set(request.headers["webhook-id"], performance.now());
    request.resume().on("end", () => response.writeHead(204).end());
  });
  const start = (port) => once(server.listen(port, "127.0.0.1"), "listening");
  const stop = () => once(server.close(), "close");
  await start(0);
  const { port } = server.address();
  await stop();
  return { url: `http://127.0.0.1:${port}/`, arrivals, calls: () => calls, start: () => start(port), stop };
}
