import type { SourcePosition } from "@plancast/diagnostics";
import { Pair, parseLines } from "dot-properties";

/** The pairs of a Java properties file, each with its line. */
export function readProperties(
  text: string,
  file: string | undefined,
): { key: string; value: string; position: SourcePosition }[] {
  const source = text
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .replaceAll("\u00a0", " ");
  let [line, counted] = [1, 0];
  return parseLines(source, true).flatMap((node) => {
    if (!(node instanceof Pair)) return [];
    for (; counted < (node.range?.[0] ?? 0); counted++) if (source[counted] === "\n") line++;
    return [{ key: node.key, value: node.value.trim(), position: { file, line } }];
  });
}
