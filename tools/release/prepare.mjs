// npm runs this to install the command from a git URL. pnpm runs it after every install, which needs no build.
import { execSync } from "node:child_process";

if (!process.env.npm_config_user_agent?.startsWith("pnpm/")) {
  // With `npm install -g`, these would make the nested install global too. CI lets pnpm replace npm's node_modules.
  const { npm_config_global, npm_config_prefix, npm_config_location, ...env } = process.env;
  execSync("npm run -s setup", { env: { ...env, CI: "1" }, stdio: ["ignore", process.stderr, process.stderr] });
}
