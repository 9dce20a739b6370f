import { STATUS_CODES } from "node:http";
import type { Diagnostic } from "@plancast/sdk";

export const PROBLEM_TYPE = "application/problem+json";

/** Ends a request with problem details. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    readonly diagnostics: readonly Diagnostic[],
  ) {
    super(diagnostics[0]?.message);
  }

  static of(status: number, code: string, message: string, fix: string): Problem {
    return new Problem(status, [{ code, severity: "error", message, fix }]);
  }

  /** RFC 9457. Programs tell problems apart by their diagnostics' codes, so the type adds nothing to the status. */
  toJSON() {
    const { status, message: detail, diagnostics } = this;
    return { type: "about:blank", title: STATUS_CODES[status], status, detail, diagnostics };
  }
}

export const tooLarge = (limitMiB: number) =>
  Problem.of(
    413,
    "body-too-large",
    `the request is larger than the limit of ${limitMiB} MiB`,
    "compress the log or the matrix, use the command line, or start the server with a higher --body-limit",
  );

export const notJson = () =>
  Problem.of(415, "not-json", "the request is not marked as JSON", "send it with Content-Type: application/json");

export const shuttingDown = () => Problem.of(503, "shutting-down", "the server is shutting down", "try again later");

export const defect = () =>
  Problem.of(
    500,
    "internal-error",
    "the request met a defect in Plancast or in a plugin",
    "the server's log has the cause, under this reply's X-Request-Id",
  );
