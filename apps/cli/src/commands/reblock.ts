import { commandLineOf } from "@plancast/report";
import { splitCounts } from "@plancast/resources";
import { type ReblockRequest, reblock } from "@plancast/sdk";
import { type Command, Option } from "commander";
import { blockSize, count, fraction, positive, repeated } from "../option-values.js";
import { blocksWriter, metadataWriter } from "../outputs/matrix.js";
import { Outputs } from "../outputs/outputs.js";
import { printReport } from "../print.js";
import { withProgress } from "../progress.js";
import { metadataPathOf, readMatrix } from "../read-matrix.js";
import { renderReblock } from "../render/reblock.js";
import { openSpill } from "../spill-file.js";
import { openPool } from "../threads/pool.js";
import { addReportOptions, type CommonOptions } from "./common-options.js";
import { addOutputOptions, claimHtml, type OutputOptions } from "./output-options.js";

interface Options extends OutputOptions, Omit<ReblockRequest, "matrix" | "mtd">, Omit<CommonOptions, "plugin"> {
  readonly mtd?: string;
  readonly out?: string;
  readonly writeMtd?: boolean;
}

const EXAMPLES = `
Examples:
  plancast reblock ratings.mtx --mappers 8 --sweep
  plancast reblock features.csv.gz --out features.bin
  plancast reblock X.mtd --engine mapreduce --block-size 2000x500 --order random
  plancast reblock --rows 1e7 --cols 1e5 --nnz 2e9

Exit codes: 0 answered; 2 bad input.`;

/** A smaller matrix is read before a helper has started. */
const LARGE_BYTES = 2 ** 23;
const VERBS = { survey: "Finding the size", read: "Reading", merge: "Merging", sweep: "Sweeping" };

const sizes = (text: string, earlier: readonly number[] = []) => [...earlier, ...splitCounts(text).map(positive)];
const separator = (text: string) => ({ tab: "\t", "\\t": "\t", space: " " })[text.toLowerCase()] ?? text;
const choice = (flags: string, description: string, choices: readonly string[]) =>
  new Option(flags, description).choices(choices);

export function addCommand(program: Command): void {
  const command = program
    .command("reblock")
    .summary("what turning a matrix into blocks takes, and the blocks themselves")
    .description(
      "Count what turning a matrix into blocks takes, or predict it from the matrix's size, and write the blocks.",
    )
    .argument(
      "[file]",
      "Matrix Market, ijv, CSV, LIBSVM or binary blocks, gzipped or not; - for standard input; or an .mtd alone",
    )
    .optionsGroup("The job:")
    .option("--block-size <N|RxC>", "the size of the blocks (default: 1000)", blockSize)
    .addOption(choice("--engine <name>", "whose reblock it is (default: spark)", ["spark", "mapreduce"]))
    .option("--mappers <count>", "map tasks (default: one for each 128 MiB)", positive)
    .option("--buffer <cells>", "a mapper's buffer (default: 4e6 on Spark, 5e6 on MapReduce)", positive)
    .option("--reblocks <count>", "reblocks of this input that split MapReduce's buffer", positive)
    .option("--no-empty-blocks", "leave out the blocks that hold no non-zero")
    .addOption(
      choice("--duplicates <policy>", "for a cell given twice (default: error)", ["error", "sum", "first", "last"]),
    )
    .option("--sweep", "try several block and buffer sizes, and recommend one")
    .option("--sweep-block-sizes <list>", "the block sizes to try, between commas", sizes)
    .option("--sweep-buffers <list>", "the buffers to try", sizes)
    .optionsGroup("The input:")
    .addOption(
      choice("--format <name>", "its format, if not recognized", ["mm", "ijv", "text", "csv", "libsvm", "binary"]),
    )
    .option("--mtd <file>", "its metadata (default: FILE.mtd, if there is one)")
    .option("--rows <count>", "its rows", count)
    .option("--cols <count>", "its columns; in LIBSVM, with the label", count)
    .option("--input-block-size <N>", "the size of its blocks, if it is binary", positive)
    .option("--header", "its first line names the columns")
    .option("--no-header", "its first line is data")
    .option("--separator <text>", "what stands between fields, or tab or space", separator)
    .addOption(choice("--decimal-mark <mark>", "the decimal mark", [".", ","]))
    .option("--na <text>", "a CSV field that stands for NaN", repeated)
    .option("--zero-based", "its indexes count from 0")
    .optionsGroup("Without a data file:")
    .option("--nnz <count>", "the non-zeros", count)
    .option("--sparsity <share>", "or their share of the cells", fraction)
    .addOption(choice("--order <order>", "how the cells are listed (default: rows)", ["rows", "cols", "random"]))
    .optionsGroup("Output:")
    .option("--out <path>", "write SystemDS's binary-block file, and its .mtd")
    .option("--write-mtd", "write the .mtd that the file lacks");
  addOutputOptions(command);
  addReportOptions(command).addHelpText("after", EXAMPLES).action(run);
}

async function run(path: string | undefined, options: Options): Promise<void> {
  const { mtd, out, html, force, writeMtd, json, verbose = false, ...settings } = options;
  const input = await readMatrix(path, mtd);
  const outputs = new Outputs(force);
  const pageOf = claimHtml(outputs, html, path);
  const writers = {
    writeOutput: out === undefined ? undefined : blocksWriter(outputs, out),
    writeMtd: writeMtd ? metadataWriter(outputs, input.matrix && path) : undefined,
  };
  const bytes = input.matrix?.reduce((sum, { bytes = 0 }) => sum + bytes, 0) ?? 0;
  const pool = bytes > LARGE_BYTES ? openPool({ question: "reblock" }) : undefined;
  const report = await withProgress((show) =>
    reblock(
      { ...settings, ...input },
      { ...writers, openSpill, pool, onProgress: (phase, share) => show(VERBS[phase], share) },
    ),
  );
  const written = [...(out ? [out, metadataPathOf(out)] : []), ...(writeMtd && path ? [metadataPathOf(path)] : [])];
  const asked = commandLineOf("reblock", { ...settings, ...input });
  await outputs.write(await pageOf({ view: "reblock", report, asked }));
  printReport({ report, written, asked }, json, ({ report, written }) => renderReblock(report, written, verbose));
}
