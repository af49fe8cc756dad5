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

/** The message with which a file named "f" is refused. */
export function refusal(input, options = {}, code = 'bad-input') {
  try {
    readSource(input, { name: 'f', ...options });
  } catch (error) {
    expectOneSentence(error);
    expect(error.code).toBe(code);
    return error.message;
  }
  throw new Error('The file was accepted.');
}
