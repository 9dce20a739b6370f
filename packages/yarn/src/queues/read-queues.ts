import { InputError } from "@plancast/diagnostics";
import type { QueueSpec } from "@plancast/scheduler";
import { PREFIX } from "../configuration/property.js";
import { type QueueReadContext, readQueueSettings } from "./queue-settings.js";
import { checkManagedTemplate, readAutoCreation, readMaxDepth } from "./templates.js";
import { javaTrim, type PropertyReader } from "./values.js";

const MAX_QUEUES = 100_000;
const MAX_DEPTH = 100;

/** Reads the tree of queues that the `queues` keys list, from the root down. */
export function readQueues(context: QueueReadContext): QueueSpec {
  const { reader, keyIndex } = context;
  requireLimitedTree(reader);
  const read = (name: string, path: string, depth: number, labelsAbove: readonly string[]): QueueSpec => {
    const key = `${PREFIX}${path}.queues`;
    const names = readChildNames(reader, key);
    const autoCreation = readAutoCreation(context, path);
    const isLeaf = names.length === 0 && !autoCreation && depth > 0;
    const scope = {
      name,
      path,
      owners: [path],
      labels: depth > 0 || reader.isHadoop33 ? keyIndex.labelsOf(path) : keyIndex.allLabels(),
    };
    const spec = readQueueSettings(context, scope, { isLeaf, hasChildren: names.length > 0 });
    const labels = depth > 0 ? (spec.accessibleLabels ?? labelsAbove) : labelsAbove;
    if (!isLeaf) readMaxDepth(reader, path);
    if (autoCreation?.kind === "managed") checkManagedTemplate(context, path, { ...spec, autoCreation }, labels);
    checkReservable(reader, path, isLeaf);
    const children = names.map((child) => read(child, `${path}.${child}`, depth + 1, labels));
    return Object.assign(spec, { autoCreation, children });
  };
  return read("root", "root", 0, ["*"]);
}

/** Counts the queues before any settings are read, because a few repeated names can multiply into a huge tree. */
function requireLimitedTree(reader: PropertyReader): void {
  const childPaths = new Map<string, readonly string[]>();
  let count = 0;
  const visit = (path: string, depth: number): void => {
    const key = `${PREFIX}${path}.queues`;
    const children = childPaths.get(path) ?? splitNames(reader, key).map((name) => `${path}.${name}`);
    childPaths.set(path, children);
    count += children.length;
    if (count > MAX_QUEUES || depth > MAX_DEPTH) {
      throw new InputError({
        code: "too-many-queues",
        message: `the configuration has more than ${MAX_QUEUES} queues, or nests them more than ${MAX_DEPTH} deep`,
        fix: "check for names that are listed twice",
        ...reader.configuration.property(key)?.position,
      });
    }
    for (const child of children) visit(child, depth + 1);
  };
  visit("root", 0);
}

function splitNames(reader: PropertyReader, key: string): string[] {
  return (reader.text(key) ?? "").split(",").filter(Boolean).map(javaTrim);
}

function readChildNames(reader: PropertyReader, key: string): string[] {
  const names = splitNames(reader, key);
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name))
      reader.report(
        "warning",
        key,
        "queue-listed-twice",
        `${key} lists "${name}" twice, and Hadoop counts it twice`,
        "list it once",
      );
    if (name === "" || /[\s.;]/.test(name)) {
      const message = `${key} lists a single queue named ${JSON.stringify(name)}`;
      reader.report("warning", key, "odd-queue-name", message, "separate plain names by commas, with none at the end");
    }
    seen.add(name);
  }
  return names;
}

function checkReservable(reader: PropertyReader, path: string, isLeaf: boolean): void {
  const key = `${PREFIX}${path}.reservable`;
  if (!reader.flag(key)) return;
  if (isLeaf) reader.notModelled(key, "the queue is treated as an ordinary leaf");
  else
    reader.report(
      "error",
      key,
      "reservable-parent",
      `${path} is a parent, and only a leaf can be reservable`,
      "remove the key",
    );
}
