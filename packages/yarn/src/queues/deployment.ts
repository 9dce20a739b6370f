import { PREFIX } from "../configuration/property.js";
import { checkLiveRefresh, type LoadedScheduler } from "./load-scheduler.js";
import type { KeyDiagnostic } from "./values.js";

const STORE_KEY = "yarn.scheduler.configuration.store.class";
/** With one of these stores, the ResourceManager keeps the queues itself and refuses `refreshQueues`. */
const MUTABLE_STORES = ["memory", "leveldb", "zk", "fs"];
/** The keys of `yarn-site.xml` that a refresh reads again: the largest container, and the settings of preemption. */
const REFRESHED = /maximum-allocation|^yarn\.resourcemanager\.(?:scheduler\.monitor|monitor\.capacity)\./;

/** How a change reaches a running ResourceManager. */
export interface Deployment {
  /** Whether `yarn rmadmin -refreshQueues` would be accepted, even if it left part of the change out. */
  readonly accepted: boolean;
  /** What applies the whole change. Absent if the ResourceManager would refuse it while it runs. */
  readonly needs?: "refresh" | "restart" | "mutation-api";
  readonly diagnostics: readonly KeyDiagnostic[];
}

/** Finds how to get from `running` to `next`, which differ in `changedKeys`. */
export function planDeployment(
  running: LoadedScheduler,
  next: LoadedScheduler,
  changedKeys: readonly string[],
): Deployment {
  const isSameMinimum =
    running.tree.config.types.minimumAllocation.join() === next.tree.config.types.minimumAllocation.join();
  const isMutable = MUTABLE_STORES.includes(running.configuration.get(STORE_KEY)?.trim() ?? "");
  const isFixedAtStart = (key: string) =>
    key.startsWith("yarn.") &&
    !key.startsWith(PREFIX) &&
    (isMutable || !REFRESHED.test(key)) &&
    !(isSameMinimum && key.includes("minimum-allocation"));
  const ofSite = changedKeys.filter(isFixedAtStart).map(
    (key): KeyDiagnostic => ({
      code: "needs-restart",
      severity: "warning",
      key,
      message: `a refresh does not apply ${key}`,
      fix: `restart the ${key.startsWith("yarn.nodemanager.") ? "NodeManagers" : "ResourceManager"} instead`,
      ...next.configuration.property(key)?.position,
    }),
  );
  const diagnostics = [...checkLiveRefresh(running, next), ...ofSite];
  if (diagnostics.some(({ severity }) => severity === "error")) return { accepted: false, diagnostics };
  const needsRestart = diagnostics.some(({ code }) => code === "needs-restart");
  if (!isMutable) return { accepted: true, needs: needsRestart ? "restart" : "refresh", diagnostics };
  const stored: KeyDiagnostic = {
    code: "needs-mutation-api",
    severity: "info",
    key: STORE_KEY,
    message:
      "the ResourceManager keeps the queues in its own store, so it refuses refreshQueues and ignores capacity-scheduler.xml",
    fix: "send the queues' keys to /ws/v1/cluster/scheduler-conf",
    ...running.configuration.property(STORE_KEY)?.position,
  };
  return { accepted: false, needs: needsRestart ? "restart" : "mutation-api", diagnostics: [...diagnostics, stored] };
}
