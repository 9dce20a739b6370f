import { closestName } from "@plancast/diagnostics";
import { convertUnitsTruncating, MEMORY, parseUnit, type ResourceTypes, type Unit } from "@plancast/resources";
import type { Capacity, CapacityCalculator, Quota } from "@plancast/scheduler";
import { quoted } from "../configuration/property.js";
import { type PropertyReader, parseJavaFloat } from "./values.js";

const MAX_WEIGHT = 10_000;
const UNSET = -1;
const UNIT = /^(?:[pnumkMGTP]|[KMGTP]i)$/;
const FORMS = "give a percentage such as 12.5 without the % sign, a weight such as 3w, or [memory=4Gi,vcores=2]";

export interface CapacityReadContext {
  readonly reader: PropertyReader;
  readonly types: ResourceTypes;
  readonly calculators: readonly CapacityCalculator[];
  readonly isLegacy: boolean;
}

export interface CapacityKey {
  readonly key: string;
  readonly isMaximum: boolean;
  readonly isLabelled: boolean;
  readonly isRoot: boolean;
  readonly hasChildren: boolean;
}

/** Reads a capacity or maximum. Hadoop parses the value once for each engine, and refuses it if either parse fails. */
export function readCapacity(context: CapacityReadContext, place: CapacityKey): Capacity | undefined {
  const text = context.reader.text(place.key);
  if (text === undefined) return undefined;
  const isAbsolute = /^\[[\w.,\-= /]+\]\n?$/.test(text);
  if (context.reader.isHadoop33 && !isAbsolute) return readPercentIn33(context, place, text);
  const entries = parseVectorEntries(text);
  const absolute = isAbsolute ? readAbsolute(context, place, text) : undefined;
  const scalar: Capacity = isAbsolute || entries ? {} : readScalar(context, place, text);
  if (place.isRoot || context.reader.isHadoop33) return { ...scalar, absolute };

  const byResource = entries ? readQuotas(context, place, entries) : parseUniformQuotas(context, text);
  const [first] = byResource;
  const isOneWeight = byResource.every(({ mode, value }) => mode === "weight" && value === first?.value);
  const isDropped = context.isLegacy
    ? entries && byResource.some(({ mode }) => mode !== "absolute")
    : byResource.length === 0;
  if (isDropped && (context.isLegacy || !place.isMaximum || Number(text) !== UNSET)) {
    const [cause, fix] = context.isLegacy
      ? ["legacy mode takes only absolute amounts in brackets", "set legacy-queue-mode.enabled to false"]
      : [
          "it has no memory, or a form that non-legacy mode ignores",
          "write it plainly on one line, with memory above 0",
        ];
    context.reader.report(
      "warning",
      place.key,
      "capacity-ignored",
      `${quoted(text)} is not applied as written: ${cause}`,
      fix,
    );
  }
  return { percent: scalar.percent, weight: isOneWeight && first ? first.value : scalar.weight, absolute, byResource };
}

