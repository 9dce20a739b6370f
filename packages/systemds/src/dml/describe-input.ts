import type { Output, ValueKind } from "@plancast/ir";
import { FILE_FORMAT_WORDS, readAnyMetadata } from "../matrix/metadata.js";
import { isBanner, readMarketHeader } from "../matrix/text/market-header.js";
import { formatByExtension } from "../matrix/text/recognize.js";
import { baseName, findFile } from "./files.js";
import type { NativeCall } from "./native-call.js";

/** Enough for the long comments that matrix collections put above the size line. */
const HEADER_BYTES = 2 ** 18;

type Size = Pick<Output, "rows" | "cols" | "nnz">;

export interface InputDescription extends Size {
  readonly kind: ValueKind;
  readonly format: string;
  readonly valueType: string;
  /** The side of the blocks of a binary matrix, if it is stated. */
  readonly blockSize?: number;
}

/** Describes the input of a `read` from its arguments, its `.mtd`, a Matrix Market header and the `size` option. */
export function describeInput(call: NativeCall, path: string | undefined, name: string): InputDescription {
  const { scope, at } = call;
  const { compilation } = scope;
  const find = (address: string, headBytes?: number) => {
    const found =
      scope.body.enclosing.dead > 0
        ? undefined
        : findFile(compilation.readReference, address, compilation.modules.main.script.file, headBytes);
    if (found?.isStandIn)
      scope.note(at, { code: "stand-in", severity: "info", message: `${found.file} stands in for ${address}` });
    return found;
  };
  const metadataFile = path === undefined ? undefined : find(`${path}.mtd`);
  const metadata = metadataFile && readAnyMetadata(metadataFile.text, metadataFile.file);
  const option = <Word extends string>(parameter: string, words: readonly [Word, ...Word[]]) =>
    call.find(parameter)?.constant === undefined ? undefined : call.choice(parameter, words);
  const kind = option("data_type", ["matrix", "frame", "scalar", "list"]) ?? metadata?.kind ?? "matrix";
  const statedFormat = option("format", FILE_FORMAT_WORDS) ?? metadata?.format;
  const isMarket = kind === "matrix" && (statedFormat ?? "mm") === "mm" && metadata?.rows === undefined;
  const head = path !== undefined && isMarket ? find(path, HEADER_BYTES) : undefined;
  const header = head && readSizeInHeader(head.text, head.file);

  const reconcile = (key: keyof Size) => {
    const constant = call.find(key)?.constant;
    const inFile = metadata?.[key] ?? header?.[key];
    const stated =
      typeof constant === "number" && constant >= 0 && constant < 2 ** 63 ? Math.floor(constant) : undefined;
    if (stated === undefined || inFile === undefined || stated === inFile || (key === "nnz" && header))
      return stated ?? inFile;
    const message = `the script gives ${key} as ${stated}, and ${(metadataFile ?? head)?.file} as ${inFile}`;
    throw scope.errorAt(at, "dimension-mismatch", message, "correct one of the two, or leave the argument out");
  };
  const known = {
    rows: reconcile("rows"),
    cols: reconcile("cols"),
    nnz: kind === "frame" ? undefined : reconcile("nnz"),
  };
  const given = [name, path, path && baseName(path)].map((key) => compilation.sizes.get(key ?? "")).find(Boolean);
  const size = given ? resize(known, given) : known;
  if ((kind === "matrix" || kind === "frame") && (size.rows === undefined || size.cols === undefined)) {
    const cause =
      path === undefined
        ? "its path is computed as the job runs"
        : metadataFile
          ? `${metadataFile.file} does not give it`
          : `there is no ${baseName(path)}.mtd`;
    const fix = `give \`size: {${name}: ROWSxCOLS}\`, or rows= and cols= in the call${path === undefined ? "" : `, or put its .mtd file ${compilation.readReference?.place ?? "beside the script"}`}`;
    scope.note(at, {
      code: "unknown-size",
      severity: "warning",
      message: `the size of ${name} is not known: ${cause}`,
      fix,
    });
  }
  const byEnding = formatByExtension(path) ?? (/\.bin$/i.test(path ?? "") ? "binary" : "text");
  // SystemDS reads LIBSVM's labels into a column of their own.
  const cols = statedFormat === "libsvm" && !given && size.cols !== undefined ? size.cols + 1 : size.cols;
  const format = statedFormat ?? (header ? "mm" : byEnding);
  const blockSize = Number(metadata?.blockSize ?? call.find("rows_in_block")?.constant);
  const isBlocked = kind === "matrix" && format === "binary" && Number.isSafeInteger(blockSize) && blockSize > 0;
  return {
    kind,
    format,
    ...(isBlocked && { blockSize }),
    valueType: String(call.find("value_type")?.constant ?? metadata?.valueType ?? "double").toLowerCase(),
    ...Object.fromEntries(Object.entries({ ...size, cols }).filter(([, count]) => count !== undefined)),
  };
}

/** Changes the size, and keeps the share of non-zeros. */
function resize({ rows, cols, nnz }: Size, given: { rows: number; cols: number }): Size {
  const growth = rows && cols ? (given.rows * given.cols) / (rows * cols) : 1;
  return { ...given, nnz: nnz === undefined ? undefined : Math.min(given.rows * given.cols, Math.round(nnz * growth)) };
}

function readSizeInHeader(text: string, file: string | undefined): Size | undefined {
  const lines = text.split(/\r\n?|\n/).map((line, index) => ({ text: line, line: index + 1 }));
  const [banner, ...rest] = lines.filter((line) => line.text.trim() !== "");
  if (!banner || !isBanner(banner.text)) return undefined;
  const { rows, cols, entries, symmetry } = readMarketHeader(
    banner,
    rest.find((line) => !/^\s*%/.test(line.text)),
    file,
  );
  // Half of a symmetric matrix is listed. Its diagonal is taken to be full.
  const mirrored = { general: 0, symmetric: Math.max(0, entries - rows), "skew-symmetric": entries }[symmetry];
  return { rows, cols, nnz: Math.min(rows * cols, entries + mirrored) };
}
