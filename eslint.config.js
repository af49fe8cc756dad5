import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

// A folder imports only from the layers before its own; folders in one layer do not know each other.
const layers = [
  ['model'],
  ['scene'],
  ['analysis'],
  ['io'],
  ['reference'],
  ['cpu', 'gpu'],
  ['pairs'],
  ['simulation'],
  ['render'],
];
const clients = ['demo', 'cli'];

const forbid = (folder, regex, message) => ({
  files: [`src/${folder}/**`],
  rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
});
const outside = (folders) => `^(\\.\\./)+(${folders.join('|')})(/|\\.js$)`;

const layering = layers.flatMap((layer, depth) =>
  layer.map((folder) => {
    const first = folder === 'gpu' ? 1 : depth; // it knows the model alone
    const later = [...layers.slice(first).flat(), ...clients, 'index', 'node', 'draw', 'gsd'];
    const regex = `${outside(later.filter((name) => name !== folder))}|^node:`;
    return forbid(folder, regex, 'Import only from earlier layers: see docs/architecture.md.');
  }),
);
const publicOnly = clients.map((folder) => {
  const hidden = [...layers.flat(), ...clients.filter((name) => name !== folder)];
  return forbid(folder, outside(hidden), 'The page and the command use the public API only.');
});

const why = 'Its last bits differ between JavaScript engines: see src/model/portable-math.ts.';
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
    files: ['src/{model,scene,reference,cpu}/**'],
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
