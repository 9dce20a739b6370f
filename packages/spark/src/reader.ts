import { type Diagnostic, InputError, isInputError } from "@plancast/diagnostics";
import { strToU8, Unzip, UnzipInflate } from "fflate/browser";
import { type ByteSink, codecOf, DECODERS, joined, SIGNATURE_BYTES } from "./decoders.js";
import type { EventLog } from "./event-log.js";
import { Events } from "./events.js";
import { Lines } from "./lines.js";

/** A decoder returns all that a piece expands to at once, so pieces are kept small. */
const PIECE_BYTES = 2 ** 14;
/** A compressed log in a zip in a gzip. */
const MAX_LAYERS = 3;

/** Whether a file that starts with these bytes is an event log, plain or packed. */
export function isEventLog(head: Uint8Array | string): boolean {
  const text = typeof head === "string" ? head.slice(0, 1024) : String.fromCharCode(...head.subarray(0, 1024));
  return (
    /"Event"\s*:\s*"(?:SparkListener|org\.apache\.spark)/.test(text) ||
    (typeof head !== "string" && codecOf(head) !== undefined)
  );
}

/** Whether a file in a log's folder or zip holds events. */
export function holdsEvents(path: string): boolean {
  return !/(?:^|\/)(?:\.[^/]*|appstatus_[^/]*|)$|__MACOSX/.test(path);
}

/**
 * Reads an event log of Spark 3 or 4 piece by piece, in little memory. It may be plain, zipped, or compressed with
 * gzip, zstd, lz4 or snappy, and it may be one file or the many of a rolled log.
 */
export class EventLogReader {
  readonly #events = new Events();
  readonly #name: string | undefined;
  readonly #endings: (() => void)[] = [];
  readonly #diagnostics: Diagnostic[] = [];
  readonly #rolledIndexes: number[] = [];

  constructor({ file }: { readonly file?: string } = {}) {
    this.#name = file;
  }

  /** Starts a file of the log. Push all its bytes into the result. */
  file(name = this.#name): ByteSink {
    return this.#open(name, 0);
  }

  finish(): EventLog {
    // An ending may add another, for a layer that had too few bytes to be recognized.
    for (const end of this.#endings) end();
    const missing = this.#rolledIndexes
      .toSorted((a, b) => a - b)
      .findIndex((index, position, all) => index !== (all[0] ?? 0) + position);
    if (missing >= 0) {
      const message = "the files of the rolled log are not numbered one after another";
      throw new InputError({
        code: "log-has-gap",
        message,
        fix: "copy the whole folder of one application",
        file: this.#name,
      });
    }
    return this.#events.finish(this.#name, this.#diagnostics);
  }

  #open(file: string | undefined, layer: number, isNamed = true): ByteSink {
    const index = isNamed ? /(?:^|\/)events_(\d+)_[^/]*$/.exec(file ?? "")?.[1] : undefined;
    if (index !== undefined) this.#rolledIndexes.push(Number(index));
    if (isNamed && file?.endsWith(".compact")) {
      const message = "Spark has compacted this log, so the time of the jobs that it dropped counts as the driver's";
      this.#diagnostics.push({
        code: "log-compacted",
        severity: "warning",
        message,
        fix: "use a log that is not compacted",
        file,
      });
    }
    let head: Uint8Array = new Uint8Array();
    let sink: ByteSink | undefined;
    const feed = (bytes: Uint8Array) => {
      sink ??= this.#sinkFor(bytes, file, layer);
      try {
        for (let start = 0; start < bytes.length; start += PIECE_BYTES)
          sink.push(bytes.subarray(start, start + PIECE_BYTES));
      } catch (error) {
        if (isInputError(error)) throw error;
        const message = `the compressed data is damaged: ${Object(error).message}`;
        throw new InputError({ code: "damaged-file", message, fix: "copy the log again, in binary mode", file });
      }
    };
    this.#endings.push(() => sink ?? feed(head));
    return {
      push(bytes) {
        if (!sink) head = joined(head, bytes);
        if (sink || head.length >= SIGNATURE_BYTES) feed(sink ? bytes : head);
      },
    };
  }

  #sinkFor(head: Uint8Array, file: string | undefined, layer: number): ByteSink {
    const codec = codecOf(head);
    if (codec === undefined) {
      const lines = new Lines(this.#events, file);
      this.#endings.push(() => this.#diagnostics.push(...lines.end()));
      return lines;
    }
    if (codec === "lzf" || layer >= MAX_LAYERS) {
      const message =
        codec === "lzf"
          ? "the log is compressed with lzf, which is not read"
          : `the log is packed more than ${MAX_LAYERS} times over`;
      throw new InputError({
        code: "unsupported-codec",
        message,
        fix: "unpack it, or set spark.eventLog.compression.codec to zstd",
        file,
      });
    }
    if (codec !== "zip") return DECODERS[codec](this.#open(file, layer + 1, false));
    const zip = new Unzip((entry) => {
      const sink = holdsEvents(entry.name) ? this.#open(`${file ?? ""}/${entry.name}`, layer + 1) : undefined;
      entry.ondata = (error, bytes) => {
        if (error) throw error;
        sink?.push(bytes);
      };
      entry.start();
    });
    zip.register(UnzipInflate);
    return zip;
  }
}

/** For a plain log that is text already. */
export function parseEventLog(text: string, { file }: { readonly file?: string } = {}): EventLog {
  const reader = new EventLogReader({ file });
  reader.file().push(strToU8(text));
  return reader.finish();
}
