import { InputError } from "@plancast/diagnostics";
import { absoluteCapacity, type CapacityCalculator, percentCapacity, weightCapacity } from "./capacity/calculators.js";
import { type ApplicationState, builtinApplicationPolicies } from "./ordering/application-policies.js";
import type { PolicyDefinition } from "./ordering/policy.js";
import { builtinQueuePolicies, type QueueState } from "./ordering/queue-policies.js";

/** What a caller adds to the built-in policies and calculators. */
export interface SchedulerExtensions {
  /** For leaves. */
  readonly applicationPolicies?: readonly PolicyDefinition<ApplicationState>[];
  /** For parents. */
  readonly queuePolicies?: readonly PolicyDefinition<QueueState>[];
  /** They take their turn after percentages, and before the weights that share what is left. */
  readonly capacityCalculators?: readonly CapacityCalculator[];
}

export function withBuiltins(added: SchedulerExtensions = {}): Required<SchedulerExtensions> {
  const { applicationPolicies = [], queuePolicies = [], capacityCalculators = [] } = added;
  return {
    applicationPolicies: joined(builtinApplicationPolicies, applicationPolicies),
    queuePolicies: joined(builtinQueuePolicies, queuePolicies),
    capacityCalculators: joined([absoluteCapacity, percentCapacity], capacityCalculators, [weightCapacity]),
  };
}

function joined<Definition extends { readonly name: string }>(...lists: (readonly Definition[])[]): Definition[] {
  // Keeping the last of a repeated definition lets a joined registry be joined again.
  const all = lists.flat().filter((definition, index, flat) => flat.lastIndexOf(definition) === index);
  const clash = all.find(({ name }, index) => all.findIndex((other) => other.name === name) < index);
  if (!clash) return all;
  const message = `the policy or calculator "${clash.name}" is defined twice`;
  throw new InputError({ code: "duplicate-definition", message, fix: "rename one of the two" });
}
