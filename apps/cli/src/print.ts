import { type Diagnostic, formatDiagnostic } from "@plancast/sdk";

/** Text from the user's files is shown, never obeyed: a control character could rewrite the terminal. */
function defused(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, "?");
}

export function printReport(text: string): void {
  process.stdout.write(`${defused(text)}\n`);
}

export function printJson(report: unknown): void {
  process.stdout.write(`${JSON.stringify(report, undefined, 2)}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`${defused(text)}\n`);
}

/** A report as JSON, or as text with its diagnostics on standard error. */
export function printAnswer(report: { diagnostics: readonly Diagnostic[] }, json: boolean, render: () => string): void {
  if (json) {
    printJson(report);
    return;
  }
  printReport(render());
  for (const diagnostic of report.diagnostics) printError(formatDiagnostic(diagnostic));
}
