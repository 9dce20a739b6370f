import { type Diagnostic, InputError } from "@plancast/diagnostics";
import type { EventLog, LoggedStage, LoggedTask, StageTotals } from "./event-log.js";

/** About 250 MB of memory. */
const MAX_TASKS = 2_000_000;

type Fields = Readonly<Record<string, unknown>>;

interface OpenStage {
  readonly id: number;
  name: string;
  parents: readonly number[];
  submittedMs?: number;
  readonly tasks: LoggedTask[];
  readonly totals: StageTotals;
}

/** An event that lacks what it must have. The reader adds its place. */
export class BadEvent extends Error {}

const fieldsOf = (value: unknown): Fields => (typeof value === "object" && value !== null ? (value as Fields) : {});
const amountOf = (value: unknown) => (typeof value === "number" && value > 0 ? value : 0);

function required(fields: Fields, name: string): number {
  const value = fields[name];
  if (typeof value === "number" && Number.isFinite(value)) return value;
  throw new BadEvent(`"${name}" is not a number`);
}

/** Gathers events in any order, since the files of a rolled log may come in any. */
export class Events {
  readonly #stages = new Map<string, OpenStage>();
  readonly #added = new Map<string, { cores: number; addedMs: number }>();
  readonly #removed = new Map<string, number>();
  readonly #settings = new Map<string, string>();
  #application: { name: string; startMs: number } | undefined;
  #sparkVersion: string | undefined;
  #endMs: number | undefined;
  #jobs = 0;
  #tasks = 0;
  #lastMs = 0;

