import type { BillingTerms, Cluster } from "@plancast/cluster";
import { type ClusterFactory, createLaunch } from "@plancast/cluster";
import type { Diagnostic } from "@plancast/diagnostics";
import type { ExecutionMode } from "@plancast/ir";
import type {
  Choice,
  Goal,
  Offer,
  SearchResult,
  Sensitivity,
  SensitivityScenario,
  Space,
  SpaceOptions,
} from "@plancast/optimizer";
import { sureFiguresOf } from "@plancast/optimizer";
import type { JobHistory, JobSource } from "@plancast/workload";
import { formatSeconds } from "../format.js";
import { flagOf } from "../options.js";
import type { OptimizeReport } from "../schemas/optimize.js";
import { describeBill, describeCluster, gatesOn, labelOf, pricedRange } from "./cluster.js";
import { isOk } from "./gates.js";
import type { JobFindings } from "./job-findings.js";
import { describeChoice, describeMargin, describeNextRun } from "./margin.js";
import { flagsToQualify, whyNoneQualifies } from "./nearest.js";
import type { SlowdownExplainer } from "./runners-up.js";
import { howItLoses, whyItLoses } from "./runners-up.js";

const MAY_NOT_FIT: Diagnostic = {
  code: "may-not-fit",
  severity: "warning",
  message: "with the assumed sizes, the job is short of memory or disk on every cluster allowed",
  fix: "state the sizes, or allow machines with more memory or disk; an estimate with `replan` says what is short",
};

const UNPRICED: Diagnostic = {
  code: "machines-unpriced",
  severity: "warning",
  message: "the best cluster's machines have no price, so it is the one that holds the fewest core-seconds",
  fix: 'state their "pricePerHour"',
};

const SCENARIOS: Readonly<Record<SensitivityScenario, string>> = {
  slower: "everything takes twice as long",
  faster: "everything takes half as long",
  "more-iterations": "guessed loops run 3 times as often",
  "fewer-iterations": "guessed loops run a third as often",
  denser: "guessed matrices are 3 times as dense",
  sparser: "guessed matrices are a third as dense",
  likelier: "guessed conditions hold 9 times in 10",
  rarer: "guessed conditions hold 1 time in 10",
};

/** What the report of a search needs to know about the job, whatever its kind. */
export interface SearchedJob {
  readonly source: JobSource;
  /** The past runs from which the next one is chosen. */
  readonly history?: JobHistory;
  /** Set if the job never ends, to the reason. */
  readonly endless?: string;
  findingsOn(cluster: Cluster): JobFindings;
  /** What the report adds about the best cluster, such as the changes from a logged run. */
  detailsOn?(best: Cluster): Pick<OptimizeReport, "asLogged" | "changes" | "findings">;
  readonly explainSlowdown?: SlowdownExplainer;
  /** The execution mode to launch a SystemDS job in. */
  modeOn?(cluster: Cluster): ExecutionMode;
}

/** What was asked of a search. */
export interface SearchQuestion extends Omit<SpaceOptions, "cluster" | "machines"> {
  readonly goal: OptimizeReport["goal"];
  readonly bestOnly?: boolean;
  /** Gives every point of the frontier its launch files. */
  readonly launchFiles?: boolean;
  /** Where the machines and their prices come from. */
  readonly source: string;
  readonly outputFolder?: string;
  readonly diagnostics: readonly Diagnostic[];
}

/** Leaves out the notes on settings that a job brings along, which have no position. */
const isOfUser = ({ file, option }: Diagnostic) => file !== undefined || option !== undefined;

