import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/soak/**'],
    globalSetup: ['test/support/require-dovecot.ts', 'test/support/build.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
