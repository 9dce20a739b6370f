import { closestName } from "@plancast/diagnostics";
import { findQueue, type Queue, type QueueTree } from "@plancast/scheduler";
import { PREFIX } from "../configuration/property.js";
import { LABELS } from "./key-index.js";
import {
  GLOBAL_PATTERN,
  GLOBAL_SETTINGS,
  LABEL_SETTINGS,
  LEAF_SETTINGS,
  QUEUE_SETTINGS,
  SITE_SETTINGS,
  TEMPLATES,
} from "./known-keys.js";
import type { PropertyReader } from "./values.js";

const KNOWN = new Set(QUEUE_SETTINGS);
/** How many unlisted queues get a "did you mean" hint. Each hint takes time in proportion to the number of siblings. */
const MAX_HINTS = 200;
/** Only this many parts of a key are searched for a setting's name. No real key has more. */
const MAX_PARTS = 128;

/** Warns about keys that Hadoop ignores in silence. */
export function checkKeys(reader: PropertyReader, tree: QueueTree): void {
  const unlisted = new Set<string>();
  for (const key of reader.configuration.keys()) {
    const rest = key.slice(PREFIX.length);
    if (!key.startsWith(PREFIX)) checkOutside(reader, key);
    else if (reader.isTooNew(key))
      reader.report(
        "warning",
        key,
        "key-too-new",
        `Hadoop 3.3.6 ignores the key ${key}, which came with 3.4`,
        "remove it",
      );
    else if (rest.startsWith("root.")) checkQueueKey(reader, tree, key, unlisted);
    else if (rest.startsWith("workflow-priority-mappings"))
      reader.notModelled(key, "applications keep their own priority");
    else if (!GLOBAL_SETTINGS.includes(rest) && !GLOBAL_PATTERN.test(rest)) {
      const [first = "", ...others] = rest.split(".");
      const underRoot = findQueue(tree, `root.${first}`) || KNOWN.has(rest) ? `root.${rest}` : undefined;
      const misspeltRoot = closestName(first, ["root"]) && ["root", ...others].join(".");
      const likely = underRoot ?? closestName(rest, GLOBAL_SETTINGS) ?? misspeltRoot;
      reportUnknown(reader, key, likely && PREFIX + likely);
    }
  }
}

function checkOutside(reader: PropertyReader, key: string): void {
  const parts = key.split(".");
  const rest = parts.slice(3).join(".");
  const isOurs = rest.startsWith("root.") || GLOBAL_SETTINGS.includes(rest);
  if (isOurs && closestName(`${parts.slice(0, 3).join(".")}.`, [PREFIX]) && parts[2] !== "fair")
    reportUnknown(reader, key, PREFIX + rest);
  const setting = /^yarn\.scheduler\.([^.]+)$/i.exec(key)?.[1];
  const likely = setting && closestName(setting, SITE_SETTINGS);
  if (likely && key !== `yarn.scheduler.${likely}`) reportUnknown(reader, key, `yarn.scheduler.${likely}`);
  else if (likely && reader.configuration.property(key)?.position.file?.endsWith("capacity-scheduler.xml")) {
    reader.report(
      "warning",
      key,
      "misplaced-key",
      `${key} is applied here, but a ResourceManager starts with the one in yarn-site.xml`,
      "move it there",
    );
  }
}

