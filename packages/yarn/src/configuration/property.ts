import type { Diagnostic, SourcePosition } from "@plancast/diagnostics";

export const PREFIX = "yarn.scheduler.capacity.";

/** One key of a configuration, with where it was set. */
export interface Property {
  readonly key: string;
  /** Not trimmed: in an ACL, spaces have meaning. Empty counts as absent. */
  readonly value: string;
  readonly isFinal?: boolean;
  readonly position: SourcePosition;
}

export interface PropertyFile {
  readonly properties: readonly Property[];
  readonly diagnostics: readonly Diagnostic[];
  /** It holds a whole `yarn-site.xml`, so what it leaves out has Hadoop's default. */
  readonly holdsSite?: boolean;
}

export function isAclKey(key: string): boolean {
  return /\.acl_(?:submit_applications|administer_queue)$/.test(key);
}

export function quoted(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}...` : text);
}
