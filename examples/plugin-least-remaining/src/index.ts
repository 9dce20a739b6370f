import type { ApplicationState, PolicyDefinition } from "@plancast/scheduler";

/** Serves first the application that still asks for the least memory, so that small jobs overtake large ones. */
const leastRemaining: PolicyDefinition<ApplicationState> = {
  name: "least-remaining",
  create: () => ({
    description: "least remaining demand",
    follows: { use: true, demand: true, cluster: false },
    rank: ({ pending: [memoryMiB = 0] = [], sequence = 0 }) => [memoryMiB, sequence],
  }),
};

export default { name: "least-remaining", apiVersion: 1, applicationPolicies: [leastRemaining] } as const;
