import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

/** A web site on loopback, which notes who asks it for what. */
export class Site {
  readonly files = new Map<string, { type: string; body: string }>();
  readonly requests: { path: string; isTrowel: boolean }[] = [];
  origin = "";

  private readonly server = createServer((request, response) => {
    const path = request.url ?? "";
    this.requests.push({ path, isTrowel: request.headers["user-agent"]?.includes("Trowel") ?? false });
    const file = this.files.get(path);
    response.writeHead(file ? 200 : 404, { "content-type": file?.type ?? "text/plain" }).end(file?.body);
  });

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.origin = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  serve(path: string, body: string, type = "text/html; charset=utf-8") {
    this.files.set(path, { type, body });
    return this.origin + path;
  }
}
