import { DEFAULT_CONFIDENCE, judgeLimit, type LikelyTime } from "@plancast/workload";
import { formatDollars, formatSeconds } from "../format.js";
import type { EstimateReport } from "../schemas/estimate.js";
import { formatProbability } from "../text/amounts.js";
import type { Caveats } from "./caveats.js";
import type { JobFindings } from "./job-findings.js";

type Gate = EstimateReport["gates"][number];
type Figure = "seconds" | "dollars";

/** A request's deadline and budget, each of which becomes a gate, and how sure they must be. */
export type GateLimits = Partial<Record<Gate["name"] | "confidence", number>>;

/** How a job's own time becomes the time and the cost that a gate is about. */
export interface Odds {
  probabilityOf(figure: Figure, limit: number, job: LikelyTime): number;
  figureAt(figure: Figure, probability: number, job: LikelyTime): number;
}

/** A limit that is suggested must still be enough once it is printed with three digits. */
const ROUNDING_UP = 1.005;

const CHARTED_ODDS = [0.01, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.95, 0.99];

const MEASURES = {
  maxSeconds: { figure: "seconds", verb: "takes", format: formatSeconds },
  maxDollars: { figure: "dollars", verb: "costs", format: formatDollars },
} as const;

/** A gate for each limit. `figures` are those of the typical run. */
export function describeGates(
  { confidence = DEFAULT_CONFIDENCE, ...limits }: GateLimits,
  figures: Readonly<Record<Figure, number>>,
  { details: { seconds }, range, oddsRange = range, caveats }: JobFindings,
  odds: Odds,
): Gate[] {
  const { failure, condition, worstCase } = caveats;
  const job: LikelyTime = { seconds, range: caveats.doubt === undefined ? oddsRange : range };
  const stretch = worstCase && seconds > 0 ? Math.max(1, worstCase.seconds / seconds) : 1;
  const worst: LikelyTime = { seconds: stretch * seconds, range: [stretch * job.range[0], stretch * job.range[1]] };
  return (["maxSeconds", "maxDollars"] as const).flatMap((name) => {
    const limit = limits[name];
    if (limit === undefined) return [];
    const { figure, verb, format } = MEASURES[name];
    const unpriced = name === "maxDollars" ? caveats.unpriced : undefined;
    const doubt = caveats.doubt ?? unpriced;
    const [probability = 0, worstProbability = 0] = failure
      ? []
      : [job, worst].map((time) => odds.probabilityOf(figure, limit, time));
    const { verdict, cause } = judgeLimit(
      {
        probability,
        worstProbability,
        fails: failure !== undefined,
        isGuess: doubt !== undefined,
        isLowerBound: condition !== undefined,
      },
      confidence,
    );
    const estimate = figures[figure];
    const summary = `the job ${verb} ${format(estimate)}`;
    const sureText = (time: LikelyTime) => {
      const sure = odds.figureAt(figure, confidence, time);
      return sure === Infinity
        ? "too many runs never finish"
        : `a limit of ${format(ROUNDING_UP * sure)} would be ${formatProbability(confidence)} sure`;
    };
    const messages = {
      fails: () => failure,
      guess: () => doubt,
      unlikely: () =>
        estimate > limit
          ? `${summary}, ${format(estimate - limit)} over the limit of ${format(limit)}; its odds of keeping that are ${formatProbability(probability)}`
          : `${summary}, but is only ${formatProbability(probability)} likely to keep the limit of ${format(limit)}; ${sureText(job)}`,
      "lower-bound": () => `${summary} ${condition}`,
      "worst-case": () => `${summary}, but ${format(odds.figureAt(figure, 0.5, worst))} ${worstCase?.when}`,
      within: () =>
        `${summary}, and is ${formatProbability(worstProbability)} likely to be within the limit of ${format(limit)}`,
    };
    const stated = verdict === "missed" ? probability : worstProbability;
    const quantiles = CHARTED_ODDS.map((share) => ({
      probability: share,
      limit: odds.figureAt(figure, share, verdict === "missed" ? job : worst),
    }));
    return {
      name,
      limit,
      verdict,
      ...(!unpriced && { probability: stated }),
      confidence,
      message: messages[cause]() ?? summary,
      quantiles: unpriced || failure ? undefined : quantiles.filter(({ limit }) => limit < Infinity),
    };
  });
}

/** Whether the job finishes, and every gate is met. */
export function isOk({ failure }: Caveats, gates: readonly Gate[]): boolean {
  return failure === undefined && gates.every(({ verdict }) => verdict === "met");
}
