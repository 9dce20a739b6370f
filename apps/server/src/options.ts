import { availableParallelism } from "node:os";

/** The flags of `plancast serve`, with their units. */
export interface ServerOptions {
  /** Any address but a loopback one needs `token`. */
  readonly host?: string;
  /** 0 takes a free one. */
  readonly port?: number;
  /** The bearer token that questions and metrics then need. */
  readonly token?: string;
  /** The `file:` URLs of plugins' modules. */
  readonly pluginUrls?: readonly string[];
  /** The scripts that come with SystemDS, by their paths. */
  readonly library?: ReadonlyMap<string, string>;
  readonly workers?: number;
  /** How many requests may wait for a worker, or be on their way in. */
  readonly maxWaiting?: number;
  /** Holds for a request's upload, for its wait, and for its work, each. */
  readonly timeLimitSeconds?: number;
  /** What the work of one request may hold. */
  readonly memoryLimitMiB?: number;
  readonly bodyLimitMiB?: number;
  /** Takes each line of the log, which is JSON. */
  readonly log?: { write(line: string): void };
}

export type Settings = Required<Omit<ServerOptions, "token" | "library">> & Pick<ServerOptions, "token" | "library">;

export const BYTES_PER_MIB = 2 ** 20;
const MOST_DEFAULT_WORKERS = 8;

export function withDefaults(options: ServerOptions): Settings {
  return {
    host: options.host ?? "127.0.0.1",
    port: options.port ?? 7526,
    token: options.token,
    library: options.library,
    pluginUrls: options.pluginUrls ?? [],
    // With one, a slow request would hold up all others.
    workers: options.workers ?? Math.max(2, Math.min(MOST_DEFAULT_WORKERS, availableParallelism())),
    maxWaiting: options.maxWaiting ?? 64,
    timeLimitSeconds: options.timeLimitSeconds ?? 60,
    memoryLimitMiB: options.memoryLimitMiB ?? 512,
    bodyLimitMiB: options.bodyLimitMiB ?? 32,
    log: options.log ?? process.stderr,
  };
}
