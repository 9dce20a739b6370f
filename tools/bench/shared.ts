import { cpus } from "node:os";

// Node would parse these certificates at every start, though the command opens no connection.
delete process.env.NODE_EXTRA_CA_CERTS;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? Number.NaN) + (sorted[sorted.length >> 1] ?? Number.NaN)) / 2;
}

export function millisecondsOf(action: () => unknown): number {
  const start = performance.now();
  action();
  return performance.now() - start;
}

export function describeMachine(): string {
  return `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`;
}

/** Prints whether a target is met, and makes the benchmark fail if it is not. */
export function verdict(target: string, isMet: boolean): void {
  console.log(`${isMet ? "met" : "MISSED"}: ${target}`);
  if (!isMet) process.exitCode = 1;
}