function readPercentIn33(context: CapacityReadContext, place: CapacityKey, text: string): Capacity {
  const { key, isRoot, isMaximum, isLabelled } = place;
  if (isRoot && (isLabelled || !isMaximum)) return {};
  if (!/[w[]/.test(text)) return readScalar(context, place, text);
  const fix = text.includes("[")
    ? "Hadoop 3.3.6 takes only absolute amounts in brackets, as in [memory=4Gi,vcores=2]"
    : "Hadoop 3.3.6 has no weights, so give a percentage";
  return context.reader.invalid(key, fix) ?? {};
}

function readScalar(
  { reader, isLegacy }: CapacityReadContext,
  { key, isMaximum, isLabelled, isRoot }: CapacityKey,
  text: string,
): Capacity {
  const refuse = (fix: string) => reader.invalid(key, fix) ?? {};
  const isPlainMaximum = isMaximum && !isLabelled;
  if (text.endsWith("w") && !isPlainMaximum) {
    if (isMaximum) return {};
    const weight = parseJavaFloat(text.slice(0, text.indexOf("w")));
    if (weight === UNSET) return {};
    return weight !== undefined && weight >= 0 && weight <= MAX_WEIGHT
      ? { weight }
      : refuse(`give a weight from 0 to ${MAX_WEIGHT}`);
  }
  const percent = parseJavaFloat(text);
  if (isRoot && !isPlainMaximum) {
    if (percent !== 100)
      reader.report("info", key, "root-capacity-ignored", `${key} is ${quoted(text)}, but the root always has 100`);
    return {};
  }
  if (percent === undefined) {
    if (isMaximum)
      return refuse("give a percentage without the % sign, or [memory=4Gi,vcores=2]; a maximum cannot be a weight");
    return refuse(/w\s+$/.test(text) ? "remove the blank after the w" : FORMS);
  }
  if (isPlainMaximum && percent === UNSET) return { percent: 100 };
  if (percent >= 0 && Math.fround(percent) <= 100) return { percent };
  if (!isPlainMaximum) return refuse("give a percentage from 0 to 100");
  if (isLegacy)
    reader.report(
      "warning",
      key,
      "maximum-out-of-range",
      `${key} is ${percent}, which is out of range, but Hadoop uses it anyway`,
      "give 0 to 100",
    );
  return { percent };
}

/**
 * The names and amounts in a capacity vector such as `[memory=50%,vcores=2]`, or undefined if the text is not a vector.
 */
function parseVectorEntries(text: string): (readonly [name: string, amount: string])[] | undefined {
  const inner = /^\[([\w.,\-%/=]+)\]\n?$/.exec(text.replaceAll(" ", ""))?.[1];
  const runs = inner?.split("=") ?? [];
  const isVector =
    runs.length > 1 && runs.every((run, index) => run.length >= (index === 0 || index === runs.length - 1 ? 1 : 2));
  return isVector ? splitPairs(inner ?? "") : undefined;
}

function splitPairs(inner: string): (readonly [name: string, amount: string])[] {
  return inner.split(",").flatMap((pair) => {
    const [name = "", amount] = pair.split("=");
    return amount ? [[name.trim(), amount] as const] : [];
  });
}

function readAbsolute(context: CapacityReadContext, { key }: CapacityKey, text: string): readonly number[] {
  const { reader, types, isLegacy } = context;
  const vector = types.amount();
  for (const [name, amount] of splitPairs(text.trim().slice(1, -1).trim())) {
    const index = indexOf(context, key, name);
    const unit = /[a-z]*$/i.exec(amount.slice(-40))?.[0] ?? "";
    if (index === undefined) continue;
    if (unit !== "" && !UNIT.test(unit)) {
      if (reader.isHadoop33) reader.invalid(key, `write ${name} with Mi, Gi or Ti, or with no unit`);
      else if (isLegacy && unit !== "w")
        reportUnit(
          reader,
          key,
          amount,
          `drops that entry${index === MEMORY ? ", and with the memory the whole value" : ""}`,
        );
      continue;
    }
    const digits = amount.slice(0, amount.length - unit.length);
    if (/^-?\d{1,15}$/.test(digits)) vector[index] = toMebiUnits(context, key, Number(digits), unit);
    else reader.invalid(key, `write ${name} as a whole number, with no decimal point and no space around it`);
  }
  if (vector[MEMORY] !== 0) return vector;
  if (isLegacy && vector.some(Boolean))
    reader.report(
      "warning",
      key,
      "capacity-ignored",
      `${quoted(text)} counts as nothing, as it has no memory`,
      "add memory",
    );
  return types.none;
}

function readQuotas(
  context: CapacityReadContext,
  { key, hasChildren, isMaximum }: CapacityKey,
  entries: readonly (readonly [string, string])[],
): Quota[] {
  const { reader, types, calculators, isLegacy } = context;
  const quotas: Quota[] = types.list.map(() => ({ mode: "absolute", value: 0 }));
  const unknown: string[] = [];
  for (const [name, amount] of entries) {
    const suffix = amount.replace(/[\d.]/g, "");
    if (!amount.endsWith(suffix)) continue;
    const number = parseJavaFloat(amount.slice(0, amount.length - suffix.length));
    const index = indexOf(context, key, name);
    if (number === undefined) reader.invalid(key, `start the amount of ${name} with a number`);
    else if (index === undefined) unknown.push(name);
    else if (UNIT.test(suffix)) {
      quotas[index] = {
        mode: "absolute",
        value: Math.fround(toMebiUnits(context, key, Math.trunc(Math.fround(number)), suffix)),
      };
    } else {
      const mode = calculators.find((calculator) => calculator.suffix === suffix)?.name;
      if (!mode && !isLegacy) reportUnit(reader, key, amount, `reads it as ${number}${index === MEMORY ? " MiB" : ""}`);
      quotas[index] = { mode: mode ?? "absolute", value: Math.fround(number) };
    }
  }
  if (quotas[MEMORY]?.value === 0) return [];
  if (unknown.length > 0 && hasChildren && !isMaximum && !isLegacy)
    reader.invalid(key, `declare ${unknown[0]} in yarn.resource-types, or remove it`);
  return quotas;
}

function parseUniformQuotas({ types }: CapacityReadContext, text: string): Quota[] {
  const [, digits = "", suffix] = /^([\d.]+)(w?)(?:$|[\n\r])/.exec(text.replaceAll(" ", "")) ?? [];
  const value = parseJavaFloat(digits);
  return value === undefined
    ? []
    : types.list.map(() => ({ mode: suffix ? "weight" : "percent", value: Math.fround(value) }));
}

function indexOf({ reader, types }: CapacityReadContext, key: string, name: string): number | undefined {
  if (name === "memory") return MEMORY;
  if (types.has(name)) return types.indexOf(name);
  const likely = closestName(name, ["memory", ...types.list.map((type) => type.name)]);
  const fix = likely ? `did you mean "${likely}"?` : "declare it in resource-types.xml, and give that file too";
  reader.report(
    "warning",
    key,
    "unknown-resource-type",
    `${key} names the unknown resource ${quoted(name)}, which is ignored`,
    fix,
  );
  return undefined;
}

/** Hadoop converts any amount that has a unit to Mi, whatever the resource. */
function toMebiUnits({ reader }: CapacityReadContext, key: string, amount: number, suffix: string): number {
  try {
    const unit: Unit = parseUnit(suffix);
    return unit === "" ? amount : convertUnitsTruncating(amount, unit, "Mi");
  } catch {
    return reader.invalid(key, "give a smaller amount") ?? 0;
  }
}

function reportUnit(reader: PropertyReader, key: string, amount: string, effect: string): void {
  const [, number, letter] = /^(\d+)([kmgt])/i.exec(amount) ?? [];
  const fix = letter ? `write ${number}${letter.toUpperCase()}i` : "use Mi, Gi or Ti";
  reader.report(
    "warning",
    key,
    "unknown-unit",
    `Hadoop does not know the unit of ${quoted(amount)} in ${key}, and ${effect}`,
    fix,
  );
}
