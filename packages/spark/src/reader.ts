import { TextEncoder } from "@exodus/bytes/encoding-lite.js";
import { CompressionError, listZipEntries, type RandomAccessFile } from "@plancast/compression";
import { type Diagnostic, InputError, isInputError } from "@plancast/diagnostics";
import { type ByteSink, codecOf, DECODERS, joined, SIGNATURE_BYTES } from "./decoders.js";
import type { EventLog } from "./event-log.js";
import { Events } from "./events.js";
import { HeldZip } from "./held-zip.js";
import { Lines } from "./lines.js";

/** Text is decoded a piece at a time, so that a large chunk never becomes one large string. */
const PIECE_BYTES = 2 ** 16;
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

/** Whether a file that starts with these bytes is a zip. */
export function isZip(head: Uint8Array): boolean {
  return codecOf(head) === "zip";
}

/** Whether a file in a log's folder or zip holds events. */
export function holdsEvents(path: string): boolean {
  return !/(?:^|\/)(?:\.[^/]*|appstatus_[^/]*|)$|__MACOSX/.test(path);
}

/** Whether the files of a folder are the parts of one log: Spark's rolled files, or those of Databricks. */
export function isOneApplication(names: readonly string[]): boolean {
  return names.every((name) => /^(?:events_\d+_|eventlog(?:-\d{4}-\d\d-\d\d--\d\d-\d\d)?(?:\.gz)?$)/.test(name));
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
  readonly #heldBytes = { total: 0 };
  #isCompacted = false;

  constructor({ file }: { readonly file?: string } = {}) {
    this.#name = file;
  }

  /** Starts a file of the log. Push all its bytes into the result. */
  file(name = this.#name): ByteSink {
    return this.#open(name, 0);
  }

  /** Reads a zip where it lies. A zip that is pushed into `file` is held in memory, since its directory comes last. */
  zip(zip: RandomAccessFile, name = this.#name): void {
    this.#unzip(zip, name, 0);
  }

  finish(): EventLog {
    // Ending one decoder may start another: for the files of a zip, or for a layer that had too few bytes to be
    // recognized.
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
    return this.#events.finish(this.#name, this.#diagnostics, this.#isCompacted);
  }

  #open(file: string | undefined, layer: number, isNamed = true): ByteSink {
    const index = isNamed ? /(?:^|\/)events_(\d+)_[^/]*$/.exec(file ?? "")?.[1] : undefined;
    if (index !== undefined) this.#rolledIndexes.push(Number(index));
    if (isNamed && file?.endsWith(".compact")) {
      this.#isCompacted = true;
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
      const opened = sink ?? this.#sinkFor(bytes, file, layer);
      sink = opened;
      decoding(file, () => {
        for (let start = 0; start < bytes.length; start += PIECE_BYTES)
          opened.push(bytes.subarray(start, start + PIECE_BYTES));
      });
    };
    this.#endings.push(() => sink ?? feed(head));
    return {
      push(bytes) {
        if (sink) return feed(bytes);
        const start = head.length > 0 ? joined(head, bytes) : bytes;
        if (start.length >= SIGNATURE_BYTES) feed(start);
        else head = Uint8Array.from(start);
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
    const held = new HeldZip(file, this.#heldBytes);
    this.#endings.push(() => this.#unzip(held.take(), file, layer));
    return held;
  }

  #unzip(zip: RandomAccessFile, file: string | undefined, layer: number): void {
    decoding(file, () => {
      for (const entry of listZipEntries(zip).filter(({ name }) => holdsEvents(name)))
        entry.extract(this.#open(`${file ?? ""}/${entry.name}`, layer + 1).push);
    });
  }
}

/** Runs a decoder, and blames the file for what it throws. */
function decoding(file: string | undefined, decode: () => void): void {
  try {
    decode();
  } catch (error) {
    if (isInputError(error)) throw error;
    if (error instanceof CompressionError && error.kind === "unsupported")
      throw new InputError({ code: "unsupported-codec", message: error.message, fix: "unpack the log", file });
    const message = `the compressed data is damaged: ${Object(error).message}`;
    throw new InputError({ code: "damaged-file", message, fix: "copy the log again, in binary mode", file });
  }
}

/** Reads an event log that is already plain text. Bad input throws an `InputError`. */
export function parseEventLog(text: string, { file }: { readonly file?: string } = {}): EventLog {
  const reader = new EventLogReader({ file });
  reader.file().push(new TextEncoder().encode(text));
  return reader.finish();
}
