import * as z from "zod";

/** Room for a plan of about two million lines. */
export const MAX_SOURCE_LENGTH = 200_000_000;

export const sourceSchema = z.strictObject({
  text: z.string().max(MAX_SOURCE_LENGTH),
  file: z.string().optional().describe("The name to show in diagnostics"),
});
