import { defineConfig } from "vitest/config";

// These install, build and pack, so they are apart from `npm test`, and have no aliases to the source.
export default defineConfig({
  test: {
    include: ["tools/release/test/*.test.ts"],
    globalSetup: "tools/release/test/pack.ts",
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
