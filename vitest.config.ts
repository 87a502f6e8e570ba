import { defineConfig } from "vitest/config";

export default defineConfig({
  // Many tests spawn the command several times; the limit only catches hangs.
  test: { include: ["test/**/*.test.ts"], testTimeout: 120_000, hookTimeout: 120_000 },
});
