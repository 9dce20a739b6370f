import type { Cluster } from "@plancast/cluster";
import type { SizingStep } from "@plancast/spark";
import type { OptimizeReport } from "../schemas/optimize.js";
import { pluralize } from "../text/amounts.js";
import { executorsText } from "../text/job.js";
import { labelOf } from "./cluster.js";

const executorsOf = ({ executors }: Cluster) => executorsText({ executors });

/** Puts the steps from a logged cluster to the best one into words. */
export function describeSizing(steps: readonly SizingStep[]): Pick<OptimizeReport, "asLogged" | "changes"> {
  const [logged] = steps;
  if (!logged) return {};
  const isPriced = ({ cluster }: SizingStep) => cluster.executors.machine.pricePerHour > 0;
  return {
    asLogged: {
      label: isPriced(logged) ? labelOf(logged.cluster) : "its own cluster",
      seconds: logged.seconds,
      ...(isPriced(logged) && { dollars: logged.dollars }),
    },
    changes: steps.flatMap((step, at) => {
      const before = steps[at - 1];
      const { change: kind, cluster } = step;
      if (!before || kind === "logged") return [];
      const messages = {
        slots: `run ${pluralize(cluster.executors.count, "executor")} in place of ${before.cluster.executors.count}`,
        machines: `move to ${labelOf(cluster)}, with executors: ${executorsOf(cluster)}`,
        executors: `reshape the executors: ${executorsOf(cluster)}`,
      };
      const savedSeconds = before.seconds - step.seconds;
      return {
        kind,
        message: messages[kind],
        savedSeconds,
        ...(isPriced(before) && { savedDollars: before.dollars - step.dollars }),
      };
    }),
  };
}
