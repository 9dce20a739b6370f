import { defineConfig } from "vitest/config";

// These install, build and pack, so they are apart from `npm test`, and have no aliases to the source.
export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ["test/*.test.ts"],
    globalSetup: "./test/pack.ts",
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
