// What a change of configuration does to the people who submit.
import { findQueue, type Queue, type QueueTree, selfAndAncestors } from "../queue.js";
import { aclsOf } from "./acl.js";
import { findMappedQueue, placeSubmission } from "./place.js";
import type { Submission } from "./submission.js";

/** Whom an ACL or a mapping rule names. `anyone` stands for all whom none names. */
export interface Submitter {
  readonly kind: "user" | "group" | "application" | "anyone";
  /** Empty for `anyone`. */
  readonly name: string;
}

/** A queue whose ACLs no longer admit some whom they did. They may still get in through another of their groups. */
export interface LostAccess {
  readonly queue: string;
  readonly submitters: Submitter[];
}

/** Submissions that the mapping rules now send elsewhere. A queue is null if the submission is rejected. */
export interface MovedSubmissions {
  readonly submitter: Submitter;
  /** True for the submissions that name their queue. `%specified` then stands for that queue. */
  readonly namesQueue: boolean;
  readonly before: string | null;
  readonly after: string | null;
  /** The new queue turns them away, by its ACLs, its state or its limits, where the old one did not. */
  readonly isTurnedAway?: boolean;
}

const ANYONE: Submitter = { kind: "anyone", name: "" };
const NAMED_QUEUE = "%specified";

/** The queues of both trees that take submissions, and who may submit to them before a change but not after it. */
export function findLostAccess(before: QueueTree, after: QueueTree): LostAccess[] {
  return before.queues.flatMap((old) => {
    const queue = findQueue(after, old.path);
    if (!queue || !(queue.isLeaf || queue.spec.autoCreation)) return [];
    const admitted = listAdmitted(after, queue);
    if (admitted.has(keyOf(ANYONE))) return [];
    const submitters = [...listAdmitted(before, old)].flatMap(([key, who]) => (admitted.has(key) ? [] : [who]));
    return submitters.length > 0 ? [{ queue: queue.path, submitters }] : [];
  });
}

function listAdmitted({ config }: QueueTree, queue: Queue): Map<string, Submitter> {
  const acls = config.aclsDisabled ? [] : selfAndAncestors(queue).flatMap(aclsOf);
  const named = acls.flatMap(({ acl: { isOpen, users = [], groups = [] } }): Submitter[] => [
    ...(isOpen ? [ANYONE] : []),
    ...users.map((name) => ({ kind: "user" as const, name })),
    ...groups.map((name) => ({ kind: "group" as const, name })),
  ]);
  return byKey(config.aclsDisabled ? [ANYONE] : named);
}

/** Tries a submission of everyone whom either tree's rules can tell apart, and lists those that land elsewhere. */
export function findMovedSubmissions(before: QueueTree, after: QueueTree): MovedSubmissions[] {
  const submitters = [...byKey([before, after].flatMap(listMapped)).values()];
  const isOverrideSwitched = Boolean(before.config.mappingOverrides) !== Boolean(after.config.mappingOverrides);
  return (isOverrideSwitched ? [false, true] : [false]).flatMap((namesQueue) => {
    const moveOf = (submitter: Submitter) => {
      const submission = submissionOf(submitter, namesQueue);
      return {
        submitter,
        namesQueue,
        before: findMappedQueue(before, submission),
        after: findMappedQueue(after, submission),
        ...(turnsAway(after, submission) && !turnsAway(before, submission) && { isTurnedAway: true }),
      };
    };
    const usual = moveOf(ANYONE);
    const unusual = submitters.map(moveOf).filter(({ submitter: { name }, before, after }) => {
      const asUsual = (path: string | null) => path?.replace(/%(?:user|primary_group)/g, () => name) ?? null;
      return before !== asUsual(usual.before) || after !== asUsual(usual.after);
    });
    return [usual, ...unusual].filter(({ before, after }) => before !== after);
  });
}

function turnsAway(tree: QueueTree, submission: Submission): boolean {
  const { queue, rejection } = placeSubmission(tree, submission);
  return queue !== undefined && rejection !== undefined;
}

/** Those whom a rule names, and those who have a leaf of their own name that a rule with a variable can reach. */
function listMapped({ config: { mappingRules = [] }, queues }: QueueTree): Submitter[] {
  const named = mappingRules.flatMap(({ match }) =>
    match && !match.name.startsWith("%") ? [{ kind: match.by, name: match.name }] : [],
  );
  const targets = mappingRules.map(({ action }) => (action.kind === "reject" ? "" : action.target));
  const owners = (kind: Submitter["kind"], variable: RegExp) =>
    targets.some((target) => variable.test(target))
      ? queues
          .filter(({ isLeaf, spec }) => isLeaf && spec.name !== "default")
          .map(({ spec: { name } }) => ({ kind, name }))
      : [];
  return [...named, ...owners("user", /%user$/), ...owners("group", /%(?:primary|secondary)_group$/)];
}

/** What is not known of the submitter stays a variable, and so shows in the path as `root.users.%user`. */
function submissionOf({ kind, name }: Submitter, namesQueue: boolean): Submission {
  return {
    user: kind === "user" ? name : "%user",
    groups: kind === "group" ? [name, name] : ["%primary_group"],
    applicationName: kind === "application" ? name : "",
    queue: namesQueue ? NAMED_QUEUE : undefined,
  };
}

const keyOf = ({ kind, name }: Submitter) => `${kind} ${name}`;
const byKey = (submitters: readonly Submitter[]) => new Map(submitters.map((each) => [keyOf(each), each]));
