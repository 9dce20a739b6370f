import { isHadoop33, type MappingRule } from "../config.js";
import type { SettingRef } from "../diagnostics.js";
import { applyMappingsIn33 } from "../hadoop-3-3/mappings.js";
import { applicationLimits } from "../limits.js";
import { findQueue, type Queue, type QueueTree, selfAndAncestors } from "../queue.js";
import { findGrantingAcl } from "./acl.js";
import { createLeaf } from "./auto-creation.js";
import { explainNotFound, resolveTarget, VARIABLES } from "./mapping-rule.js";
import type { Submission } from "./submission.js";

const DEFAULT_QUEUE = "default";

/** Why the ResourceManager refuses a submission. */
export interface Rejection extends SettingRef {
  readonly code: string;
  readonly message: string;
  readonly fix: string;
}

/** The queue that a submission lands in, or the reason that it is rejected. */
export interface SubmissionResult {
  /** The queue tree, including any queue that was auto-created for the submission. */
  readonly tree: QueueTree;
  /** The leaf that was chosen, even if it then rejects the submission. Absent if no leaf was found. */
  readonly queue?: Queue;
  /** Absent if the submission is accepted. */
  readonly rejection?: Rejection;
  /** The decisions that led to this result, as sentences. */
  readonly steps: readonly string[];
}

/** How many applications are already pending or running. */
export interface ApplicationCounts {
  readonly inSystem: number;
  readonly inQueue: number;
  /** The submitting user's applications in the queue. */
  readonly ofUser: number;
}

/**
 * Chooses a queue for a submission as the ResourceManager does. It applies the mapping rules, auto-creates the queue if
 * need be, and checks the ACLs, the queue's state and the application limits. `countsIn` gives the applications that
 * are already there, by default none.
 *
 * @example
 * ```ts
 * const root = { name: "root", children: [{ name: "etl", capacity: { percent: 100 } }] };
 * const config = { types: createResourceTypes(), calculator: dominantCalculator, root };
 * const tree = createQueueTree(config, new Map([[DEFAULT_PARTITION, [102400, 100]]]));
 * placeSubmission(tree, { user: "ann", queue: "etl" }).queue?.path; // "root.etl"
 * placeSubmission(tree, { user: "ann", queue: "ml" }).rejection?.code; // "unknown-queue"
 * ```
 */
export function placeSubmission(
  tree: QueueTree,
  submission: Submission,
  countsIn: (queue: Queue) => ApplicationCounts = () => ({ inSystem: 0, inQueue: 0, ofUser: 0 }),
): SubmissionResult {
  const steps: string[] = [];
  const rejected = (code: string, message: string, fix: string, setting?: string) => ({
    tree,
    steps,
    rejection: { code, message, fix, setting },
  });
  const mapped = submission.isPlaced ? submission.queue : applyRules(tree, submission, steps);
  if (typeof mapped === "object") {
    const fix = "change that rule, or put one before it";
    return rejected("rejected-by-mapping", `the mapping ${mapped.text} rejects it`, fix, mapped.setting);
  }
  const name = mapped ?? submission.queue ?? DEFAULT_QUEUE;
  const existing = findQueue(tree, name);
  const mayCreate = mapped !== undefined || !isHadoop33(tree.config);
  const created = existing || !mayCreate ? undefined : createLeaf(tree, name);
  const found = existing ? { tree, queue: existing } : (created ?? { problem: explainNotFound(tree, name) });
  if ("problem" in found) {
    const example = tree.queues.find(({ isLeaf }) => isLeaf)?.path;
    const fix = `submit to a leaf queue by its full path${example ? `, such as ${example}` : ""}`;
    return rejected("unknown-queue", found.problem, fix);
  }
  const { queue } = found;
  if (!queue.isLeaf) return rejected("not-a-leaf", `${queue.path} is a parent queue`, "submit to one of its leaves");
  const denial = submission.isPlaced ? undefined : checkAccess(tree, queue, submission, steps);
  // The ACL is checked before a queue is created, and everything else after.
  if (denial) return { tree, queue, rejection: denial, steps };
  if (!existing) steps.push(`${queue.path} is created from its parent's template`);
  const isManaged = queue.spec.isDynamic && queue.parent?.spec.autoCreation?.kind === "managed";
  if (isManaged && mapped === undefined) {
    const message = `queues under ${queue.parent?.path} take only what a mapping places there`;
    return {
      ...rejected("needs-mapping", message, "add a mapping, and submit to the default queue", "queue-mappings"),
      ...found,
    };
  }
  const isLimited = !isManaged || isHadoop33(tree.config);
  return { ...found, rejection: checkAdmission(found.tree, queue, countsIn(queue), isLimited), steps };
}

/** The queue that a submission is sent to, whatever its ACL and state. Null if a rule rejects it, or none is found. */
export function findMappedQueue(tree: QueueTree, submission: Submission): string | null {
  const mapped = applyRules(tree, submission, []);
  if (typeof mapped === "object") return null;
  return mapped ?? submission.queue ?? findQueue(tree, DEFAULT_QUEUE)?.path ?? null;
}

/**
 * Returns the path that the mapping rules choose, the rule that rejects the submission, or undefined if no rule
 * applies.
 */
