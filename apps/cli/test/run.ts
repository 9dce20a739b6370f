import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { repositoryPath } from "../../../vitest.helpers.js";

// Node parses these certificates at every start, which is a fifth of a short run. The command opens no TLS connection.
delete process.env.NODE_EXTRA_CA_CERTS;

/**
 * Runs the built command from the root of the repository. Its clock moves by `tickMs` at each reading, so that whether
 * it shows progress does not depend on the machine.
 */
export function plancast(commandLine, input = "", tickMs = 0, env = {}) {
  const clock = `data:text/javascript,let ms = 0; performance.now = () => (ms += ${tickMs});`;
  const options = { cwd: repositoryPath("."), input, encoding: "utf8", env: { ...process.env, ...env } };
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ["--import", clock, "apps/cli/bin/plancast.cjs", ...commandLine.split(" ")],
    options,
  );
  return { status, stdout, stderr };
}

export function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), "plancast-"));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}
