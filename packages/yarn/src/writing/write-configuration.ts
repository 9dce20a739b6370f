import { InputError, isInputError, plainText, type ReadReference, type Source } from "@plancast/diagnostics";
import { readKeyValues } from "../configuration/key-value.js";
import { chooseReader, parseConfiguration } from "../configuration/parse-configuration.js";
import { withoutDataprocPrefixes } from "../configuration/platforms.js";
import { PREFIX, type Property } from "../configuration/property.js";
import { readXml } from "../configuration/xml.js";
import { findLineSlots } from "./line-slots.js";
import { applySplices, type Slot, type Splice } from "./slot.js";
import { findStructuredSlots } from "./structured-slots.js";
import { findXmlSlots } from "./xml-slots.js";

/**
 * Applies edits to the texts of a configuration, and keeps all else as it was written. An empty value removes its key.
 * A new key goes after the key that is most like it. Throws an `InputError` if the files have no place for an edit.
 *
 * @example
 * ```ts
 * const key = "yarn.scheduler.capacity.root.queues";
 * writeConfiguration([{ text: `# Ours\n${key}=a` }], [{ key, value: "b", position: {} }])[0]?.text.endsWith("=b"); // true
 * ```
 */
export function writeConfiguration(
  sources: readonly Source[],
  edits: readonly Property[],
  { readReference }: { readonly readReference?: ReadReference } = {},
): Source[] {
  const before = parseConfiguration(sources, { readReference });
  const changes = edits.filter(({ key, value }) => (before.property(key)?.value ?? "") !== value);
  const files = sources.map((source) => ({ source, text: plainText(source.text), splices: [] as Splice[] }));
  const places = files.flatMap(({ source, text, splices }) => {
    const isOverlay =
      withoutDataprocPrefixes(chooseReader(text)({ ...source, text }, readReference)).overlayOf !== undefined;
    return findSlots({ ...source, text }).map((slot) => ({ slot, splices, isOverlay }));
  });
  const removed = new Set(changes.filter(({ value }) => value === "").map(({ key }) => key));
  const kept = places.filter(({ slot }) => !removed.has(slot.key));
  for (const { key, value } of changes) {
    const own = places.filter(({ slot }) => slot.key === key);
    const from = before.property(key)?.position.file;
    if (own.length === 0 && from !== undefined && !sources.some(({ file }) => file === from))
      throw noPlace(`${key} stands in the included file ${from}`, "give that file too, after the one that includes it");
    // On EMR and Dataproc the overrides are what is deployed, so the file beneath them stays as it is.
    const inOverlay =
      value === ""
        ? undefined
        : findNeighbour(
            kept.filter(({ isOverlay }) => isOverlay),
            key,
          );
    const replaced = own.filter(({ isOverlay }) => isOverlay || !inOverlay);
    for (const { slot, splices } of replaced) splices.push(value === "" ? slot.remove() : slot.replace(value));
    if (value === "" || replaced.length > 0) continue;
    const neighbour = inOverlay ?? findNeighbour(kept, key);
    if (!neighbour)
      throw noPlace(
        `no file has a place for ${key}`,
        `give ${key.startsWith(PREFIX) ? "capacity-scheduler.xml" : "yarn-site.xml"} too, or its classification with one key in it`,
      );
    neighbour.splices.push(neighbour.slot.append(key, value));
  }
  const written = files.map(({ source, splices }) =>
    splices.length === 0
      ? source
      : { ...source, text: applySplices(source.text, splices.map(inOriginal(source.text))) },
  );
  requireSameMeaning(written, before.withEdits(changes), readReference);
  return written;
}

function findSlots(source: Source): Slot[] {
  const read = chooseReader(source.text);
  if (read === readXml) return findXmlSlots(source.text);
  return (read === readKeyValues ? findLineSlots : findStructuredSlots)(source.text, read(source).properties);
}

/** The last of the places whose key shares the most leading parts with this key, in a file that may hold it. */
function findNeighbour<Place extends { slot: Slot }>(places: readonly Place[], key: string): Place | undefined {
  const parts = key.split(".");
  const likeness = ({ slot }: Place) => {
    const fits =
      slot.takesAnyKey || (slot.key.startsWith("yarn.") && slot.key.startsWith(PREFIX) === key.startsWith(PREFIX));
    const other = slot.key.split(".");
    return fits ? [...parts, undefined].findIndex((part, index) => part === undefined || part !== other[index]) : -1;
  };
  const likenesses = places.map(likeness);
  return places[likenesses.lastIndexOf(likenesses.reduce((most, each) => Math.max(most, each), 0))];
}

/** Moves a splice from a file's plain text to the original, which may have a byte order mark and any line ends. */
function inOriginal(original: string): (splice: Splice) => Splice {
  const dropped = Array.from(original.matchAll(/^\uFEFF|(?<=\r)\n/g), ({ index }, count) => index - count);
  const offsetOf = (plain: number) => plain + dropped.filter((at) => at <= plain).length;
  return ({ start, end, text }) => {
    const lineEnd = /\r\n?|\n/.exec(original.slice(offsetOf(start)))?.[0] ?? /\r\n?|\n/.exec(original)?.[0] ?? "\n";
    return { start: offsetOf(start), end: offsetOf(end), text: text.replaceAll("\n", lineEnd) };
  };
}

/** Reads the result back, since a key may also come from an included file, or have a value over several lines. */
function requireSameMeaning(
  written: readonly Source[],
  wanted: ReturnType<typeof parseConfiguration>,
  readReference?: ReadReference,
): void {
  const fix = "make the edits by hand, or give the configuration as XML without includes";
  try {
    const result = parseConfiguration(written, { readReference });
    const wrong = [...wanted.keys(), ...result.keys()].find(
      (key) => wanted.property(key)?.value !== result.property(key)?.value,
    );
    if (wrong === undefined) return;
    throw noPlace(`${wrong} cannot be changed in the form in which it is written`, fix);
  } catch (error) {
    const isUnreadable = isInputError(error) && error.diagnostics[0]?.code !== "unwritable-edit";
    throw isUnreadable ? noPlace("the edits cannot be made in the form in which the files are written", fix) : error;
  }
}

const noPlace = (message: string, fix: string) => new InputError({ code: "unwritable-edit", message, fix });
