import type { Diagnostic, ReadReference, Source } from "@plancast/diagnostics";
import { closestName } from "@plancast/diagnostics";
import type { ValueKind } from "@plancast/ir";
import { baseName, findFile, type ScriptLibrary } from "./files.js";
import { MAX_NESTING, MAX_SCRIPTS } from "./limits.js";
import { parseScript } from "./parse.js";
import { Script } from "./script.js";
import type { Definition, Import, Statement } from "./syntax.js";

/** One parsed file. */
export interface Module {
  readonly script: Script;
  /** Whether the file comes with SystemDS. */
  readonly isLibrary: boolean;
  /** The prefix of its functions' names in a plan. */
  readonly prefix: string;
  readonly statements: readonly Statement[];
  readonly functions: ReadonlyMap<string, Definition>;
  readonly imports: ReadonlyMap<string, Import>;
}

export interface Callee {
  readonly module: Module;
  readonly definition: Definition;
}

export const LIBRARY_FIX = "point SYSTEMDS_ROOT or `library` at the folder or the jar of your SystemDS";

/** A built-in script has a function for each kind of first argument that it takes. */
const VARIANTS: Readonly<Record<ValueKind, string>> = { matrix: "m_", frame: "f_", scalar: "s_", list: "m_" };
const BUILTIN_PATH = /^builtin\/(\w+)\.dml$/;
const ALIASES = new Map([["FDR", "fdr"]]);

/** The main script and the files that it uses. A library file is parsed only when one of its functions is called. */
export class Modules {
  readonly main: Module;
  readonly diagnostics: Diagnostic[] = [];
  readonly #read: ReadReference | undefined;
  readonly #library: ScriptLibrary | undefined;
  /** Indexed by the file's text, because several paths may lead to one file. */
  readonly #loaded = new Map<string, Module>();
  readonly #imported = new Map<Import, Module>();
  readonly #builtins = new Map<string, Module | undefined>();

  constructor(source: Source, read: ReadReference | undefined, library: ScriptLibrary | undefined) {
    this.#read = read;
    this.#library = library;
    this.main = this.#load(source, false, "");
    this.#importAll([this.main], new Set());
  }

