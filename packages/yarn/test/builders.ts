import { loadScheduler, parseConfiguration } from "@plancast/yarn";

export const PREFIX = "yarn.scheduler.capacity.";

export const nodesOf = (...nodes) => ({
  nodes: nodes.map((node) => ({ count: 1, partition: "", ...node })),
  diagnostics: [],
});
export const TEN_NODES = nodesOf({ count: 10, resources: { "memory-mb": 10_240, vcores: 10 } });

/** Lines of `key=value` without their common prefix. */
export function load(lines, nodes = TEN_NODES, options = {}) {
  const text = lines.map((line) => (line.startsWith("yarn.") ? line : PREFIX + line)).join("\n");
  return loadScheduler(parseConfiguration([{ text, file: "queues.properties" }]), nodes, options);
}

export const TWO_QUEUES = ["root.queues=a,b", "root.a.capacity=70", "root.b.capacity=30"];
export const codesOf = ({ diagnostics }) => diagnostics.map(({ code }) => code);
