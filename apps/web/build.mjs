// Bundles the browser's code, and puts it into dist/index.js as text, so that nothing is read from disk to serve it.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { buildSync } from "esbuild";
import { noticesFor } from "../../tools/release/notices.cjs";

const inputs = [];

function upload(path) {
  const file = basename(path);
  const bytes = readFileSync(`../../examples/${path}`);
  return path.endsWith(".gz")
    ? { file, base64: bytes.toString("base64") }
    : { file, text: bytes.toString(), isExample: true };
}

function bundled(entry, define) {
  const options = { bundle: true, minify: true, write: false, target: "es2023", legalComments: "eof" };
  const { outputFiles, metafile } = buildSync({ ...options, entryPoints: [entry], define, metafile: true });
  inputs.push(...Object.keys(metafile.inputs));
  return outputFiles[0].text;
}

const examples = JSON.parse(readFileSync("examples.json", "utf8")).map(({ files = {}, ...example }) => ({
  ...example,
  files: Object.fromEntries(Object.entries(files).map(([key, paths]) => [key, [paths].flat().map(upload)])),
}));
const reportScript = bundled("src/report.tsx");
const texts = {
  PAGE_SCRIPT: bundled("src/page/main.tsx", { EXAMPLES: JSON.stringify(examples) }),
  PAGE_STYLE: bundled("src/styles/page.css"),
  REPORT_SCRIPT: reportScript,
  REPORT_SCRIPT_SHA256: createHash("sha256").update(reportScript).digest("base64"),
  REPORT_STYLE: bundled("src/styles/views.css"),
};
const define = Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, JSON.stringify(text)]));
buildSync({ entryPoints: ["src/index.ts"], outfile: "dist/index.js", bundle: true, format: "esm", define });
writeFileSync("dist/THIRD-PARTY.txt", noticesFor(inputs));
