import { defineConfig } from "vitest/config";

// The engine's pool already fills every core, so files run one at a time.
const common = { fileParallelism: false, testTimeout: 180_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { ...common, name: "node", include: ["tests/**/*.test.ts"], exclude: ["tests/browser/**"] } },
      {
        test: {
          ...common,
          name: "browser",
          include: ["tests/browser/**/*.test.ts"],
          globalSetup: "tests/browser/chromium.ts",
          expect: { poll: { timeout: 30_000 } },
        },
      },
    ],
  },
});
