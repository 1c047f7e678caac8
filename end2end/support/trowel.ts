import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const BINARY = process.env.TROWEL_BINARY ?? "../target/debug/trowel";

/** The built binary, with a folder of its own. */
export class Trowel {
  readonly folder = mkdtempSync(join(tmpdir(), "trowel-test-"));
  origin = "";
  setupLink = "";
  /** All that the server has printed. */
  log = "";
  private server?: ChildProcess;

  private get env() {
    return { ...process.env, TROWEL_DATA: join(this.folder, "data"), TROWEL_ALLOW_NET: "127.0.0.1" };
  }

  /** Serves on a free port, and after a restart on the same one. */
  async start() {
    const listen = this.origin ? new URL(this.origin).host : "127.0.0.1:0";
    const server = spawn(BINARY, ["serve", "--listen", listen], { env: this.env });
    this.server = server;
    let printed = "";
    await new Promise<void>((resolve, reject) => {
      server.on("exit", () => reject(new Error(`trowel stopped: ${printed}`)));
      server.stderr.on("data", (text: Buffer) => {
        printed += text.toString();
        this.log += text.toString();
        this.origin = /Trowel is at (\S+)\/\n/.exec(printed)?.[1] ?? "";
        this.setupLink ||= /(\S+setup\?token=\w+)\n/.exec(printed)?.[1] ?? "";
        if (this.origin && this.setupLink) resolve();
      });
    });
  }

  async kill() {
    if (this.server?.kill("SIGKILL")) await once(this.server, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }

  /** Runs a command and gives its output. */
  run(args: string[], input = "", statuses = [0]) {
    const done = spawnSync(BINARY, args, { env: this.env, input, encoding: "utf8", maxBuffer: 1 << 28 });
    if (!statuses.includes(done.status ?? -1)) throw new Error(`trowel ${args[0]} gave ${done.status}: ${done.stderr}`);
    return done.stdout;
  }

  write(name: string, content: string | object) {
    const path = join(this.folder, name);
    writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
    return path;
  }

  import(name: string, actions: object[]) {
    this.run(["import", "-", "--name", name], JSON.stringify(actions));
  }

  /** The saved draft's tree as text: `list(a b) c`. */
  outline(ident: string) {
    type Action = { data_key?: string; child?: Action[] };
    const write = (actions: Action[]): string =>
      actions.map(({ data_key, child }) => `${data_key ?? "-"}${child ? `(${write(child)})` : ""}`).join(" ");
    return write((JSON.parse(this.run(["export", ident])) as { actions: Action[] }).actions);
  }
}
