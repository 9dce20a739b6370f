/** Stands in for `import()`, which a script loaded from bytecode lacks. Paths are relative to bin/bundle.cjs. */
declare const importModule: (url: string) => Promise<unknown>;

/** The file that a helper thread runs. `bin/bundle.cjs` supplies it. */
declare const helperPath: string;
