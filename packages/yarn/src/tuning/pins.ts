import { closestName, InputError } from "@plancast/diagnostics";
import { findQueue } from "@plancast/scheduler";
import { PREFIX, type Property, quoted } from "../configuration/property.js";
import { findQueuesAlong } from "../queues/check-keys.js";
import { GLOBAL_SETTINGS, QUEUE_SETTINGS } from "../queues/known-keys.js";
import type { LoadedScheduler } from "../queues/load-scheduler.js";
import { isUnder } from "./goals.js";
import { PREEMPTION_KEY } from "./levers.js";
import type { TuningQuestion } from "./trials.js";

/** Gives the test of whether an edit is forbidden. A pinned global setting may not be overridden in any queue either. */
export function readPins({ pinned = [], keepsSite, loaded }: TuningQuestion): (edit: Property) => boolean {
  const stems = pinned.map((text) => readPin(text.trim(), loaded));
  const globals = GLOBAL_SETTINGS.filter((setting) => stems.includes(PREFIX + setting));
  return ({ key }) =>
    (keepsSite && !key.startsWith(PREFIX)) ||
    stems.some((stem) => isUnder(key, stem)) ||
    globals.some((setting) => key.endsWith(`.${setting}`));
}

/** A misspelt pin would protect nothing, so each must name a queue, or a key that exists or could. */
function readPin(name: string, { tree, configuration }: LoadedScheduler): string {
  const key = name.startsWith("yarn.") ? name : PREFIX + (findQueue(tree, name)?.path ?? name);
  const rest = key.slice(PREFIX.length);
  const queue = findQueuesAlong(tree, rest.split(".")).at(-1);
  const ofQueue = queue && rest.slice(queue.path.length + 1).replace(/^accessible-node-labels\.[^.]+\./, "");
  const [setting, known] = key.startsWith(PREFIX)
    ? [ofQueue ?? rest, queue ? ["", ...QUEUE_SETTINGS] : GLOBAL_SETTINGS]
    : [key, [PREEMPTION_KEY, PREFIX + key.split(".").slice(3).join(".")]];
  if (configuration.property(key) || known.includes(setting)) return key;
  const likely = closestName(setting, known);
  throw new InputError({
    code: "unknown-key",
    message: `${quoted(name)} is no queue, and no key that is set or that the search can change`,
    fix: likely ? `did you mean ${likely}?` : "give a key such as root.etl.capacity, or a queue's path",
    option: "pin",
  });
}
