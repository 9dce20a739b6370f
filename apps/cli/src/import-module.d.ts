/** From bin/bundle.cjs, beside which a relative path is looked for: a script that is loaded from bytecode has no `import()`. */
declare const importModule: (url: string) => Promise<unknown>;
