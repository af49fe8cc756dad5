import { expect, test } from 'vitest';
import { typedNumber } from '../../src/demo/ui/typed.js';

test.each([
  ['1,000', true, 1000],
  ['1 000 000', true, 1e6],
  ['10.000', true, 10_000],
  ['1e6', true, 1e6],
  ['0,400', false, 0.4],
  [' −9,81 ', false, -9.81],
  ['1.500', false, 1.5],
  ['1/4', false, 0.25],
])('%j in a field that is whole (%s) is %s', (typed, whole, value) => {
  expect(typedNumber(typed, { label: 'it', whole })).toBe(value);
});

test.each([
  ['1,500', {}, 'decimals or thousands'],
  ['', {}, 'it must be a number'],
  ['fast', {}, 'it must be a number'],
  ['1.2.3', {}, 'it must be a number'],
  ['1/0', {}, 'it must be a number'],
  [`${'11 '.repeat(32)}x`, {}, 'it must be a number'],
  ['2.5', { whole: true, least: 1, most: 5000 }, 'it must be a whole number from 1 to 5,000, not 2.5.'],
  ['30', { positive: true, most: 1 }, 'it must be a number above 0 and up to 1, not 30.'],
  ['-1', { least: 0 }, 'it must be a number of at least 0, not -1.'],
])('%j is refused under %j', (typed, rules, words) => {
  expect(() => typedNumber(typed, { label: 'it', ...rules })).toThrow(words);
});
