import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { JostleError, readParticles, readSource, writeParticles } from '../../src/index.js';

export const fixture = (name) => readFileSync(new URL(`../fixtures/files/${name}`, import.meta.url), 'utf8');

export const plain = (discs) =>
  Object.fromEntries(Object.entries(discs).map(([name, values]) => [name, [...values]]));

export const discsIn = (text, options) => plain(readParticles(text, options).scene.discs);

export const codesIn = (text, options) => readParticles(text, options).warnings.map(({ code }) => code);

export const written = (particles, options) => [...writeParticles(particles, options)].join('');

export function expectOneSentence(error) {
  if (!(error instanceof JostleError)) throw error;
  expect(error.message).toMatch(/^[^\n]{1,400}\.$/);
}

const HINT = /(?:so try|, and) --columns (\S+?)(?:\.$| would)/;

function errorOf(input, options) {
  try {
    readSource(input, { name: 'f', ...options });
  } catch (error) {
    expectOneSentence(error);
    return error;
  }
}

/** The message with which a file named "f" is refused. Any hint in it is followed, and must open the file. */
export function refusal(input, options = {}, code = 'bad-input') {
  const error = errorOf(input, options);
  expect(error?.code).toBe(code);
  const [, columns] = HINT.exec(error.message) ?? [];
  if (columns) expect(errorOf(input, { ...options, columns })?.message, error.message).toBeUndefined();
  return error.message;
}

export const hintFor = (input) => HINT.exec(refusal(input))?.[1];
