import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/soak/**'],
    globalSetup: ['test/support/require-dovecot.ts', 'test/support/build.ts'],
    // The tests spend much of their time waiting for servers.
    maxWorkers: '100%',
    // As for the command's long runs: Node 20 would spend much of each short-lived worker on optimising it.
    execArgv: process.versions.node.startsWith('20.') ? ['--interrupt-budget=600000'] : [],
    // These only end what has hung: on a busy machine the longest tests take a minute.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
