import { type Diagnostic, type InputError, isInputError } from "@plancast/diagnostics";
import type { BillingTerms } from "./bill.js";
import { resolveLaunchSeconds, withCharges } from "./billing-terms.js";
import { driverBudgetBytes, resolveBudgets, resolveDriverHeapBytes } from "./budgets.js";
import { ec2Catalog } from "./catalogs/ec2-catalog.js";
import type { Billing, DriverSide, Machine, TaskSide } from "./cluster.js";
import type { ClusterFile, MachineEntry } from "./cluster-file.js";
import { isEc2TypeName } from "./ec2-rules.js";
import { grantExecutors, localExecutors } from "./executors.js";
import { Findings } from "./findings.js";
import { readSettings, type Settings } from "./settings.js";
import type { SparkSetting } from "./spark-conf.js";

/** What holds for every cluster that a search puts together. */
export interface MarketOptions {
  /** For clusters. Under `emr` a single machine is plain `ec2`. Default: `emr` if all priced machines are EC2 types. */
  readonly billing?: Billing;
  readonly launchSeconds?: number;
  /** They hold on every cluster. A machine that cannot meet them is left out. */
  readonly sparkSettings?: readonly SparkSetting[];
}

/**
 * The clusters that can be put together from some machines. It gives a cluster in its two halves, so that a search
 * need not resolve each pairing; `fileFor` resolves to the same figures.
 */
export class Market {
  /** With their fees and volumes filled in. */
  readonly machines: readonly Machine[];
  readonly billing: Billing;
  /** About the Spark settings. */
  readonly diagnostics: readonly Diagnostic[];
  readonly #options: MarketOptions;
  readonly #spark: Record<string, string>;
  readonly #settings: Settings;
  readonly #findings: () => Findings;
  #refusal: InputError | undefined;

  constructor(machines: readonly Machine[], options: MarketOptions = {}) {
    const { sparkSettings = [] } = options;
    const priced = machines.filter(({ pricePerHour }) => pricePerHour > 0);
    this.billing =
      options.billing ?? (priced.length > 0 && priced.every(({ name }) => isEc2TypeName(name)) ? "emr" : "none");
    this.#options = options;
    this.#spark = Object.fromEntries(sparkSettings.map(({ key, value }) => [key, value]));
    this.#findings = () => new Findings((path) => sparkSettings.findLast(({ key }) => key === path[1])?.position ?? {});
    const findings = this.#findings();
    this.#settings = readSettings({ driver: "", workers: 1, spark: this.#spark }, findings, false);
    resolveLaunchSeconds(this.billing, options.launchSeconds, findings);
    this.diagnostics = findings.diagnostics;
    const terms = { billing: this.billing, stated: true };
    this.machines = machines.map((machine) => withCharges("worker", machine, terms, this.#findings()));
  }

  /** Why the first machine to be left out was. */
  get refusal(): InputError | undefined {
    return this.#refusal;
  }

  terms(workers: number): BillingTerms {
    const billing = workers === 0 && this.billing === "emr" ? "ec2" : this.billing;
    return { billing, launchSeconds: resolveLaunchSeconds(billing, this.#options.launchSeconds, this.#findings()) };
  }

  driverSide(driver: Machine): DriverSide | undefined {
    return this.#unlessRefused((findings) => {
      const driverHeapBytes = resolveDriverHeapBytes(driver, this.#settings, findings);
      return { driver, driverHeapBytes, budgets: { driverBytes: driverBudgetBytes(driverHeapBytes) } };
    });
  }

  /** So many workers of a type; with none, that type alone in local mode. Only vcores and memory bear on the figures. */
  taskSide(machine: Machine, workers: number): TaskSide | undefined {
    return this.#unlessRefused((findings) => {
      const settings = this.#settings;
      const executors =
        workers > 0
          ? grantExecutors(machine, workers, settings, findings).executors
          : localExecutors(machine, resolveDriverHeapBytes(machine, settings, findings), settings, findings);
      return { workers, executors, budgets: resolveBudgets(0, executors, settings, findings) };
    });
  }

  /** It stands alone: a machine that is not the built-in one of its name is spelt out. */
  fileFor(driver: Machine, worker: Machine | undefined, workers: number): ClusterFile {
    const { billing, launchSeconds } = this.terms(workers);
    return {
      version: 1,
      driver: entryOf(driver),
      workers,
      ...(worker && { worker: entryOf(worker) }),
      billing,
      ...(this.#options.launchSeconds !== undefined && { launchSeconds }),
      ...(Object.keys(this.#spark).length > 0 && { spark: this.#spark }),
    };
  }

  #unlessRefused<Side>(resolve: (findings: Findings) => Side): Side | undefined {
    try {
      return resolve(this.#findings());
    } catch (error) {
      if (!isInputError(error)) throw error;
      this.#refusal ??= error;
      return undefined;
    }
  }
}

function entryOf(machine: Machine): MachineEntry {
  const listed = ec2Catalog.find(machine.name);
  if (!listed) return machine;
  const keys = Object.keys({ ...listed, ...machine }) as (keyof Machine)[];
  // What the entry leaves out would be taken from the built-in machine.
  return keys.every((key) => machine[key] === listed[key])
    ? machine.name
    : { ...machine, emrMemoryGiB: machine.emrMemoryGiB ?? machine.memoryGiB };
}
