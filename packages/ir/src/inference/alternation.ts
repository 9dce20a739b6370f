import { referencedNames } from "../operand.js";
import type { Block, Loop } from "../plan.js";
import { allBlocks } from "../traverse.js";
import { type Frame, restore, snapshot } from "./context.js";
import type { SizedBlock } from "./sized-plan.js";
import { mergeSides } from "./widening.js";

/** A flag that each iteration flips, and that a branch tests. */
function findFlag(body: readonly Block[]): string | undefined {
  const flipped = body.flatMap((block) => {
    if (block.kind !== "basic") return [];
    const negations = block.instructions.filter(({ op, params }) => op === "unary" && params?.fn === "!");
    return (block.assigns ?? []).filter(({ name, value }) =>
      negations.some(
        ({ inputs, outputs }) =>
          referencedNames(inputs)[0] === name && "ref" in value && outputs[0]?.name === value.ref,
      ),
    );
  });
  const tests = (name: string) => (block: Block) =>
    block.kind === "if" && referencedNames([block.condition.result])[0] === name;
  return flipped.find(({ name }) => allBlocks(body).some(tests(name)))?.name;
}

/**
 * Sizes a loop's body. One that takes turns, as alternating least squares does, is sized once for each turn. Its
 * branches would otherwise be taken one by one, and the sizes of one turn would meet those of the other.
 */
export function sizeTurns(loop: Loop, label: string, frame: Frame, sizeBody: () => SizedBlock[]): SizedBlock[] {
  const { variables, functionName, lifetimes } = frame;
  const flag = findFlag(loop.body);
  const value = flag === undefined ? undefined : variables.get(flag);
  if (flag === undefined || value?.kind !== "scalar" || value.basis === "exact") return sizeBody();
  const writes = lifetimes.shared.get(loop)?.writes ?? [];
  const before = snapshot(variables, writes);
  const turn = (isSet: boolean) => {
    restore(variables, before);
    variables.set(flag, { kind: "scalar", basis: "exact", value: isSet });
    return { blocks: sizeBody(), after: snapshot(variables, writes) };
  };
  const [first, second] = [turn(true), turn(false)];
  restore(
    variables,
    new Map(writes.map((name) => [name, mergeSides(first.after.get(name), second.after.get(name), 0.5)])),
  );
  const control = { label, header: [], headerResults: [{ ref: flag }], writes, assumptions: [], frees: [] };
  const sides = { odds: 0.5, isFixed: false, whenTrue: first.blocks, whenFalse: second.blocks };
  return [{ kind: "if", lines: loop.lines, functionName, ...control, ...sides }];
}
