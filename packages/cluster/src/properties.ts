import type { SourcePosition } from "@plancast/diagnostics";
import { positionsIn } from "@plancast/diagnostics/internal";
import { Pair, parseLines } from "dot-properties";
import { plainText } from "./plain-text.js";

/** The pairs of a Java properties file, each with its line. */
export function readProperties(
  text: string,
  file: string | undefined,
): { key: string; value: string; position: SourcePosition }[] {
  const source = plainText(text).replaceAll("\u00a0", " ");
  const positionAt = positionsIn({ text: source, file });
  return parseLines(source, true).flatMap((node) => {
    if (!(node instanceof Pair)) return [];
    return [{ key: node.key, value: node.value.trim(), position: positionAt(node.range?.[0] ?? 0) }];
  });
}
