import {
  allSizedBlocks,
  cells,
  type ExecutionMode,
  isMatrix,
  type SizedInstruction,
  type SizedPlan,
  sizedInstructionsOf,
} from "@plancast/ir";

export interface DetectedMode {
  readonly mode: ExecutionMode;
  readonly reason: string;
  /** False where the plan could have come from either mode. */
  readonly isEvident: boolean;
}

/** Everyday types that spark mode never leaves on the driver. */
const TELLING_OPS: ReadonlySet<string> = new Set(["matmul", "tsmm", "mmchain", "fill", "binary", "aggregate", "unary"]);
/** Of those, the ones that hybrid mode never sends to the cluster merely because their input is there. */
const PLACED_BY_SIZE: ReadonlySet<string> = new Set(["matmul", "tsmm", "mmchain", "fill"]);

/** Tells hybrid from spark mode in a plan that does not say, by where its small instructions were put. */
export function detectMode({ plan, body }: SizedPlan): DetectedMode {
  const telling = [...allSizedBlocks(body)]
    .flatMap(sizedInstructionsOf)
    .filter(
      ({ instruction, inputs, outputs }) => TELLING_OPS.has(instruction.op) && [...inputs, ...outputs].some(isMatrix),
    );
  if (telling.some(({ placement }) => placement?.site === "driver")) {
    return { mode: "hybrid", reason: "the plan has matrix instructions on the driver", isEvident: true };
  }
  const budgetBytes = plan.placedForDriverBytes ?? 0;
  const onCluster = telling.filter(({ placement }) => placement?.site === "cluster");
  const isSmall = (sized: SizedInstruction) => isDeclared(sized) && denseBytes(sized) < budgetBytes / 2;
  const allAreSmall = onCluster.length > 0 && onCluster.every(isSmall);
  if (allAreSmall || onCluster.some((sized) => PLACED_BY_SIZE.has(sized.instruction.op) && isSmall(sized))) {
    return { mode: "spark", reason: "the plan runs on Spark what would fit the driver", isEvident: true };
  }
  return {
    mode: "hybrid",
    reason: "that is SystemDS's default, and nothing in the plan speaks against it",
    isEvident: false,
  };
}

function isDeclared({ instruction, inputs }: SizedInstruction): boolean {
  const outputsDeclared = instruction.outputs.every(({ rows, cols }) => rows !== undefined && cols !== undefined);
  return outputsDeclared && inputs.every((input) => !isMatrix(input) || input.basis === "exact");
}

/** The compiler's own worst case. */
function denseBytes({ inputs, outputs }: SizedInstruction): number {
  return [...inputs, ...outputs].filter(isMatrix).reduce((bytes, matrix) => bytes + 8 * cells(matrix), 0);
}

/** The mode in which a plan is placed anew for a cluster. */
export function modeFor(workers: number): ExecutionMode {
  return workers > 0 ? "hybrid" : "singlenode";
}
