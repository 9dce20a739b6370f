import { type EstimateReport, formatBytes, formatDollars, formatSeconds } from "@plancast/sdk";
import { counted, facts, firstOf, section, table } from "./layout.js";

export function answerLine({ fits, seconds, dollars, cluster }: EstimateReport, isLowerBound: boolean): string {
  const { driver, workers, worker } = cluster;
  const machines = worker ? `${driver} with ${workers} x ${worker}` : driver;
  const [time, cost] = [formatSeconds(seconds), formatDollars(dollars)];
  const bound = isLowerBound ? "at least " : "";
  return fits
    ? `Takes ${bound}${time} and costs ${bound}${cost} on ${machines}.`
    : `With enough memory it would take ${bound}${time} and cost ${bound}${cost} on ${machines}.`;
}

export function rangeLine({ lowSeconds, highSeconds, lowDollars, highDollars }: EstimateReport["range"]): string {
  const [least, most] = [formatDollars(lowDollars), formatDollars(highDollars)];
  return `Likely range: ${formatSeconds(lowSeconds)} to ${formatSeconds(highSeconds)}${least === most ? "" : `, and ${least} to ${most}`}.`;
}

export function gateLines(gates: EstimateReport["gates"]): string[] {
  return gates.map(({ verdict, message }) => `Gate ${verdict}: ${message}.`);
}

/** The texts whose amount is not zero. */
export function listed(parts: readonly (readonly [amount: number, text: string])[]): string {
  return parts.flatMap(([amount, text]) => (amount > 0 ? [text] : [])).join(", ");
}

/** A part for `listed`. */
export function moved(verb: string, bytes: number) {
  return [bytes, `${formatBytes(bytes)} ${verb}`] as const;
}

export function heldText(resourceSeconds: Readonly<Record<string, number>>): string {
  return `${counted(resourceSeconds.vcores ?? 0, "vcore-second")}, ${counted((resourceSeconds["memory-mb"] ?? 0) / 1024, "GiB-second")}`;
}

export function clusterLines(
  { cluster, bill, resourceSeconds }: EstimateReport,
  verbose: boolean,
  activity: { driver?: string; spark?: string } = {},
): string[] {
  const { executors, driverHeapBytes, derived } = cluster;
  const charged = (item: string, dollars: number) => [dollars, `${item} ${formatDollars(dollars)}`] as const;
  const rows = [
    ["driver", [`heap of ${formatBytes(driverHeapBytes)}`, activity.driver].filter(Boolean).join(", ")],
    [
      "executors",
      executors
        ? `${executors.count}, each with ${counted(executors.cores, "core")} and ${formatBytes(executors.heapBytes)}`
        : "",
    ],
    ["Spark", activity.spark ?? ""],
    ["holds", heldText(resourceSeconds)],
    ["launch", bill.launchSeconds > 0 ? `${formatSeconds(bill.launchSeconds)}, billed but not part of the time` : ""],
    [
      "bill",
      listed([
        [
          bill.machineDollars,
          `machines ${formatDollars(bill.machineDollars)} for ${formatSeconds(bill.billedSeconds)}`,
        ],
        charged("EMR fee", bill.serviceFeeDollars),
        charged("storage", bill.storageDollars),
      ]),
    ],
  ];
  return [
    ...facts(rows),
    ...firstOf(derived, verbose ? Infinity : 3, (shown) =>
      shown.map(({ key, value, reason }) => `  derived ${key} = ${value}: ${reason}`),
    ),
  ];
}

export function jobAssumptionSection(
  assumptions: readonly { flag?: string; message: string }[],
  verbose: boolean,
): string[] {
  return section(
    "Assumptions, each with the flag that overrides it",
    firstOf(assumptions, verbose ? Infinity : 10, (shown) =>
      table(
        "ll",
        shown.map(({ flag = "", message }) => [flag, message]),
      ),
    ),
  );
}
