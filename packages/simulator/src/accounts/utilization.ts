import type { Vector } from "@plancast/resources";

const MAX_PERIODS = 240;

/** The cluster's use and capacity during one period of a run. Each is a vector of quantities times milliseconds. */
export interface UtilizationPeriod {
  readonly used: number[];
  readonly capacity: number[];
}

/** Integrates the cluster's use over periods, which double in length as the run goes on. */
export class Utilization {
  periodMs = 1000;
  periods: UtilizationPeriod[] = [];

  /** Adds an interval of constant use. Times count from the start of the first period. */
  record(fromMs: number, toMs: number, used: Vector, capacity: Vector): void {
    while (toMs > MAX_PERIODS * this.periodMs) this.coarsen();
    for (let startMs = fromMs; startMs < toMs; ) {
      const index = Math.floor(startMs / this.periodMs);
      const endMs = Math.min(toMs, (index + 1) * this.periodMs);
      const period = this.periods[index] ?? { used: used.map(() => 0), capacity: used.map(() => 0) };
      this.periods[index] = period;
      for (let type = 0; type < used.length; type++) {
        period.used[type] = (period.used[type] as number) + (used[type] as number) * (endMs - startMs);
        period.capacity[type] = (period.capacity[type] as number) + (capacity[type] as number) * (endMs - startMs);
      }
      startMs = endMs;
    }
  }

  private coarsen(): void {
    const sum = (a: number[], b: number[] = []) => a.map((quantity, type) => quantity + (b[type] ?? 0));
    this.periods = this.periods.flatMap(({ used, capacity }, index, all) =>
      index % 2 === 0
        ? [{ used: sum(used, all[index + 1]?.used), capacity: sum(capacity, all[index + 1]?.capacity) }]
        : [],
    );
    this.periodMs *= 2;
  }
}

/** The mean fraction of the cluster that was in use during these periods, for each resource type. */
export function meanUtilization(periods: readonly UtilizationPeriod[]): number[] {
  const sumOf = (part: keyof UtilizationPeriod, type: number) =>
    periods.reduce((sum, period) => sum + (period[part][type] ?? 0), 0);
  return periods[0]?.used.map((_, type) => sumOf("used", type) / (sumOf("capacity", type) || Infinity)) ?? [];
}
