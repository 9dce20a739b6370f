// Compiling and initializing the program is most of a short run. So each command has a bundle of its own, and the
// build stores V8's bytecode beside it. Any other release of Node compiles as usual.
const { existsSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

exports.bundlePath = (name) => join(__dirname, "..", "dist", `${name}.cjs`);

// V8 checks only its own version, which releases of Node share. It accepts another release's bytecode, and crashes.
exports.bytecodePath = (name) =>
  `${exports.bundlePath(name)}.${process.version}-${process.platform}-${process.arch}.bytecode`;

const readBytecode = (path) => (existsSync(path) ? readFileSync(path) : undefined);

exports.bundleFor = (command = "") =>
  /^[a-z]+$/.test(command) && existsSync(exports.bundlePath(command)) ? command : "all";

exports.loadBundle = (name, cachedData = readBytecode(exports.bytecodePath(name))) => {
  const filename = exports.bundlePath(name);
  const script = new Script(`(function (require, importModule, helperPath) {${readFileSync(filename, "utf8")}\n})`, {
    filename,
    cachedData,
  });
  return { script, run: () => script.runInThisContext()(require, (url) => import(url), join(__dirname, "helper.cjs")) };
};
