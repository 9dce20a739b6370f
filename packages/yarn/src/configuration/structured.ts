import { InputError, type Source } from "@plancast/diagnostics";
import { positionsIn, requireLength, withinStack } from "@plancast/diagnostics/internal";
import type { Node } from "jsonc-parser";
import { isAlias, isMap, isScalar, isSeq, parseDocument } from "yaml";
import { readJsonDocuments } from "../json.js";
import { type Property, type PropertyFile, quoted } from "./property.js";

const MAX_YAML_CHARACTERS = 4_000_000;

/** JSON and YAML in one form that keeps offsets and repeated keys. A list's entries have empty keys. */
interface Entry {
  readonly key: string;
  readonly offset: number;
  /** Absent for what has entries, or is computed by a template. */
  readonly text?: string;
  readonly entries?: readonly Entry[];
}

export function readJsonProperties(source: Source): PropertyFile {
  const entryOf = (node: Node, start: number, key = ""): Entry => {
    const { type, children, offset, length, value } = node;
    if (type === "property")
      return { ...entryOf(children?.[1] as Node, start, children?.[0]?.value), offset: start + offset };
    if (children) return { key, offset: start + offset, entries: children.map((child) => entryOf(child, start)) };
    const literal = source.text.slice(start + offset, start + offset + length);
    return { key, offset: start + offset, text: type === "string" ? value : type === "null" ? "" : literal };
  };
  return collect(
    Array.from(readJsonDocuments(source), ({ tree, start }) => entryOf(tree(), start)),
    source,
  );
}

export function readYamlProperties(source: Source): PropertyFile {
  requireLength(source, MAX_YAML_CHARACTERS, "the YAML");
  const text = source.text.replace(/\r(?!\n)/g, "\n");
  // Every value stays the text that was written, as Hadoop will get it.
  const document = withinStack(source, () =>
    parseDocument(text, { schema: "failsafe", uniqueKeys: false, prettyErrors: false }),
  );
  const [problem] = document.errors;
  if (problem) {
    const fix =
      "indent with plain spaces, remove any text around the YAML, and put a * or a value in brackets in quotes";
    throw new InputError({
      code: "invalid-syntax",
      message: `not valid YAML: ${problem.message}`,
      fix,
      ...positionsIn(source)(problem.pos[0]),
    });
  }
  const entryOf = (written: unknown, key: string, offset: number): Entry => {
    const node = isAlias(written) ? written.resolve(document) : written;
    if (isScalar(node))
      return node.tag?.startsWith("!") ? { key, offset } : { key, offset, text: String(node.value ?? "") };
    // What an alias stands for is read where it is defined.
    if (isAlias(written)) return { key, offset };
    if (isSeq(node)) return { key, offset, entries: node.items.map((item) => entryOf(item, "", offset)) };
    if (!isMap(node)) return { key, offset, text: "" };
    const entries = node.items.flatMap(({ key, value }) =>
      isScalar(key) ? entryOf(value, String(key.value), key.range?.[0] ?? offset) : [],
    );
    return { key, offset, entries };
  };
  return collect([entryOf(document.contents, "", 0)], source);
}

/** Finds Hadoop's keys wherever they stand, which covers EMR, CloudFormation, Ambari and `/scheduler-conf` alike. */
function collect(documents: readonly Entry[], source: Source): PropertyFile {
  const positionAt = positionsIn(source);
  const properties: Property[] = [];
  const ambariTags = new Map<string, string>();
  const add = (key: string, { text, offset }: Entry) => {
    if (text !== undefined) return properties.push({ key: key.trim(), value: text, position: positionAt(offset) });
    const message = `the value of ${quoted(key)} is not plain text`;
    const fix = "put it in quotes; replace a template's reference with its value";
    throw new InputError({ code: "invalid-value", message, fix, ...positionAt(offset) });
  };
  const visit = ({ key, entries = [], offset }: Entry): void => {
    // Ambari lists there which keys are final, under the same names.
    if (key === "properties_attributes") return;
    const field = (name: string) => entries.find((entry) => entry.key === name);
    const [name, value, type, tag] = [field("name")?.text, field("value"), field("type")?.text, field("tag")?.text];
    if (type && tag && field("properties")) {
      if ((ambariTags.get(type) ?? tag) !== tag) {
        const fix = "ask Ambari for one version, with &tag=";
        throw new InputError({
          code: "several-versions",
          message: `the reply holds several versions of ${type}`,
          fix,
          ...positionAt(offset),
        });
      }
      ambariTags.set(type, tag);
    }
    if (name !== undefined && value?.text !== undefined) add(name, value);
    else if (entries.some((entry) => isYarnKey(entry.key))) {
      for (const entry of entries) if (entry.text !== undefined || isYarnKey(entry.key)) add(entry.key, entry);
    } else entries.forEach(visit);
  };
  documents.forEach(visit);
  return { properties, diagnostics: [], holdsSite: ambariTags.has("yarn-site") };
}

function isYarnKey(key: string): boolean {
  return /^\s*yarn\./i.test(key);
}
