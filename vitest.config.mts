import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/editor/**', 'test/browser/**'],
    env: { INFRALOG_STRICT: '1' },
    testTimeout: 120_000,
  },
});
