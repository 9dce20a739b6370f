import { closestName } from "@plancast/diagnostics";
import type { MappingRule } from "../config.js";
import type { DiagnosticCollector } from "../diagnostics.js";
import { findQueue, type Hierarchy, type Queue } from "../queue.js";

export const VARIABLES = ["%secondary_group", "%primary_group", "%application", "%specified", "%default", "%user"];

/** Resolves a rule's target to the full path of a leaf that exists or could be created, or else says why it cannot. */
export function resolveTarget(
  hierarchy: Hierarchy,
  target: string,
): { path: string; exists: boolean } | { problem: string } {
  const parts = target.split(".");
  if (parts.includes("")) return { problem: target ? `"${target}" has an empty part` : "the target is empty" };
  const start = findQueue(hierarchy, parts[0] ?? "");
  if (!start) return { problem: explainNotFound(hierarchy, parts[0] ?? "") };
  const path = [start.path, ...parts.slice(1)].join(".");
  const queue = findQueue(hierarchy, path);
  if (queue) return queue.isLeaf ? { path, exists: true } : { problem: `${path} is a parent queue` };
  const parent = findQueue(hierarchy, parentPathOf(path));
  const grandparent = findQueue(hierarchy, parentPathOf(parentPathOf(path)));
  const isCreatable = parent ? parent.spec.autoCreation : grandparent?.spec.autoCreation?.kind === "flexible";
  return isCreatable ? { path, exists: false } : { problem: explainNotFound(hierarchy, path) };
}

export function explainNotFound(hierarchy: Hierarchy, name: string): string {
  const sameName = hierarchy.named(name);
  if (sameName.length > 1) return `"${name}" is ambiguous: it may be ${sameName[0]?.path} or ${sameName[1]?.path}`;
  const likely = closestName(
    name,
    hierarchy.queues.map(({ path, spec }) => (name.includes(".") ? path : spec.name)),
  );
  return `there is no queue "${name}"${likely ? `, but there is "${likely}"` : ""}`;
}

export function parentPathOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf(".")));
}

/** Hadoop refuses to load a rule whose target could never be a leaf. */
export function checkPlacementRules(hierarchy: Hierarchy, collector: DiagnosticCollector): void {
  for (const rule of hierarchy.config.mappingRules ?? []) {
    const problem = rule.action.kind === "place" ? checkTarget(hierarchy, rule.action.target) : undefined;
    if (problem !== undefined) reportInvalidTarget(rule, problem, collector);
  }
}

export function reportInvalidTarget(
  { text, setting }: MappingRule,
  problem: string,
  collector: DiagnosticCollector,
): void {
  collector.error(undefined, {
    code: "invalid-mapping-target",
    setting,
    message: `the mapping ${text} has no valid target: ${problem}`,
    fix: "name a leaf queue by its full path, or one under a parent that creates queues",
  });
}

function checkTarget(hierarchy: Hierarchy, target: string): string | undefined {
  const parts = target.split(".");
  const fixedLength = parts.findIndex((part) => VARIABLES.includes(part));
  if (fixedLength === 0) return undefined;
  if (fixedLength < 0) {
    const resolved = resolveTarget(hierarchy, target);
    return "problem" in resolved ? resolved.problem : undefined;
  }
  const start = findQueue(hierarchy, parts[0] ?? "");
  if (!start) return explainNotFound(hierarchy, parts[0] ?? "");
  const fixedPath = [start.path, ...parts.slice(1, fixedLength)].join(".");
  const fixed: Queue | undefined = findQueue(hierarchy, fixedPath);
  if (fixed) return fixed.isLeaf ? `${fixedPath} is a leaf, so nothing can be under it` : undefined;
  return findQueue(hierarchy, parentPathOf(fixedPath))?.spec.autoCreation
    ? undefined
    : explainNotFound(hierarchy, fixedPath);
}
