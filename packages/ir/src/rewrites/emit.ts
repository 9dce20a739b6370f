import type { SizedInstruction } from "../inference/sized-plan.js";
import type { Assignment, Instruction, Operand, Output } from "../plan.js";
import { asMatrix } from "../values.js";
import { findCounted } from "./counts.js";
import type { Graph } from "./graph.js";
import { current, type Node, RESULT } from "./node.js";

/** A graph as instructions again. They still lack the names that they free. */
export interface Emitted {
  readonly instructions: readonly SizedInstruction[];
  readonly assigns: readonly Assignment[];
}

/**
 * SystemDS writes and prints only once it has computed a whole block, which a call ends. Until then it holds what is
 * to be written, and that can fill the driver.
 */
function inRunningOrder(graph: Graph): Node[] {
  const [order, held]: [Node[], Node[]] = [[], []];
  for (const node of graph.ordered()) {
    if (node.origin?.callee || (node.origin?.outputs.length ?? 0) > 1)
      for (const output of held.splice(0)) order.push(output);
    const isOutput =
      node.op === "write" || (node.op === "print" && node.params.fn !== "toString" && node.readers === 1);
    (isOutput ? held : order).push(node);
  }
  return [...order, ...held];
}

/** No result is given a name that is in `used`, and each is added to it. */
export function emitGraph(graph: Graph, used: Set<string>): Emitted {
  const names = new Map<Node, string[]>();
  const operandOf = (node: Node): Operand => {
    const [source = node, position] = node.op === RESULT ? [node.inputs[0], Number(node.params.position)] : [node, 0];
    return node.operand ?? { ref: names.get(source)?.[position] ?? "" };
  };
  const fresh = (wanted: string) => {
    let name = wanted;
    for (let count = used.size; used.has(name); count++) name = `${wanted}'${count}`;
    used.add(name);
    return name;
  };

  const order = inRunningOrder(graph);
  const counted = findCounted(order);
  const instructions = order.flatMap((node): SizedInstruction[] => {
    const { origin, isDerived, isHeir } = node;
    if (!origin) return [];
    const [first] = origin.instruction.outputs;
    const declared: readonly Output[] = isDerived
      ? [{ name: first?.name ?? "", kind: node.value.kind }]
      : origin.instruction.outputs;
    const outputs = declared.map((output) => ({
      ...output,
      name: fresh(output.name),
      ...(counted.has(node) && { nnz: asMatrix(node.value).nnz }),
    }));
    names.set(
      node,
      outputs.map(({ name }) => name),
    );
    const instruction: Instruction = {
      ...origin.instruction,
      op: node.op,
      inputs: node.inputs.map(operandOf),
      outputs,
      params: node.params,
    };
    if (!isDerived) return [{ ...origin, instruction }];
    const [inputs, assumptions] = [node.inputs.map(({ value }) => value), isHeir ? origin.assumptions : []];
    return [{ ...origin, instruction, params: node.params, inputs, outputs: [node.value], assumptions }];
  });
  const assigns = [...graph.bindings].map(([name, node]) => ({ name, value: operandOf(current(node)) }));
  return { instructions, assigns: assigns.filter(({ name, value }) => !("ref" in value && value.ref === name)) };
}