  get scripts(): Script[] {
    return [...this.#loaded.values()].map(({ script }) => script);
  }

  get hasLibrary(): boolean {
    return this.#library !== undefined;
  }

  /** Finds a function of the module itself or, by its namespace, of a module that it sources. */
  findOwn(name: string, from: Module): Callee | undefined {
    const [first = "", second] = name.split("::");
    const statement = second === undefined ? undefined : from.imports.get(first);
    const module = second === undefined ? from : statement && this.#import(statement, from);
    const definition = module?.functions.get(second ?? first);
    return module && definition && { module, definition };
  }

  findBuiltin(name: string, from: Module, firstKind: ValueKind = "matrix"): Callee | undefined {
    const bare = ALIASES.get(name) ?? (from.isLibrary ? name.replace(/^[mfs]_/, "") : name);
    const own = this.#builtin(bare);
    const variant = [VARIANTS[firstKind], ...Object.values(VARIANTS)].find((each) => own?.functions.has(each + bare));
    // Built-in scripts share one namespace, so one can call the helpers of another.
    const module =
      variant || !from.isLibrary ? own : [...this.#builtins.values()].find((each) => each?.functions.has(name));
    const definition = module?.functions.get(variant ? variant + bare : name);
    return module && definition && { module, definition };
  }

  /** Suggests the function that an unknown name may be a misspelling of. */
  suggestFunction(name: string, from: Module, natives: Iterable<string>): string | undefined {
    const [namespace = "", member] = name.split("::");
    const statement = from.imports.get(namespace);
    if (member !== undefined) {
      const members = statement && [...this.#import(statement, from).functions.keys()];
      return closestName(
        name,
        members?.map((each) => `${namespace}::${each}`) ?? [...from.imports.keys()].map((each) => `${each}::${member}`),
      );
    }
    const builtins = [...(this.#library?.keys() ?? [])].flatMap((path) => BUILTIN_PATH.exec(path)?.[1] ?? []);
    return closestName(name, [...from.functions.keys(), ...natives, ...builtins]);
  }

  #builtin(name: string): Module | undefined {
    if (!this.#builtins.has(name))
      this.#builtins.set(name, /^\w+$/.test(name) ? this.#fromLibrary(`builtin/${name}.dml`) : undefined);
    return this.#builtins.get(name);
  }

  #fromLibrary(address: string): Module | undefined {
    const path = address.replace(/^(?:\.\/)*(?:scripts\/)?/, "");
    const text = this.#library?.get(path);
    const prefix = BUILTIN_PATH.test(path) ? "" : prefixOf(path);
    return text === undefined ? undefined : this.#load({ text, file: `scripts/${path}` }, true, prefix);
  }

  /** SystemDS refuses a job if any file that it sources is missing, and accepts files that source each other. */
  #importAll(chain: readonly Module[], done: Set<Module>): void {
    const from = chain.at(-1) as Module;
    done.add(from);
    for (const statement of from.imports.values()) {
      const module = this.#import(statement, from);
      if (chain.length > MAX_NESTING || this.#loaded.size > MAX_SCRIPTS) {
        const message = `scripts source more than ${MAX_SCRIPTS} others, or each other more than ${MAX_NESTING} deep`;
        throw from.script.errorAt(statement.at, "too-many-scripts", message, "join some of them");
      }
      if (chain.includes(module)) {
        const circle = [...chain.slice(chain.indexOf(module)), module].map(({ script }) =>
          baseName(script.file ?? "the script"),
        );
        this.diagnostics.push({
          code: "circular-source",
          severity: "warning",
          message: `the scripts source each other in a circle (${circle.join(" > ")}); as in SystemDS, each is read once`,
          fix: "move what they share into a file of its own",
          ...from.script.locate(statement.at),
        });
      } else if (!module.isLibrary && !done.has(module)) this.#importAll([...chain, module], done);
    }
  }

  #import(statement: Import, from: Module): Module {
    const { path, at } = statement;
    let module = this.#imported.get(statement);
    if (module) return module;
    const found = from.isLibrary ? undefined : findFile(this.#read, path, from.script.file);
    module = found && !found.isStandIn ? undefined : this.#fromLibrary(path);
    module ??= found && this.#load(found, false, prefixOf(path));
    if (!module) {
      const ifShipped = this.hasLibrary ? "" : `. If it comes with SystemDS, ${LIBRARY_FIX}`;
      const fix = `put it ${this.#read?.place ?? "in the working folder, or beside the script"}${ifShipped}`;
      throw from.script.errorAt(at, "missing-source", `the script "${path}" is not found`, fix);
    }
    this.#imported.set(statement, module);
    return module;
  }

  #load(source: Source, isLibrary: boolean, prefix: string): Module {
    const module = this.#loaded.get(source.text) ?? { ...groupItems(new Script(source)), isLibrary, prefix };
    this.#loaded.set(source.text, module);
    return module;
  }
}

const prefixOf = (path: string) => `${baseName(path).replace(/\.dml$/i, "")}::`;

function groupItems(script: Script): Omit<Module, "isLibrary" | "prefix"> {
  const statements: Statement[] = [];
  const functions = new Map<string, Definition>();
  const imports = new Map<string, Import>();
  const repeated = (at: number, what: string, first: { at: number }) =>
    script.errorAt(
      at,
      "duplicate-name",
      `${what} is already on line ${script.lineOf(first.at)}`,
      "rename one of the two",
    );
  let folder = "";
  for (const item of parseScript(script)) {
    if (item.kind === "setwd") folder = item.path.replace(/([^/])$/, "$1/");
    else if (item.kind === "function") {
      const first = functions.get(item.name);
      if (first) throw repeated(item.at, `a function "${item.name}"`, first);
      functions.set(item.name, item);
    } else if (item.kind === "source") {
      const path = item.path.startsWith("/") ? item.path : folder + item.path;
      const first = imports.get(item.namespace);
      if (first && first.path !== path) throw repeated(item.at, `a namespace "${item.namespace}"`, first);
      imports.set(item.namespace, { ...item, path });
    } else statements.push(item);
  }
  return { script, statements, functions, imports };
}
