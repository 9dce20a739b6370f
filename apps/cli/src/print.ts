import { fstatSync, writeFileSync } from "node:fs";
import { escapeControls, mapTexts, redactText } from "@plancast/diagnostics";
import { asFlags, HEADINGS, inputsText, showOptions } from "@plancast/report";
import { type Diagnostic, formatDiagnostic } from "@plancast/sdk";
import { unwritable } from "./outputs/unwritable.js";
import { section, wrappedLines } from "./render/layout.js";

/** Node's stream for a file drops the rest of a short write, so a file is written directly. */
export function writeStandardOutput(text: string): void {
  try {
    if (fstatSync(1).isFile()) writeFileSync(1, text);
    else process.stdout.write(text);
  } catch (error) {
    throw standardOutputError(error);
  }
}

export function standardOutputError(error: unknown): unknown {
  return unwritable("standard output", error, "make room, or send it elsewhere; what was written is not whole");
}

function printJson(report: unknown): void {
  // JSON leaves some control characters as they are.
  const json = JSON.stringify(report, undefined, 2).replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
    escapeControls,
  );
  writeStandardOutput(`${json}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`${redactText(text).split("\n").map(escapeControls).join("\n")}\n`);
}

/**
 * Prints a report as JSON, or as text. `shown` holds the report and all else that the text is made from, such as what was `asked`. It is escaped
 * before it is laid out, so that a user's text can neither start a line nor steer the terminal.
 */
export function printReport<Shown extends { readonly report: unknown; readonly asked?: readonly string[] }>(
  shown: Shown,
  json: boolean | undefined,
  render: (escaped: Shown) => string,
): void {
  const inFlags = { ...shown, report: showOptions(shown.report, asFlags) };
  if (json) printJson(inFlags.report);
  else {
    const escaped = mapTexts(inFlags, escapeControls);
    const asked = [escaped.asked, inputsText(escaped.report)?.split(/(?<=,) /)].flatMap((words) =>
      wrappedLines(words ?? []),
    );
    writeStandardOutput(`${[render(escaped), ...section(HEADINGS.asked, asked)].join("\n")}\n`);
  }
}

export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  for (const diagnostic of showOptions(diagnostics, asFlags)) printError(formatDiagnostic(diagnostic));
}

/** Like `printReport`, but also prints a text report's diagnostics on standard error. */
export function printAnswer<
  Shown extends { readonly report: { diagnostics: readonly Diagnostic[] }; readonly asked?: readonly string[] },
>(shown: Shown, json: boolean, render: (escaped: Shown) => string): void {
  printReport(shown, json, render);
  if (!json) printDiagnostics(shown.report.diagnostics);
}
