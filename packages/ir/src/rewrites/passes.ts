import type { Effects } from "./effects.js";
import type { Graph } from "./graph.js";
import { current, type Node } from "./node.js";
import { Maker, type Rule } from "./rule.js";
import { aggregateRules, sumRules } from "./rules/aggregates.js";
import { chainOrder } from "./rules/chain-order.js";
import { cellPatternRules, fusionRules } from "./rules/fusion.js";
import { identityRules } from "./rules/identities.js";
import { productRules } from "./rules/products.js";
import { rearrangeRules } from "./rules/rearrange.js";
import { weightedRules } from "./rules/weighted.js";

const SIMPLIFICATIONS = [...identityRules, ...rearrangeRules, ...aggregateRules, ...productRules, ...cellPatternRules];

/** A pattern must be looked for before a later pass takes its parts apart. */
const PASSES: readonly (readonly Rule[])[] = [
  SIMPLIFICATIONS,
  [chainOrder],
  weightedRules,
  [...sumRules, ...SIMPLIFICATIONS],
  fusionRules,
];

/** Each sweep rewrites one more level of what the last one made. Scripts need two or three. */
const MAX_SWEEPS = 12;

export function rewriteGraph(graph: Graph, effects: Effects, blockSize: number): void {
  let order = mergeEqualNodes(graph, effects);
  if (!order.some(({ op, inputs, value }) => op && [value, ...inputs.map(({ value }) => value)].some(isNotScalar)))
    return;
  for (const rules of PASSES) {
    for (let sweeps = 0; sweeps < MAX_SWEEPS && sweep(graph, order, rules, blockSize); sweeps++)
      order = mergeEqualNodes(graph, effects);
  }
}

const isNotScalar = ({ kind }: Node["value"]) => kind !== "scalar";

/** Common subexpressions. Returns the nodes that are left. */
function mergeEqualNodes(graph: Graph, effects: Effects): Node[] {
  const [ids, byKey] = [new Map<Node, number>(), new Map<string, Node>()];
  for (const node of graph.ordered()) {
    ids.set(node, ids.size);
    for (const [position, input] of node.inputs.entries()) node.inputs[position] = current(input);
    if (!effects.isRepeatable(node)) continue;
    const key = JSON.stringify([node.op, node.operand ?? node.params, node.inputs.map((input) => ids.get(input))]);
    const twin = byKey.get(key);
    if (twin) node.replacement = twin;
    else byKey.set(key, node);
  }
  return graph.ordered();
}

/** Tries the rules on readers before their inputs, so that the largest pattern wins. Says whether any applied. */
function sweep(graph: Graph, order: readonly Node[], rules: readonly Rule[], blockSize: number): boolean {
  const needed = new Set(graph.roots());
  let hasChanged = false;
  for (const node of order.toReversed()) {
    if (!needed.has(node)) continue;
    const make = new Maker(node.origin, blockSize);
    for (const { op, apply } of rules) if (op === node.op) node.replacement ??= apply(node, make);
    const { replacement } = node;
    if (!replacement) {
      for (const input of node.inputs) needed.add(input);
      continue;
    }
    hasChanged = true;
    // Only a node that was just made has no readers.
    if (replacement.readers === 0 && replacement.isDerived) {
      replacement.value = node.value;
      replacement.isHeir = node.isHeir || !node.isDerived;
    }
    for (const open = [replacement]; open.length > 0; ) {
      const part = open.pop() as Node;
      needed.add(part);
      if (part.readers === 0) open.push(...part.inputs);
    }
  }
  return hasChanged;
}
