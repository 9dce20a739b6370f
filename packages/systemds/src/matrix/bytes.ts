import { CompressionError, createGzipDecoder } from "@plancast/compression";
import { InputError } from "@plancast/diagnostics";

/** The bytes of a file in pieces, such as a Node stream or an array of buffers. */
export type ByteChunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** A matrix file, or one part of one. */
export interface MatrixFile {
  /** The name to show in diagnostics. Its extension is a hint of the format. */
  readonly file?: string;
  /** The file's size, for progress reports and for the default number of mappers. */
  readonly bytes?: number;
  /** Returns the contents. Every call must start again from the first byte. A chunk may overwrite the one before. */
  read(): ByteChunks;
}

/** Gzip is decoded in slices of this size, because a slice is inflated at once and may grow a thousandfold. */
const GZIP_SLICE_BYTES = 2 ** 14;
const HEAD_BYTES = 8;
const GZIP = "\x1f\x8b";
const UNSUPPORTED_SIGNATURES: Readonly<Record<string, readonly [kind: string, fix: string]>> = {
  "PK\x03\x04": ["a zip archive or a spreadsheet", "unpack it, or save the sheet as CSV"],
  "\xd0\xcf\x11\xe0": ["a spreadsheet", "save the sheet as CSV"],
  BZh9: ["packed with bzip2", "unpack it, or pack it with gzip"],
  "\xfd7zXZ": ["packed with xz", "unpack it, or pack it with gzip"],
  "\x28\xb5\x2f\xfd": ["packed with zstd", "unpack it, or pack it with gzip"],
  PAR1: ["a Parquet file", "export it as CSV"],
  "\x89HDF": ["an HDF5 file", "export it as CSV or Matrix Market"],
  "\x93NUMPY": ["a NumPy array", "export it as CSV or Matrix Market"],
};

const CHUNK_BYTES = 2 ** 20;

/**
 * Wraps bytes that are already in memory as a `MatrixFile`.
 *
 * @example
 * const matrix = await openMatrix([matrixFileOf(new TextEncoder().encode("1,0\n0,1\n"), "identity.csv")]);
 */
export function matrixFileOf(bytes: Uint8Array, file?: string): MatrixFile {
  function* read() {
    for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES);
  }
  return { file, bytes: bytes.length, read };
}

export function startsWith(bytes: Uint8Array, signature: string): boolean {
  return String.fromCharCode(...bytes.subarray(0, signature.length)) === signature;
}

/** Regroups the bytes so that the first chunk is long enough to hold any file signature. */
async function* regroupHead(chunks: ByteChunks): AsyncGenerator<Uint8Array, void> {
  let head: number[] | undefined = [];
  for await (const chunk of chunks) {
    if (!head) {
      yield chunk;
      continue;
    }
    const taken = HEAD_BYTES - head.length;
    head.push(...chunk.subarray(0, taken));
    if (head.length < HEAD_BYTES) continue;
    yield Uint8Array.from(head);
    head = undefined;
    yield chunk.subarray(taken);
  }
  if (head?.length) yield Uint8Array.from(head);
}

/** Finds out whether a file is gzipped, and reads its first bytes after decompression. */
export async function readHead(source: MatrixFile): Promise<{ isGzipped: boolean; head: Uint8Array }> {
  const first = async (chunks: ByteChunks) => {
    for await (const chunk of chunks) return chunk;
    return new Uint8Array();
  };
  return {
    isGzipped: startsWith(await first(regroupHead(source.read())), GZIP),
    head: await first(readDecompressed(source)),
  };
}

/** Streams a file, decompressed if it is gzipped. `onBytes` is called with the stored size of each chunk. */
export async function* readDecompressed(
  source: MatrixFile,
  onBytes?: (bytes: number) => void,
): AsyncGenerator<Uint8Array> {
  const stored = regroupHead(source.read());
  const { value: head } = await stored.next();
  if (!head) return;
  async function* all(first: Uint8Array) {
    yield first;
    for await (const chunk of stored) {
      onBytes?.(chunk.length);
      yield chunk;
    }
  }
  try {
    for (const [signature, [kind, fix]] of Object.entries(UNSUPPORTED_SIGNATURES)) {
      if (!startsWith(head, signature)) continue;
      throw new InputError({ code: "unknown-format", message: `this is ${kind}`, fix, file: source.file });
    }
    yield* startsWith(head, GZIP) ? regroupHead(gunzip(all(head), source.file)) : all(head);
  } finally {
    await stored.return();
  }
}

async function* gunzip(chunks: ByteChunks, file: string | undefined): AsyncGenerator<Uint8Array> {
  const message = "the gzip stream is cut short or damaged";
  const damaged = () => new InputError({ code: "damaged-file", message, fix: "copy or pack the file again", file });
  const output: Uint8Array[] = [];
  const decoder = createGzipDecoder((bytes) => output.push(bytes));
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += GZIP_SLICE_BYTES) {
      try {
        decoder.push(chunk.subarray(start, start + GZIP_SLICE_BYTES));
      } catch (error) {
        throw error instanceof CompressionError ? damaged() : error;
      }
      yield* output.splice(0);
    }
  }
  if (!decoder.isWhole) throw damaged();
}