function applyRules(tree: QueueTree, submission: Submission, steps: string[]): string | MappingRule | undefined {
  const { mappingRules = [], mappingOverrides } = tree.config;
  const { user, groups = [], queue: asked = DEFAULT_QUEUE, applicationName = "" } = submission;
  if (mappingRules.length === 0) return undefined;
  if (isHadoop33(tree.config)) return applyMappingsIn33(tree, { ...submission, queue: asked }, steps);
  if (asked !== DEFAULT_QUEUE && !mappingOverrides) {
    steps.push("it names its queue, so no mapping applies");
    return undefined;
  }
  const [primaryGroup, ...otherGroups] = groups.map(asQueueName);
  const values = new Map([
    ["%user", asQueueName(user)],
    ["%primary_group", primaryGroup],
    ["%application", applicationName],
    ["%specified", asked === DEFAULT_QUEUE ? "" : asked],
    ["%default", "root.default"],
  ]);
  const expandText = (text: string) =>
    VARIABLES.reduce((done, name) => done.replaceAll(name, () => values.get(name) ?? name), text);
  const expandPath = (path: string) => {
    const parts: string[] = [];
    for (const part of path.split(".")) {
      const hasQueue = (group: string) => findQueue(tree, [...parts, group].join("."));
      const isSecondary = part === "%secondary_group" && groups.length > 0;
      parts.push(isSecondary ? (otherGroups.find(hasQueue) ?? "") : (values.get(part) ?? part));
    }
    return parts.join(".");
  };
  const names = { user: [user], group: groups, application: [applicationName] };

  for (const rule of mappingRules) {
    const { match, action, fallback, text } = rule;
    if (match && !names[match.by].includes(expandText(match.name))) continue;
    if (action.kind === "reject") return rule;
    if (action.kind === "set-default") {
      values.set("%default", expandText(action.target));
      continue;
    }
    const outcome = resolveUsableTarget(tree, expandPath(action.target), action.create);
    steps.push(
      `the mapping ${text} ${"path" in outcome ? `gives ${outcome.path}` : `matches, but ${outcome.problem}`}`,
    );
    if ("path" in outcome) return outcome.path;
    if (fallback === "skip") continue;
    const byDefault = resolveUsableTarget(tree, expandPath("%default"), false);
    if (fallback === "reject" || "problem" in byDefault) return rule;
    steps.push(`it falls back to ${byDefault.path}`);
    return byDefault.path;
  }
  steps.push("no mapping places it");
  return undefined;
}

function resolveUsableTarget(
  tree: QueueTree,
  target: string,
  mayCreate: boolean,
): { path: string } | { problem: string } {
  const resolved = resolveTarget(tree, target);
  return "path" in resolved && !resolved.exists && !mayCreate
    ? { problem: explainNotFound(tree, resolved.path) }
    : resolved;
}

function asQueueName(name: string): string {
  return name.replaceAll(".", "_dot_");
}

function checkAccess(tree: QueueTree, queue: Queue, submission: Submission, steps: string[]): Rejection | undefined {
  const { user, groups = [] } = submission;
  // Until the next refresh, Hadoop 3.4.1 consults a template's ACL only for the submission that creates the queue.
  // Hadoop 3.3.6 does not consult it even then.
  const consulted = selfAndAncestors(queue).filter(
    ({ spec, path }) => !spec.isDynamic || !(isHadoop33(tree.config) || findQueue(tree, path)),
  );
  const grant = findGrantingAcl(consulted, user, groups);
  if (grant || tree.config.aclsDisabled) {
    steps.push(grant ? `${grant.setting} of ${grant.queue} allows it` : "no ACL allows it, but ACLs are not enforced");
    return undefined;
  }
  return {
    code: "acl-denies",
    queue: queue.path,
    setting: "acl_submit_applications",
    message: `no ACL of ${queue.path} or its ancestors names ${user}${groups.map((group) => ` or the group ${group}`).join("")}`,
    fix: `add ${user} to its acl_submit_applications`,
  };
}

function checkAdmission(
  tree: QueueTree,
  queue: Queue,
  counts: ApplicationCounts,
  isLimited: boolean,
): Rejection | undefined {
  const stopped = selfAndAncestors(queue).findLast(({ isStopped }) => isStopped);
  if (stopped) {
    const message = `${stopped.path} is stopped`;
    return { code: "queue-stopped", queue: stopped.path, setting: "state", message, fix: "set its state to RUNNING" };
  }
  const { inSystem, perQueue, perUser } = applicationLimits(tree, queue);
  const full = (message: string, path?: string, fix = "raise maximum-applications") => ({
    code: "too-many-applications",
    queue: path,
    setting: "maximum-applications",
    message,
    fix,
  });
  if (counts.inSystem >= inSystem) return full(`the cluster admits ${inSystem} applications`);
  if (isLimited && counts.inQueue >= perQueue) return full(`${queue.path} admits ${perQueue} applications`, queue.path);
  if (!isLimited || counts.ofUser < perUser) return undefined;
  const fix = "raise maximum-applications, minimum-user-limit-percent or user-limit-factor";
  return full(`${queue.path} admits ${perUser} applications for each user`, queue.path, fix);
}
