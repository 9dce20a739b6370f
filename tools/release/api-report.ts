import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { Extractor, ExtractorConfig, ExtractorLogLevel } from "@microsoft/api-extractor";
import type { Published } from "./workspace.js";

/** The declarations of a built package's main entry, with those that they rest on. */
export function apiReportOf({ folder }: Published): string {
  const scratch = mkdtempSync(join(tmpdir(), "plancast-api-"));
  const entry = join(folder, "dist/index.d.ts");
  const silent = { default: { logLevel: ExtractorLogLevel.None, addToApiReportFile: false } };
  const compilerOptions = { module: "NodeNext", target: "ES2023", strict: true, skipLibCheck: true, types: [] };
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, "package.json"),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: entry,
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      newlineKind: "lf",
      apiReport: {
        enabled: true,
        includeForgottenExports: true,
        reportFileName: basename(folder),
        reportFolder: scratch,
        reportTempFolder: scratch,
      },
      messages: { extractorMessageReporting: silent, tsdocMessageReporting: silent },
    },
  });
  Extractor.invoke(config, {
    localBuild: true,
    messageCallback: (message) => Object.assign(message, { handled: true }),
  });
  const report = readFileSync(join(scratch, `${basename(folder)}.api.md`), "utf8");
  rmSync(scratch, { recursive: true });
  return report;
}
