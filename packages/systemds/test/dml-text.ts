import { inferPlan } from "@plancast/ir";
import { parseDml } from "@plancast/systemds";

export const mtd = (rows, cols, more = {}) => JSON.stringify({ rows, cols, format: "binary", ...more });

/** Reads a script whose other files are these. */
export function read(text, files = {}, options = {}) {
  const readReference = (file) => (Object.hasOwn(files, file) ? { file, text: files[file] } : undefined);
  return parseDml(text, { file: "job.dml", readReference, ...options });
}

/** What the script's last `print` is given: a constant, or the size of a matrix. */
export function printed(text, files, options) {
  const { body } = inferPlan(read(text, files, options).plan, { checksSizes: true, file: "job.dml" });
  const prints = body
    .flatMap((block) => block.instructions ?? [])
    .filter(({ instruction }) => instruction.op === "print");
  const [value] = (prints.at(-2)?.params.fn === "toString" ? prints.at(-2) : prints.at(-1)).inputs;
  return value.kind === "scalar" ? value.value : `${value.rows}x${value.cols}`;
}
