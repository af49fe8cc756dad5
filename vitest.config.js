import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { launchOptions } from './scripts/chrome.mjs';
import { kernels } from './scripts/kernels-plugin.ts';
import { wgsl } from './scripts/wgsl-plugin.ts';

// Generous, since software adapters compile slowly. No test asserts a time.
const patience = { testTimeout: 240_000, hookTimeout: 240_000 };
const tags = [{ name: 'soak', description: 'Too long for every commit, so the soak runs it.' }];
const common = { ...patience, tags, expect: { requireAssertions: true } };

const inNode = (name, include, exclude = []) => ({
  plugins: [wgsl(), kernels()],
  // The files of a worker share their device, and so its compiled shaders.
  test: { name, include: [include], exclude, isolate: false, ...common },
});

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      inNode('node', 'tests/**/*.test.ts', ['**/*.{browser,python}.test.ts', 'tests/sweeps/**']),
      // `npm test` leaves these to `npm run test:python` and to the soak.
      inNode('python', 'tests/**/*.python.test.ts'),
      inNode('sweeps', 'tests/sweeps/*.test.ts'),
      {
        plugins: [wgsl(), kernels()],
        optimizeDeps: {
          include: ['valibot', 'culori/fn', 'crc-32', 'fastest-levenshtein', 'jsonc-parser', 'papaparse'],
        },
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
