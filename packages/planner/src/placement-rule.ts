import type {
  ExecutionMode,
  Instruction,
  MatrixValue,
  Operand,
  Placement,
  Params as PlanParams,
  Site,
  SizedInstruction,
  Value,
} from "@plancast/ir";
import type { Limits } from "./limits.js";

/** How an instruction runs on the cluster. */
export type ClusterForm = Omit<Placement, "site">;

/** An input of an instruction, with where it comes from. */
export interface Term {
  readonly operand: Operand;
  readonly value: Value;
  /** Absent for a constant, a file, or a variable of an earlier block. */
  readonly source?: Producer;
}

/** An instruction of the same block, as the unplaced plan has it. */
export interface Producer {
  readonly op: string;
  readonly params: PlanParams;
  readonly terms: readonly Term[];
  readonly site: Site;
  /** The instructions and variables that take its result. */
  readonly readers: number;
  /** Whether each of those but the one being placed is too large for the driver. */
  areOtherReadersLarge(): boolean;
}

/** An instruction as a placement rule sees it. */
export interface PlacementInput<Params> extends Pick<SizedInstruction<Params>, "inputs" | "outputs" | "params"> {
  /** One for each input. */
  readonly terms: readonly Term[];
  readonly blockSize: number;
  readonly mode: ExecutionMode;
  readonly limits: Limits;
}

/** One of the instructions that a rule puts in the place of another. */
export interface LoweredStep {
  readonly op: string;
  readonly terms: readonly Term[];
  readonly result: Value;
  readonly params?: PlanParams;
  /** When absent, the step is placed by its own rule. */
  readonly placement?: Placement;
  /** Leaves the rule only the choice of how. */
  readonly site?: Site;
}

/** What a rule's `lower` emits its steps to. */
export interface Lowering {
  /** Where the instruction as a whole is to run. */
  readonly site: Site;
  emit(step: LoweredStep): Term;
}

/** An instruction to be, whose result has no name yet. */
export interface Draft {
  readonly op: string;
  readonly inputs: readonly (Operand | Draft)[];
  readonly params?: PlanParams;
}

/** The block around an instruction that is being lifted. Earlier instructions are lifted already. */
export interface Surroundings {
  sourceOf(operand: Operand | undefined): Instruction | undefined;
  /** The instructions that read a value. Undefined if a variable takes it too. */
  readersOf(operand: Operand | undefined): readonly Instruction[] | undefined;
  /** False for a constant or a scalar. */
  isMatrix(operand: Operand): boolean;
  /** Removes an instruction that served the placement, and whose result nothing reads. */
  drop(instruction: Instruction): void;
}

/** Says that a type can run on the cluster, and how. A type without a rule runs on the driver. */
export interface PlacementRule<Params = unknown> {
  readonly op: string;
  /** Undefined where this instance has no distributed form. */
  onCluster(input: PlacementInput<Params>): ClusterForm | undefined;
  /** When absent, it does if its distinct inputs and its outputs do together. */
  fitsDriver?(input: PlacementInput<Params>): boolean;
  /** The result as its readers must plan for it, where that is denser than what is inferred. */
  plannedResult?(input: PlacementInput<Params>): MatrixValue;
  /** Cheap enough to join its input on the cluster, even if it would fit the driver. */
  followsInput?(input: PlacementInput<Params>): boolean;
  /** It stands for instructions that read the first input twice, which makes a large input worth caching. */
  readonly rereadsInput?: boolean;
  /** Replaces the instruction by several, and returns the last. A source that is then unread is dropped. */
  lower?(input: PlacementInput<Params>, lowering: Lowering): Term | undefined;
  /**
   * The inverse, asked of each placed instruction of this type: what computes its result in the unplaced plan, or
   * the operand that holds it already. A source that is then unread is dropped.
   */
  lift?(instruction: Instruction, around: Surroundings): Draft | Operand | undefined;
}
