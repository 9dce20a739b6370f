import type { JsonDocument } from "@plancast/diagnostics";
import {
  closestName,
  InputError,
  isInputError,
  readJsonSequence,
  requireLength,
  type SourcePosition,
} from "@plancast/diagnostics";
import { parseQuantity, typed } from "@plancast/resources";
import { quoted } from "../configuration/property.js";
import { requireNoOtherSchedulerReply } from "../other-scheduler.js";
import { isXmlReply, readXmlReply } from "../xml-reply.js";
import { MAX_NODES, type NodeEntry, type NodeList } from "./node-list.js";
import { readNodesReply, readSchedulerReply } from "./rest.js";
import { readTopology } from "./topology.js";

const MAX_CHARACTERS = 200_000_000;
const GROUP_EXAMPLE = "write it as 10:memory=64Gi,vcores=16, with label=NAME or other resources if need be";

/**
 * Reads a cluster's nodes from a topology file of Hadoop's load simulator (SLS) or a `/ws/v1/cluster/nodes` reply. From
 * a `/ws/v1/cluster/scheduler` reply, it reads each partition's total. Throws an `InputError` for any other text.
 */
export function parseNodes(text: string, { file }: { readonly file?: string } = {}): NodeList {
  const source = { text, file };
  requireLength(source, MAX_CHARACTERS, "the list of nodes");
  requireNoOtherSchedulerReply(source);
  const fault = (code: string, message: string, fix: string) => new InputError({ code, message, fix, file, line: 1 });
  const forms = "give an SLS topology, or a reply to /ws/v1/cluster/nodes or /ws/v1/cluster/scheduler";
  const isXml = isXmlReply(text, ["nodes", "scheduler"]);
  if (!isXml && text.trimStart().startsWith("<")) throw fault("wrong-file", "this XML or HTML lists no nodes", forms);
  if (!isXml && !/^\s*[[{]|"(?:nodes|rack|scheduler)"/.test(text))
    throw fault("wrong-file", "this file lists no nodes", forms);
  const documents = isXml ? [readXmlReply(source)] : [...readJsonSequence(source)].flatMap(splitArrayDocument);
  const [first] = documents;
  const has = (key: string) => Object.hasOwn(Object(first?.value), key);
  if (!first || !(has("scheduler") || has("nodes"))) throw fault("wrong-file", "this file lists no nodes", forms);
  const isTopology = has("rack") || Array.isArray(Object(first.value).nodes);
  if (!isTopology && documents.length > 1) throw fault("wrong-file", "the file holds more than one reply", "keep one");
  const list = isTopology
    ? readTopology(documents)
    : has("scheduler")
      ? readSchedulerReply(first)
      : readNodesReply(first);
  if (list.nodes.length > 0) return list;
  return {
    ...list,
    diagnostics: [
      ...list.diagnostics,
      { code: "no-nodes", severity: "warning", message: "there is no running node", file, line: 1 },
    ],
  };
}

/**
 * Splits a top-level array into one document for each item. Tools that rewrite these files often wrap the objects in an
 * array.
 */
export function splitArrayDocument(document: JsonDocument): JsonDocument[] {
  if (!Array.isArray(document.value)) return [document];
  return document.value.map((value, index) => ({
    ...document,
    value,
    locate: (path) => document.locate([index, ...path]),
  }));
}

/**
 * Reads a count and a size of identical nodes. Throws an `InputError` for malformed text.
 *
 * @example
 * ```ts
 * parseNodeGroup("10:memory=64Gi,vcores=16,label=gpu");
 * // { count: 10, resources: { "memory-mb": 65536, vcores: 16 }, partition: "gpu" }
 * ```
 */
export function parseNodeGroup(text: string, position: SourcePosition = {}): NodeEntry {
  const fault = (message: string, fix = GROUP_EXAMPLE) =>
    new InputError({ code: "invalid-node-group", message, fix, ...position });
  const [, typedCount = "", settings = ""] = /^([^:x=]+)[:x]\s*(?!\s)\[?(.*?)\]?$/i.exec(text.trimEnd()) ?? [];
  const count = typed.count.read(typedCount);
  if (count === undefined) throw fault(`${quoted(text)} is not a count and a size`);
  if (count > MAX_NODES) throw fault(`${count} nodes are more than the limit of ${MAX_NODES}`, "give fewer");
  const resources = new Map<string, number>();
  let partition = "";
  // A comma before a digit is inside a number.
  for (const setting of settings.split(/,(?!\d)/)) {
    const [written = "", value = ""] = setting.split("=").map((part) => part.trim());
    const name = /^mem/i.test(written) ? "memory-mb" : (closestName(written, ["vcores", "label"]) ?? written);
    if (value === "" || resources.has(name)) throw fault(`${quoted(setting)} has no value, or is given twice`);
    if (name === "label") partition = value;
    else resources.set(name, quantityOf(name, value, fault));
  }
  if (!resources.has("memory-mb") || !resources.has("vcores")) throw fault(`${quoted(text)} lacks memory or vcores`);
  return { count, resources: Object.fromEntries(resources), partition };
}

/**
 * Reads the amount of a resource as a user types it. A custom resource takes Hadoop's units, such as `5G`. For invalid
 * text, throws the error that `fault` makes.
 */
export function quantityOf(name: string, text: string, fault: (message: string, fix?: string) => Error): number {
  try {
    const isMemory = name === "memory-mb";
    const hasOwnUnit = !isMemory && /[a-z]\s*$/i.test(text);
    const quantity = hasOwnUnit ? parseQuantity(text, "") : (isMemory ? typed.mebibytes : typed.count).read(text);
    if (quantity !== undefined && Number.isSafeInteger(quantity) && quantity >= 0) return quantity;
  } catch (error) {
    if (!isInputError(error)) throw error;
  }
  throw fault(`${name} cannot be ${quoted(text)}`);
}
