import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { launchOptions } from './scripts/chrome.mjs';
import { kernels } from './scripts/kernels-plugin.ts';
import { wgsl } from './scripts/wgsl-plugin.ts';

// Generous, since software adapters compile slowly. No test asserts a time.
const patience = { testTimeout: 240_000, hookTimeout: 240_000 };
const common = { ...patience, expect: { requireAssertions: true } };

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        plugins: [wgsl(), kernels()],
        test: {
          name: 'node',
          include: ['tests/**/*.test.ts'],
          exclude: ['**/*.{browser,python}.test.ts'],
          // The files of a worker share their device, and so its compiled shaders.
          isolate: false,
          ...common,
        },
      },
      // These need Python, so `npm test` leaves them to `npm run test:python`.
      {
        plugins: [wgsl(), kernels()],
        test: { name: 'python', include: ['tests/**/*.python.test.ts'], isolate: false, ...common },
      },
      {
        plugins: [wgsl(), kernels()],
        optimizeDeps: { include: ['valibot', 'crc-32', 'fastest-levenshtein', 'jsonc-parser', 'papaparse'] },
        test: {
          name: 'browser',
          include: ['tests/**/*.browser.test.ts'],
          ...common,
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            instances: [{ browser: 'chromium' }],
            provider: playwright({ launchOptions: launchOptions() }),
          },
        },
      },
    ],
  },
});
