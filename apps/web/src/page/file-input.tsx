import type { Diagnostic } from "@plancast/sdk";
import { useRef, useState } from "preact/hooks";
import { Editor } from "./editor.js";
import { type FileField, slotOf } from "./fields.js";
import { type GivenFile, type Inputs, withFiles } from "./inputs.js";
import { readFile, withAdded } from "./read-file.js";
import type { InputStore } from "./use-inputs.js";

/** The file whose editor is open, and the line to show. */
export interface OpenFile {
  readonly slot: string;
  readonly file: string;
  readonly line?: number;
}

interface Props {
  readonly field: FileField;
  readonly store: InputStore;
  readonly faults: readonly Diagnostic[];
  readonly open: OpenFile | undefined;
  setOpen(open: OpenFile | undefined): void;
}

/** Takes files that are dropped, chosen or pasted, or text that is typed. */
export function FileInput(props: Props) {
  const { field, store, setOpen } = props;
  const { label, hint, isMany, neededUnless, neededWhen = "optional", copies } = field;
  const slot = slotOf(field);
  const files = store.inputs.files[slot] ?? [];
  const chooser = useRef<HTMLInputElement>(null);
  const [isTarget, setTarget] = useState(false);
  const [fault, setFault] = useState("");

  const add = (added: readonly GivenFile[], isEdit = false) =>
    store.change(
      (inputs: Inputs) => withFiles(inputs, slot, withAdded(inputs.files[slot] ?? [], added, isMany), isEdit),
      `${added.map(({ file }) => file).join(", ")} went into ${label}`,
    );
  async function take(list: FileList | null | undefined) {
    const taken = [...(list ?? [])];
    if (taken.length === 0) return;
    try {
      if (!isMany && taken.length > 1) throw new Error(`this takes one file, and ${taken.length} were given`);
      add((await Promise.all(taken.map(readFile))).map(({ given }) => given));
      setFault("");
    } catch (error) {
      setFault((error as Error).message);
    }
  }
  const paste = () => {
    let file = `pasted ${label.toLowerCase()}`;
    for (let count = 2; files.some((each) => each.file === file); count++)
      file = `pasted ${label.toLowerCase()} ${count}`;
    add([{ file, text: "" }]);
    setOpen({ slot, file });
  };
  const originals = (copies && store.inputs.files[copies.slot]) || [];
  const copy = () => {
    const copied = originals.map((each) => ({ ...each, file: (copies?.folder ?? "") + each.file }));
    add(copied, true);
    const edited = copied.find(({ file }) => file.includes("capacity")) ?? copied[0];
    if (copies?.folder && edited) setOpen({ slot, file: edited.file });
  };

  return (
    <fieldset
      id={`field-${slot}`}
      class={isTarget ? "files target" : "files"}
      onDragOver={() => setTarget(true)}
      onDragLeave={() => setTarget(false)}
      // Caught on its way down, since the editor would insert a dropped file's text.
      onDropCapture={(event) => {
        setTarget(false);
        if (!event.dataTransfer?.files.length) return;
        event.preventDefault();
        event.stopPropagation();
        take(event.dataTransfer.files);
      }}
      onPaste={({ clipboardData }) => take(clipboardData?.files)}
    >
      <legend>
        {label}
        {!neededUnless && <span class="note"> {neededWhen}</span>}
      </legend>
      {files.length === 0 && hint && <p class="note">{hint}</p>}
      {files.map((given, position) => (
        <FileRow key={position} {...props} given={given} />
      ))}
      {fault && (
        <p class="falls" role="alert">
          {fault}
        </p>
      )}
      <div class="buttons">
        <button type="button" class="chooser" onClick={() => chooser.current?.click()}>
          {files.length === 0 ? "Choose" : isMany ? "Add" : "Replace"}
        </button>
        {(isMany || files.length === 0) && (
          <button type="button" onClick={paste}>
            Paste
          </button>
        )}
        {files.length === 0 && originals.length > 0 ? (
          <button type="button" onClick={copy}>
            {copies?.label}
          </button>
        ) : (
          <span class="note">or drop {isMany ? "files" : "a file"}</span>
        )}
      </div>
      <input
        ref={chooser}
        type="file"
        hidden
        multiple={isMany}
        onChange={({ currentTarget }) => take(currentTarget.files).then(() => (currentTarget.value = ""))}
      />
    </fieldset>
  );
}

function FileRow({ field, store, faults, open, setOpen, given }: Props & { readonly given: GivenFile }) {
  const slot = slotOf(field);
  const { file, text } = given;
  const isOpen = open?.slot === slot && open.file === file && text !== undefined;
  const replace = (next: readonly GivenFile[], message?: string) =>
    store.change(
      (inputs) =>
        withFiles(
          inputs,
          slot,
          (inputs.files[slot] ?? []).flatMap((each) => (each.file === file ? next : each)),
          message === undefined,
        ),
      message,
    );
  const rename = (input: HTMLInputElement) => {
    const name = input.value.trim();
    const isTaken = store.inputs.files[slot]?.some((each) => each.file === name);
    if (name === "" || isTaken) input.value = file;
    else {
      replace([{ ...given, file: name }]);
      setOpen({ slot, file: name });
    }
  };
  return (
    <div class="file">
      <span class="name">{file}</span>
      {text !== undefined && (
        <button
          type="button"
          class="quiet"
          aria-expanded={isOpen}
          aria-label={`Edit ${file}`}
          onClick={() => setOpen(isOpen ? undefined : { slot, file })}
        >
          Edit
        </button>
      )}
      <button
        type="button"
        class="quiet"
        aria-label={`Remove ${file}`}
        onClick={() => replace([], `${file} was removed`)}
      >
        Remove
      </button>
      {isOpen && (
        <>
          <label class="rename">
            <span class="note">File name</span>
            <input
              key={file}
              defaultValue={file}
              spellcheck={false}
              onChange={({ currentTarget }) => rename(currentTarget)}
            />
          </label>
          <Editor
            label={`Text of ${file}`}
            text={text}
            goal={open}
            faults={faults.filter((fault) => fault.file === file)}
            onChange={(edited) => replace([{ file, text: edited }])}
          />
        </>
      )}
    </div>
  );
}
