import { defineConfig } from "vitest/config";

export default defineConfig({
  // The engine's pool already fills every core, so files run one at a time.
  test: { include: ["tests/**/*.test.ts"], fileParallelism: false, testTimeout: 180_000, hookTimeout: 180_000 },
});
