import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY_ROOT = fileURLToPath(new URL("..", import.meta.url));
export const PLANCAST_BIN = join(REPOSITORY_ROOT, "apps/cli/bin/plancast.cjs");