/** The report of `optimize`. */
export function optimizeReport(found: SearchResult, job: SearchedJob, question: SearchQuestion): OptimizeReport {
  const result = job.endless
    ? { ...found, best: undefined, frontier: [], runnersUp: [], sensitivity: [], nearest: [], nextRun: undefined }
    : found;
  const { best, nearest, space, factory, resolve } = result;
  const { goal } = question;
  const ranged = (choice: Choice) => {
    const cluster = resolve(choice);
    const range = pricedRange(cluster, job.source.rangeOn(cluster, choice.seconds));
    return { ...describeChoice(choice), range, ...(choice.margin !== undefined && { sure: sureFiguresOf(choice) }) };
  };
  const launchOn = (cluster: Cluster) => ({
    ...createLaunch(cluster),
    mode: job.modeOn?.(cluster),
    config: cluster.runtime.configFile?.name,
  });
  const shown = best ?? nearest[0];
  const cluster = shown && resolve(shown);
  const findings = cluster && job.findingsOn(cluster);
  const { details, caveats = {} } = findings ?? {};
  const gates = best && cluster && findings ? gatesOn(cluster, goal, findings) : [];
  const { explainSlowdown } = job;
  const whySlower = cluster && explainSlowdown && ((offer: Offer) => explainSlowdown(cluster, resolve(offer)));
  const whyNone = () =>
    `${whyNoneQualifies(result, goal, job.findingsOn)}${caveats.doubt ? `. But ${caveats.doubt}` : ""}`;
  return {
    version: 1,
    ok: best !== undefined && isOk(caveats, gates),
    goal,
    best: best ? ranged(best) : null,
    frontier: question.bestOnly
      ? []
      : result.frontier.map((choice) => ({
          ...ranged(choice),
          ...(question.launchFiles && { launch: launchOn(resolve(choice)) }),
        })),
    runnersUp: result.runnersUp.map(({ offer, change }) => ({
      ...ranged(offer),
      change,
      reason: whyItLoses(offer, best ?? offer, goal, whySlower),
    })),
    sensitivity: result.sensitivity.map((each) => describeSensitivity(each, goal)),
    nearest: nearest.map((choice) => ({
      ...ranged(choice),
      flags: flagsToQualify(choice, { ...question, ...goal }, space),
    })),
    margin: describeMargin(result, goal, job.findingsOn),
    nextRun: describeNextRun(result),
    history: details?.history,
    inputs: details?.inputs,
    failure: best ? undefined : job.endless ? `the job never ends, since ${job.endless}` : whyNone(),
    ...(best &&
      cluster && {
        launch: { ...launchOn(cluster), folder: question.outputFolder },
        resolved: describeCluster(cluster),
        ...job.detailsOn?.(cluster),
        disks: details?.disks,
        bill: describeBill(cluster, best.seconds),
      }),
    unknown: details?.unknown ?? [],
    gates,
    searched: {
      source: question.source,
      machines: factory ? space.drivers.length : 2,
      clusters: result.clusters,
      plans: result.plans,
      minWorkers: space.minWorkers,
      maxWorkers: space.maxWorkers,
      maxCores: space.maxCores < Infinity ? space.maxCores : undefined,
    },
    assumptions: [
      ...(details?.assumptions.filter(({ kind }) => kind !== "mode") ?? []),
      ...limitAssumptions(question, space),
      ...(factory && question.billing === undefined ? [billingAssumption(factory)] : []),
    ],
    diagnostics: [
      ...question.diagnostics,
      ...(factory?.diagnostics ?? []).filter(isOfUser),
      ...(details?.diagnostics ?? []),
      ...(best?.dollars === 0 && goal.objective === "dollars" ? [UNPRICED] : []),
      ...(result.mayNotFit && best ? [MAY_NOT_FIT] : []),
    ],
  };
}

function describeSensitivity(
  { scenario, holds, chosen, better }: Sensitivity<Choice>,
  goal: Goal,
): OptimizeReport["sensitivity"][number] {
  const lossOf = (subject: string) =>
    chosen ? `${subject} ${howItLoses(goal, better ?? chosen, chosen)}` : "the job no longer fits it";
  return {
    scenario: SCENARIOS[scenario],
    holds,
    seconds: chosen?.seconds ?? null,
    dollars: chosen?.dollars ?? null,
    better: better && describeChoice(better),
    message: holds
      ? "it stays the best"
      : better
        ? `${labelOf(better)} wins, and ${lossOf("this one")}`
        : `${lossOf("it")}, and no rival qualifies`,
  };
}

function limitAssumptions(question: SearchQuestion, space: Space): OptimizeReport["assumptions"] {
  return (
    [
      ["maxWorkers", "workers"],
      ["maxCores", "cores"],
    ] as const
  )
    .filter(([name]) => question[name] === undefined && space[name] < Infinity)
    .map(([name, noun]) => ({
      kind: "limit",
      value: space[name],
      message: `no cluster of more than ${space[name]} ${noun} is tried`,
      flag: `${flagOf(name)} ${space[name]}`,
    }));
}

function billingAssumption(factory: ClusterFactory): OptimizeReport["assumptions"][number] {
  const { billing } = factory;
  const alone = factory.terms(0);
  const billedAs = (terms: BillingTerms) =>
    `as on ${terms.billing.toUpperCase()} with ${formatSeconds(terms.launchSeconds)}`;
  const message = !alone.tariff
    ? "machines cost their price for the time of the job, and nothing else"
    : alone.billing === billing
      ? `machines are billed ${billedAs(alone)} of launch`
      : `a cluster is billed ${billedAs(factory.terms(1))} of launch, and one machine ${billedAs(alone)}`;
  return { kind: "billing", value: billing, message, flag: `--billing ${billing}` };
}
