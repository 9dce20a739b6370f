import type { Queue } from "../queue.js";

/** Who may submit to a queue, or administer it. */
export interface Acl {
  /** Everyone is allowed. */
  readonly isOpen?: boolean;
  readonly users?: readonly string[];
  readonly groups?: readonly string[];
}

/** Either of a queue's two ACLs allows a submission. Unless they are set, the root's are open and all others closed. */
export function aclsOf({ spec, parent }: Queue): { readonly acl: Acl; readonly setting: string }[] {
  const unset = { isOpen: parent === undefined };
  return [
    { acl: spec.submitAcl ?? unset, setting: "acl_submit_applications" },
    { acl: spec.adminAcl ?? unset, setting: "acl_administer_queue" },
  ];
}

/** The first ACL of these queues that lets the user submit. */
export function grantingAcl(queues: readonly Queue[], user: string, groups: readonly string[]) {
  const allows = (acl: Acl) =>
    acl.isOpen || acl.users?.includes(user) || groups.some((group) => acl.groups?.includes(group));
  return queues
    .flatMap((member) => aclsOf(member).map((entry) => ({ ...entry, queue: member.path })))
    .find(({ acl }) => allows(acl));
}
