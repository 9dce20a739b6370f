/** The longest of SystemDS's own scripts has about 52,000. */
export const MAX_SCRIPT_LENGTH = 2_000_000;
/** Of brackets, blocks and calls together, and apart from those of `source`. */
export const MAX_NESTING = 200;
/** Of one job, copies of functions included. */
export const MAX_INSTRUCTIONS = 250_000;
export const MAX_SCRIPTS = 1000;

export const TOO_DEEP = [
  "nesting-too-deep",
  `brackets, blocks and calls nest more than ${MAX_NESTING} deep here`,
  "compute the inner parts first, into variables",
] as const;
