/** A short DML script that leans on one or two rates. It may read what an earlier one wrote. */
export interface KitProgram {
  readonly name: string;
  readonly mode: "singlenode" | "spark";
  /** Indented as it stands in the source. */
  readonly text: string;
}
