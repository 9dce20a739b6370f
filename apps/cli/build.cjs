const { readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { buildSync } = require("esbuild");
const { noticesFor } = require("../../tools/release/notices.cjs");
const { bundlePath, bytecodePath, loadBundle } = require("./bin/bundle.cjs");

// V8 compiles a function on its first call, so the bytecode is taken after these typical arguments have been run.
const WARM_UPS = {
  estimate: [
    "plans/l2svm/single.runtime.txt --cluster clusters/single.json",
    "plans/builtin-lm/small.runtime.txt --cluster clusters/small.json",
    "plans/linreg-cg/large.runtime.txt --cluster clusters/large.json",
  ],
  optimize: [
    "plans/linreg-ds/small.runtime.txt --catalog catalogs/mixed.csv --max-cores 64",
    "plans/builtin-lm/single.runtime.txt --families m5,r5 --max-workers 4 --max-seconds 9000 --json",
  ],
  queues: [
    "yarn/conf --nodes yarn/nodes.json --user ann --set legacy-queue-mode.enabled=false",
    "yarn/conf/capacity-scheduler.xml --node-group 4:memory=8Gi,vcores=4 --json",
  ],
  simulate: ["yarn/jobs.yaml --queues yarn/conf --nodes yarn/nodes.json"],
  tune: [],
  forecast: ["plans/linreg-cg/small.runtime.txt --cluster clusters/small.json --queues yarn/conf"],
  calibrate: ["runs/l2svm.singlenode.0.txt runs/mm-cpmm.spark.0.txt --cluster clusters/two-cores.json"],
  compare: ["runs/l2svm.singlenode.0.txt --cluster clusters/two-cores.json"],
  reblock: ["matrices/band.mtx --block-size 10", "--rows 1e6 --cols 1e4 --nnz 1e8"],
  serve: [],
};

// ES modules that a command loads only when it needs them. The server looks for its worker beside itself.
const MODULES = {
  html: 'export { htmlReport } from "@plancast/web";',
  server: 'export { startServer } from "@plancast/server";',
  worker: 'import "@plancast/server/worker";',
};
const OPTIONS = { bundle: true, minify: true, platform: "node", target: "node20", mainFields: ["module", "main"] };

const inputs = [];

function write(options) {
  const { metafile } = buildSync({ ...OPTIONS, ...options, absWorkingDir: __dirname, metafile: true });
  inputs.push(...Object.keys(metafile.inputs).map((path) => join(__dirname, path).replaceAll("\\", "/")));
}

function bundleModule(name, contents) {
  const banner = { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' };
  const stdin = { contents, resolveDir: __dirname };
  const outfile = join(__dirname, "dist", `${name}.js`);
  write({ format: "esm", keepNames: true, banner, stdin, outfile });
}

async function bundle(name, commands, warmUps) {
  const imports = commands.map((command) => `import * as ${command} from "./commands/${command}.js";`);
  const contents = `import { run } from "./program.js"; ${imports.join(" ")} run([${commands}]);`;
  const stdin = { contents, resolveDir: join(__dirname, "src") };
  write({ stdin, outfile: bundlePath(name) });

  const { script, run } = loadBundle(name, Buffer.alloc(0));
  for (const warmUp of warmUps) {
    process.argv.splice(2, Infinity, name, ...warmUp.split(" "));
    run();
    await new Promise((resolve) => process.once("beforeExit", () => setImmediate(resolve)));
  }
  writeFileSync(bytecodePath(name), script.createCachedData());
}

async function build() {
  process.chdir(join(__dirname, "..", "..", "examples"));
  process.stdout.write = () => true;
  for (const [name, contents] of Object.entries(MODULES)) bundleModule(name, contents);
  for (const name of ["helper", "matrix-helper"]) {
    const contents = `import { help } from "./threads/${name}.js"; help();`;
    write({ stdin: { contents, resolveDir: join(__dirname, "src") }, outfile: bundlePath(`thread-${name}`) });
  }
  await bundle("all", Object.keys(WARM_UPS), []);
  for (const [command, warmUps] of Object.entries(WARM_UPS)) await bundle(command, [command], warmUps);
  const ofPage = readFileSync(join(__dirname, "../web/dist/THIRD-PARTY.txt"), "utf8");
  writeFileSync(join(__dirname, "dist/THIRD-PARTY.txt"), noticesFor(inputs) + ofPage);
}

build();
