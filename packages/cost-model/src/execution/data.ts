import type { MatrixValue, SizedInstruction } from "@plancast/ir";
import type { Work } from "../work.js";
import type { Dataset } from "./dataset.js";
import { Once, type Scope } from "./scope.js";

/** A matrix or frame at run time: where its cells are, and what has been paid to move them. */
export class Matrix {
  readonly value: MatrixValue;
  readonly origin: SizedInstruction;
  readonly scope: Scope;
  readonly broadcast: Once;
  /** The work of reading it, if it is an unchanged file. */
  source?: Work;
  dataset?: Dataset;
  /** Bringing it to the driver. Absent if it was computed there. */
  fetch?: Once;
  /** The driver's copy, cut into blocks for the cluster. */
  shipped?: Dataset;
  /** After a branch, what it is on each side. */
  sides?: readonly { readonly odds: number; readonly matrix: Matrix }[];
  /** Variables and lists that refer to it. */
  references = 0;

  constructor(value: MatrixValue, origin: SizedInstruction, scope: Scope) {
    this.value = value;
    this.origin = origin;
    this.scope = scope;
    this.broadcast = new Once(scope);
  }

  /** It follows from its instruction's scalars alone. */
  get isGenerated(): boolean {
    return ["fill", "sequence"].includes(this.origin.instruction.op);
  }

  get isOnDriver(): boolean {
    return this.sides ? this.sides.every(({ matrix }) => matrix.isOnDriver) : !this.fetch?.isUntouched;
  }
}

/** A list holds references, and scalars cost nothing to hold. */
interface List {
  readonly members: readonly Matrix[];
}

export type Data = Matrix | List;

export function matricesOf(data: Data | undefined): readonly Matrix[] {
  return data === undefined ? [] : data instanceof Matrix ? [data] : data.members;
}