  /** By the name of the event, after `SparkListener`. Other events are not even parsed. */
  readonly handlers: ReadonlyMap<string, (event: Fields) => void> = new Map([
    ["LogStart", (event) => this.#logStart(event)],
    ["ApplicationStart", (event) => this.#applicationStart(event)],
    ["ApplicationEnd", (event) => this.#applicationEnd(event)],
    ["EnvironmentUpdate", (event) => this.#environment(event)],
    ["ExecutorAdded", (event) => this.#executorAdded(event)],
    ["ExecutorRemoved", (event) => this.#removed.set(String(event["Executor ID"]), this.#timeOf(event, "Timestamp"))],
    ["StageSubmitted", (event) => this.#stageInfo(event)],
    ["StageCompleted", (event) => this.#stageInfo(event)],
    ["TaskEnd", (event) => this.#taskEnd(event)],
    ["JobEnd", (event) => this.#jobEnd(event)],
  ] satisfies [string, (event: Fields) => void][]);

  #logStart(event: Fields): void {
    this.#sparkVersion = String(event["Spark Version"]);
  }

  #applicationStart(event: Fields): void {
    if (this.#application)
      throw new BadEvent("a second application starts here; give the log of one attempt of one application");
    this.#application = { name: String(event["App Name"] ?? ""), startMs: this.#timeOf(event, "Timestamp") };
  }

  #applicationEnd(event: Fields): void {
    this.#endMs = this.#timeOf(event, "Timestamp");
  }

  #jobEnd(event: Fields): void {
    this.#jobs++;
    this.#lastMs = Math.max(this.#lastMs, amountOf(event["Completion Time"]));
  }

  #environment(event: Fields): void {
    for (const [key, value] of Object.entries(fieldsOf(event["Spark Properties"])))
      this.#settings.set(key, String(value));
  }

  #executorAdded(event: Fields): void {
    const cores = required(fieldsOf(event["Executor Info"]), "Total Cores");
    this.#added.set(String(event["Executor ID"]), { cores, addedMs: this.#timeOf(event, "Timestamp") });
  }

  #stageInfo(event: Fields): void {
    const info = fieldsOf(event["Stage Info"]);
    const stage = this.#stageOf(info);
    stage.name = String(info["Stage Name"] ?? "").slice(0, 200);
    stage.parents = [info["Parent IDs"]].flat().filter((id) => typeof id === "number");
    stage.submittedMs ??= amountOf(info["Submission Time"]) || undefined;
  }

  #taskEnd(event: Fields): void {
    const [info, metrics] = [fieldsOf(event["Task Info"]), fieldsOf(event["Task Metrics"])];
    const reason = fieldsOf(event["Task End Reason"]).Reason;
    // A killed task is the loser of a speculation, and a resubmitted one repeats a task that has ended before.
    if (info.Killed === true || reason === "Resubmitted") return;
    if (++this.#tasks > MAX_TASKS) throw new BadEvent(`the log has more than the limit of ${MAX_TASKS} tasks`);
    const [input, shuffle] = [fieldsOf(metrics["Input Metrics"]), fieldsOf(metrics["Shuffle Read Metrics"])];
    const { tasks, totals } = this.#stageOf(event);
    const launchMs = this.#timeOf(info, "Launch Time");
    const finishMs = Math.max(launchMs, this.#timeOf(info, "Finish Time"));
    tasks.push({
      executor: String(info["Executor ID"]),
      launchMs,
      finishMs,
      runMs: Math.min(finishMs - launchMs, amountOf(metrics["Executor Run Time"])),
      cpuMs: Math.round(
        (amountOf(metrics["Executor CPU Time"]) + amountOf(metrics["Executor Deserialize CPU Time"])) / 1e6,
      ),
      fetchWaitMs: amountOf(shuffle["Fetch Wait Time"]),
      records: amountOf(input["Records Read"]) + amountOf(shuffle["Total Records Read"]),
      inputBytes: amountOf(input["Bytes Read"]),
    });
    totals.garbageCollectionMs += amountOf(metrics["JVM GC Time"]);
    totals.shuffleBytes += amountOf(fieldsOf(metrics["Shuffle Write Metrics"])["Shuffle Bytes Written"]);
    totals.spilledBytes += amountOf(metrics["Disk Bytes Spilled"]);
    totals.failedTasks += Number(info.Failed === true);
  }

  #stageOf(fields: Fields): OpenStage {
    const id = required(fields, "Stage ID");
    const key = `${id}.${fields["Stage Attempt ID"] ?? 0}`;
    let stage = this.#stages.get(key);
    if (!stage) {
      const totals = {
        garbageCollectionMs: 0,
        shuffleBytes: 0,
        spilledBytes: 0,
        failedTasks: 0,
      };
      stage = { id, name: "", parents: [], tasks: [], totals };
      this.#stages.set(key, stage);
    }
    return stage;
  }

  #timeOf(fields: Fields, name: string): number {
    const ms = required(fields, name);
    if (ms >= 1e9 && ms < 1e10)
      throw new BadEvent(`"${name}" is in seconds since 1970, where Spark writes milliseconds`);
    this.#lastMs = Math.max(this.#lastMs, ms);
    return ms;
  }

  finish(file: string | undefined, diagnostics: readonly Diagnostic[]): EventLog {
    if (!this.#application) {
      const fix = "give a Spark event log from its start; of a rolled log, give the folder";
      throw new InputError({
        code: "no-application",
        message: "no application starts in this log",
        fix,
        file,
        line: 1,
      });
    }
    const stages = [...this.#stages.values()].flatMap((stage): LoggedStage[] => {
      const [first] = stage.tasks.sort((a, b) => a.launchMs - b.launchMs);
      return first ? [{ ...stage, submittedMs: Math.min(stage.submittedMs ?? Infinity, first.launchMs) }] : [];
    });
    const cpusPerTask = Number(this.#settings.get("spark.task.cpus")) || 1;
    const executors = [...this.#added].map(([id, { cores, addedMs }]) => ({
      id,
      slots: Math.max(1, Math.floor(cores / cpusPerTask)),
      addedMs,
      removedMs: this.#removed.get(id),
    }));
    const isComplete = this.#endMs !== undefined;
    const unended: Diagnostic = {
      code: "log-in-progress",
      severity: "warning",
      message: "the application has not ended in this log, so only what it had done is replayed",
      fix: "use the log of a run that has ended",
      file,
    };
    return {
      ...this.#application,
      sparkVersion: this.#sparkVersion,
      endMs: this.#lastMs,
      isComplete,
      jobs: this.#jobs,
      stages: stages.sort((a, b) => a.submittedMs - b.submittedMs || a.id - b.id),
      executors,
      settings: this.#settings,
      diagnostics: isComplete ? diagnostics : [...diagnostics, unended],
    };
  }
}