function checkQueueKey(reader: PropertyReader, tree: QueueTree, key: string, unlisted: Set<string>): void {
  const parts = key.slice(PREFIX.length).split(".");
  const listed = findQueuesAlong(tree, parts);
  const owner = listed.findLast((_, depth) => isSetting(parts.slice(depth + 1).join(".")));
  if (owner) {
    checkEffect(reader, key, owner);
    return;
  }
  const deepest = listed.at(-1) ?? tree.root;
  const settingStart = parts
    .slice(0, MAX_PARTS)
    .findIndex((_, index) => index > listed.length && isSetting(parts.slice(index).join(".")));
  const likelySetting = findClosestSetting(parts.slice(listed.length).join("."), settingStart >= 0);
  if (settingStart < 0 || likelySetting) {
    if (!parts.includes("*")) reportUnknown(reader, key, likelySetting && `${PREFIX}${deepest.path}.${likelySetting}`);
    return;
  }
  const name = parts[listed.length] ?? "";
  const path = `${deepest.path}.${name}`;
  // Marking an unlisted queue as STOPPED is how a refresh is told that the queue may be removed.
  if (parts.at(-1) === "state" && reader.text(key)?.trim().toUpperCase() === "STOPPED") return;
  // An auto-created queue reads its own keys too, and a template's path may end in wildcards.
  if (deepest.spec.autoCreation || name === "*" || unlisted.has(path)) return;
  unlisted.add(path);
  const likely =
    unlisted.size <= MAX_HINTS
      ? closestName(
          name,
          deepest.children.map(({ spec }) => spec.name),
        )
      : undefined;
  const fix = `${likely ? `did you mean "${likely}"? Otherwise ` : ""}list it in ${PREFIX}${deepest.path}.queues, or remove its keys`;
  reader.report("warning", key, "unlisted-queue", `${path} is not listed as a queue, so its keys are ignored`, fix);
}

/** The queues that the first parts of a key name, from the root down. */
export function findQueuesAlong(tree: QueueTree, parts: readonly string[]): Queue[] {
  const listed: Queue[] = [];
  for (const part of parts) {
    const path = listed.length === 0 ? part : `${listed.at(-1)?.path}.${part}`;
    const queue = findQueue(tree, path);
    if (queue?.path !== path) break;
    listed.push(queue);
  }
  return listed;
}

function isSetting(setting: string): boolean {
  if (KNOWN.has(setting) || /^user-settings\..+\.weight$/.test(setting)) return true;
  const [family, label, ...rest] = setting.split(".");
  if (family === LABELS && label !== undefined) return LABEL_SETTINGS.includes(rest.join("."));
  const template = TEMPLATES.find((name) => setting.startsWith(`${name}.`));
  return template !== undefined && setting.length < 1000 && isSetting(setting.slice(template.length + 1));
}

/**
 * The setting that was probably meant. If `endsInKnownSetting`, the key could be a valid key of an unlisted queue, so
 * only a mistake in the first part of the setting's name counts.
 */
function findClosestSetting(setting: string, endsInKnownSetting: boolean): string | undefined {
  const parts = setting.split(".");
  const stem = [LABELS, "user-settings", ...TEMPLATES]
    .flatMap((stem) => {
      const length = stem.split(".").length;
      const written = parts.slice(0, length).join(".");
      return closestName(written, [stem]) ? [{ stem, rest: parts.slice(length), isExact: written === stem }] : [];
    })
    .sort((a, b) => Number(b.isExact) - Number(a.isExact))[0];
  if (!stem || stem.rest.length === 0) {
    const likely = closestName(setting, QUEUE_SETTINGS);
    return endsInKnownSetting && likely !== setting.replace(".", "-") ? undefined : likely;
  }
  const isNamed = !TEMPLATES.includes(stem.stem);
  const ending = isNamed
    ? closestName(stem.rest.at(-1) ?? "", stem.stem === LABELS ? LABEL_SETTINGS : ["weight"])
    : closestName(stem.rest.join("."), QUEUE_SETTINGS);
  return ending && [stem.stem, ...(isNamed ? stem.rest.slice(0, -1) : []), ending].join(".");
}

function checkEffect(reader: PropertyReader, key: string, { path, isLeaf }: Queue): void {
  const setting = key.slice(PREFIX.length + path.length + 1);
  const defaultValue = LEAF_SETTINGS.get(setting);
  if (setting === "acl_application_max_priority") reader.notModelled(key, "any user may ask for any priority");
  if (isLeaf || defaultValue === undefined || Number(reader.text(key)) === defaultValue) return;
  const message = `${key} has no effect: ${path} is a parent, and its leaves do not inherit it`;
  reader.report("warning", key, "not-inherited", message, "set it on each leaf, or in the template");
}

function reportUnknown(reader: PropertyReader, key: string, likely: string | undefined): void {
  const [code, fix] = likely
    ? ["misspelt-key", `did you mean ${likely}?`]
    : ["unknown-key", "remove it, unless your vendor's build reads it"];
  reader.report("warning", key, code, `Hadoop ${reader.hadoopVersion} ignores the key ${key}`, fix);
}
