// The queue mappings of Hadoop 3.3.6, after its `UserGroupMappingPlacementRule` and `AppNameMappingPlacementRule`.
// The first mapping of each kind that matches decides, and nothing falls back to the default queue.
import type { MappingRule } from "../config.js";
import type { DiagnosticCollector } from "../diagnostics.js";
import { findQueue, type Hierarchy } from "../queue.js";
import { explainNotFound, parentPathOf, reportInvalidTarget } from "../submission/mapping-rule.js";
import type { Submission } from "../submission/submission.js";

const GROUP_VARIABLES = ["%primary_group", "%secondary_group"];

/** A leaf's short name, and the queue under which it is created if there is none of that name. */
interface Target {
  readonly leaf: string;
  readonly parent: string;
}

function targetOf({ action }: MappingRule): Target {
  const path = action.kind === "place" ? action.target : "";
  return { leaf: path.slice(path.lastIndexOf(".") + 1), parent: parentPathOf(path) };
}

const isByApplication = ({ match }: MappingRule) => match?.by === "application";
const isManaged = (hierarchy: Hierarchy, name: string) =>
  findQueue(hierarchy, name)?.spec.autoCreation?.kind === "managed";

export function checkMappingsIn33(hierarchy: Hierarchy, collector: DiagnosticCollector): void {
  for (const rule of hierarchy.config.mappingRules ?? []) {
    const problem = checkTarget(hierarchy, rule);
    if (problem !== undefined) reportInvalidTarget(rule, problem, collector);
  }
}

function checkTarget(hierarchy: Hierarchy, rule: MappingRule): string | undefined {
  const { leaf, parent } = targetOf(rule);
  const path = parent ? `${parent}.${leaf}` : leaf;
  const isFixed = !["%user", ...GROUP_VARIABLES].some((variable) => leaf.includes(variable));
  const queue = isFixed ? findQueue(hierarchy, path) : undefined;
  if (queue) return queue.isLeaf ? undefined : `${queue.path} is a parent queue`;
  if (!parent) return isFixed ? explainNotFound(hierarchy, leaf) : undefined;
  if (isManaged(hierarchy, parent) || (GROUP_VARIABLES.includes(parent) && !isByApplication(rule))) return undefined;
  if (!findQueue(hierarchy, parent)) return explainNotFound(hierarchy, parent);
  return isFixed
    ? explainNotFound(hierarchy, path)
    : `Hadoop 3.3.6 takes ${leaf} only under a parent that creates queues`;
}

/** Returns the queue that the mappings choose, the rule that rejects the submission, or undefined if none applies. */
export function applyMappingsIn33(
  hierarchy: Hierarchy,
  submission: Submission & { readonly queue: string },
  steps: string[],
): string | MappingRule | undefined {
  const { mappingRules = [], mappingOverrides } = hierarchy.config;
  const { user, groups = [], queue: asked, applicationName = "" } = submission;
  const names = { user: [user], group: groups, application: [applicationName, "%application"] };
  const matching = mappingRules.filter(({ match }) => !match || names[match.by].includes(match.name));
  const firstOfEachKind = matching.filter(
    (rule) => rule === matching.find((other) => isByApplication(other) === isByApplication(rule)),
  );
  for (const rule of firstOfEachKind) {
    const target = resolveTarget(hierarchy, rule, submission);
    if (target === "invalid") return rule;
    if (!target) steps.push(`the mapping ${rule.text} matches, but gives no queue`);
    else if (asked !== "default" && asked !== target.leaf && !mappingOverrides)
      steps.push(`it names its queue, so the mapping ${rule.text} does not apply`);
    else {
      // Only the leaf's short name is passed on. Any one queue of that name takes the submission.
      const queue = findQueue(hierarchy, target.leaf);
      const parent = findQueue(hierarchy, target.parent);
      const isUsable = queue ? !queue.spec.isDynamic || queue.parent === parent : canCreate(hierarchy, target);
      const path = queue?.path ?? `${parent?.path}.${target.leaf}`;
      steps.push(
        `the mapping ${rule.text} gives ${isUsable ? path : `the short name "${target.leaf}", which is not that of one queue`}`,
      );
      return isUsable ? path : rule;
    }
  }
  return undefined;
}

/** A parent refuses an application whose queue has the parent's own short name. */
function canCreate(hierarchy: Hierarchy, { leaf, parent }: Target): boolean {
  const names = findQueue(hierarchy, parent)?.path.split(".") ?? [];
  return leaf !== "" && isManaged(hierarchy, parent) && !names.includes(leaf);
}

function resolveTarget(
  hierarchy: Hierarchy,
  rule: MappingRule,
  submission: Submission,
): Target | "invalid" | undefined {
  const { user, groups = [], applicationName = "" } = submission;
  const written = targetOf(rule);
  const { match } = rule;
  const [primary, ...others] = groups;
  const ofGroups = [
    ["%primary_group", primary],
    ["%secondary_group", others.find((group) => findQueue(hierarchy, group))],
  ] as const;
  // Each kind of mapping knows only some variables, and takes any other as a plain name.
  const variables = new Map<string, string | undefined>([
    ...(match?.name === "%application" ? [["%application", applicationName] as const] : []),
    ...(!match || match.by === "group" ? [["%user", user] as const] : []),
    ...(!match || match.by === "user" ? ofGroups : []),
  ]);
  const expand = (name: string) => (variables.has(name) ? variables.get(name) : name);
  const leaf = expand(written.leaf);
  const isUnderGroup = !match && written.leaf === "%user" && GROUP_VARIABLES.includes(written.parent);
  if (leaf === undefined)
    return !match && written.parent && groups.length > 0 ? { leaf: "", parent: written.parent } : undefined;
  if (!written.parent && hierarchy.named(leaf).length > 1) return "invalid";
  if (isByApplication(rule)) return { leaf, parent: written.parent };

  const parent = written.parent
    ? findQueue(hierarchy, (isUnderGroup ? expand(written.parent) : written.parent) ?? "")
    : findQueue(hierarchy, leaf)?.parent;
  if (!parent) return undefined;
  const child = findQueue(hierarchy, `${parent.path}.${leaf}`);
  if (isManaged(hierarchy, parent.path) || (isUnderGroup ? child?.isLeaf : child)) return { leaf, parent: parent.path };
  return isUnderGroup ? "invalid" : undefined;
}
