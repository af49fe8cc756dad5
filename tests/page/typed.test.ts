import { expect, test } from 'vitest';
import { plainNumber } from '../../src/demo/play/typed.js';

test.each([
  ['1,000', true, '1000'],
  ['1 000 000', true, '1000000'],
  ['10.000', true, '10000'],
  ['1e6', true, '1e6'],
  ['0,400', false, '0.400'],
  [' −9,81 ', false, '-9.81'],
  ['1.500', false, '1.500'],
  ['1/3', false, '1/3'],
])('%j in a field that is whole (%s) is %s', (typed, isWhole, plain) => {
  expect(plainNumber(typed, 'it', isWhole)).toBe(plain);
});

test.each([
  ['1,500', 'decimals or thousands'],
  ['', 'dt must be a number'],
  ['fast', 'dt must be a number'],
  ['1.2.3', 'dt must be a number'],
  [`${'11 '.repeat(32)}x`, 'dt must be a number'],
])('%j is refused', (typed, words) => {
  expect(() => plainNumber(typed, 'dt', false)).toThrow(words);
});
