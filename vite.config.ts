import { chmodSync } from 'node:fs';
import { defineConfig, type UserConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };
import { kernels } from './scripts/kernels-plugin.js';
import { importsUpFront, jsonSchema, typesForTypeScript5 } from './scripts/package-plugins.js';
import { wgsl } from './scripts/wgsl-plugin.js';

const checks = { pluginTimings: false };

const library: UserConfig = {
  plugins: [
    wgsl(),
    kernels(),
    jsonSchema(),
    typesForTypeScript5(),
    { name: 'executable-command', writeBundle: ({ dir }) => chmodSync(`${dir}/cli.js`, 0o755) },
  ],
  publicDir: false,
  build: {
    minify: false,
    target: 'es2022',
    license: { fileName: 'licenses.md' },
    lib: {
      entry: {
        index: 'src/index.ts',
        node: 'src/node.ts',
        draw: 'src/draw.ts',
        gsd: 'src/gsd.ts',
        cli: 'src/cli/main.ts',
        // For bench/ and validation/. The package does not export it.
        plots: 'src/cli/plots/figure.ts',
        // It only cuts the chunks, so that a page that mounts a scene loads no reader of files.
        mount: 'src/render/mount/mount.ts',
      },
      formats: ['es'],
    },
    rolldownOptions: {
      external: [/^node:/, ...Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies })],
      // V8 folds a top-level const into the hot loops, but reloads a var every time.
      output: { topLevelVar: false, comments: { jsdoc: false } },
      experimental: { attachDebugInfo: 'none' },
      checks,
    },
  },
};

const bundle: UserConfig = {
  plugins: [wgsl(), kernels({ compact: true }), importsUpFront()],
  publicDir: false,
  build: {
    emptyOutDir: false,
    target: 'es2022',
    license: { fileName: 'jostle2d.min.licenses.md' },
    lib: { entry: 'src/bundle.ts', formats: ['es'], fileName: () => 'jostle2d.min.js' },
    rolldownOptions: {
      output: { minify: true, topLevelVar: false, comments: false },
      checks,
    },
  },
};

const page: UserConfig = {
  base: './',
  plugins: [wgsl(), kernels()],
  worker: { format: 'es', plugins: () => [wgsl(), kernels()], rolldownOptions: { checks } },
  // Threads need shared memory, which only an isolated page gets.
  server: {
    headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' },
  },
  build: {
    outDir: 'dist/demo',
    target: 'es2022',
    chunkSizeWarningLimit: 1000,
    license: { fileName: 'licenses.md' },
    rolldownOptions: { checks },
  },
};

export default defineConfig(({ mode }) => ({ lib: library, bundle })[mode] ?? page);
