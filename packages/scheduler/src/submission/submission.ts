/** Who submits an application, and to which queue. */
export interface Submission {
  readonly user: string;
  /** The user's groups, starting with the primary group. */
  readonly groups?: readonly string[];
  /** The queue that the user asks for, by full path or short name. By default `default`. */
  readonly queue?: string;
  readonly applicationName?: string;
  /** Set this if `queue` is known to be the final queue. Mapping rules and ACLs are then skipped. */
  readonly isPlaced?: boolean;
}
