import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

// A folder imports only from the layers before its own.
const layers = [
  'core',
  'migrate',
  'physics',
  'scene',
  'measure',
  'io',
  'backends',
  'pairs',
  'simulation',
  'compare',
  'render',
];
const clients = ['demo', 'cli'];

const forbid = (folder, regex, message) => ({
  files: [`src/${folder}/**`],
  rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
});
const outside = (folders) => `^(\\.\\./)+(${folders.join('|')})(/|\\.js$)`;

const layering = layers.map((folder, depth) => {
  const later = [...layers.slice(depth + 1), ...clients];
  const regex = `${outside(later)}|^node:`;
  return forbid(folder, regex, 'Import only from earlier layers: see docs/architecture.md.');
});
const publicOnly = clients.map((folder) => {
  // The page alone stores links and runs, and so calls their migrations.
  const open = folder === 'demo' ? [folder, 'migrate'] : [folder];
  const hidden = [...layers, ...clients].filter((name) => !open.includes(name));
  return forbid(folder, outside(hidden), 'The page and the command use the public API only.');
});

const why = 'Its last bits differ between JavaScript engines: see src/core/portable-math.ts.';
const unportable = [
  'log',
  'log2',
  'log10',
  'exp',
  'pow',
  'sin',
  'cos',
  'tan',
  'atan2',
  'hypot',
  'cbrt',
  'random',
];

export default defineConfig(
  { ignores: ['dist', '.cache', '.carry'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { files: ['**/*.{js,mjs}'], rules: { 'no-undef': 'off' } },
  {
    files: ['src/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['src/{core,migrate,physics,scene,backends/host,backends/reference,backends/wasm}/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...unportable.map((property) => ({ object: 'Math', property, message: why })),
      ],
    },
  },
  layering,
  publicOnly,
);
