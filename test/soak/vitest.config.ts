import { defineConfig } from 'vitest/config';
import quick from '../../vitest.config.ts';

export default defineConfig({
  test: { ...quick.test, include: ['test/soak/**/*.test.ts'], exclude: [], testTimeout: 120_000 },
});
