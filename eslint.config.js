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

const laterThan = (layer) => `${outside([...layers.slice(layers.indexOf(layer) + 1), ...clients])}|^node:`;
const layering = layers.map((layer) =>
  forbid(layer, laterThan(layer), 'Import only from earlier layers: see docs/architecture.md.'),
);
const backends = ['reference', 'wasm', 'gpu'];
const apart = [...backends, 'host'].map((folder) => {
  // This takes the place of the layer's own rule, so it repeats that.
  const regex = `${outside(backends.filter((other) => other !== folder))}|${laterThan('backends')}`;
  const message = 'A back end imports only from earlier layers and from backends/host, never from another.';
  return forbid(`backends/${folder}`, regex, message);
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
  apart,
  publicOnly,
);
