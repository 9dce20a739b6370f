import { fromBase64 } from "@exodus/bytes/base64.js";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { REDACTED } from "@plancast/diagnostics";
import { showOptions } from "@plancast/report";
import { type Diagnostic, InputError, isInputError } from "@plancast/sdk";
import { encodeAsBefore, writeConfiguration } from "@plancast/yarn";
import { useMemo } from "preact/hooks";
import { download, Section } from "../parts/blocks.js";
import { FindingList } from "../parts/findings.js";
import type { GivenFile, Inputs } from "./inputs.js";
import { asLabelIn } from "./labels.js";

interface Props {
  /** The files that the edits are to be made in. */
  readonly files: readonly GivenFile[];
  /** The current configuration, if `files` are a proposal. */
  readonly current: readonly GivenFile[];
  readonly included: Inputs["files"][string] | undefined;
  readonly edits: readonly { readonly key: string; readonly value: string }[];
}

const bytesOf = ({ base64 = "" }: GivenFile) => fromBase64(base64);
const sourceOf = (given: GivenFile) => ({ file: given.file, text: given.text ?? legacyHookDecode(bytesOf(given)) });
const lastNameOf = (path: string) => path.replace(/^.*[/\\]/, "");

/** The files that differ from the current ones. They are written here, since a report holds no secrets and they may. */
function writeChanged({ files, current, included = [], edits }: Props) {
  if (edits.some(({ value }) => value.includes(REDACTED))) {
    const message = "an edit holds a secret, which the answer does not repeat";
    throw new InputError({ code: "unwritable-edit", message, fix: "make that edit in the file itself" });
  }
  const readReference = (path: string) =>
    included.filter(({ file }) => lastNameOf(file) === lastNameOf(path)).map(sourceOf)[0];
  const written = writeConfiguration(
    files.map(sourceOf),
    edits.map((edit) => ({ ...edit, position: {} })),
    { readReference },
  );
  // A file that was typed in the page exists nowhere else, even if no edit changes it.
  const onDisk = new Set(
    current.filter(({ base64, isExample }) => base64 !== undefined || isExample).map((given) => sourceOf(given).text),
  );
  return written.flatMap((source, position) =>
    onDisk.has(source.text)
      ? []
      : [{ name: lastNameOf(source.file ?? ""), bytes: encodeAsBefore(source, bytesOf(files[position] as GivenFile)) }],
  );
}

export function SaveConfiguration(props: Props) {
  const { changed = [], faults } = useMemo((): {
    changed?: ReturnType<typeof writeChanged>;
    faults?: readonly Diagnostic[];
  } => {
    try {
      return { changed: writeChanged(props) };
    } catch (error) {
      if (!isInputError(error)) throw error;
      return { faults: showOptions(error.diagnostics, asLabelIn("queues")) };
    }
  }, [props.files, props.current, props.included, props.edits]);
  return (
    <Section
      title="The edited configuration"
      note="Comments and order are kept, so a diff shows only the change."
      when={changed.length > 0 || faults !== undefined}
    >
      {faults && <FindingList findings={faults} />}
      <div class="buttons">
        {changed.map(({ name, bytes }) => (
          <button key={name} type="button" onClick={() => download(name, bytes)}>
            Save {name}
          </button>
        ))}
      </div>
    </Section>
  );
}
