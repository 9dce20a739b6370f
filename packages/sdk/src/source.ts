import * as z from "zod";

/** Room for a long console, or a trace of a million applications. */
export const MAX_SOURCE_LENGTH = 200_000_000;

export const sourceSchema = z.strictObject({
  text: z.string().max(MAX_SOURCE_LENGTH),
  file: z.string().optional().describe("The name to show in diagnostics"),
});
