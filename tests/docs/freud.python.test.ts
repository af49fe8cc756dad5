// What freud makes of our GSD files.
import { expect, test } from 'vitest';
import { freud } from '../../validation/experiments/freud.mjs';
import { useScratchFolder } from '../cli/harness.js';
import { simulate } from '../physics/support.js';
import { python } from '../support/python.js';
import { blocksUnder, follow } from './tutorial.js';

useScratchFolder();

test("the tutorial's Python prints what the page says", async () => {
  await follow('In Python');
  expect(python(blocksUnder('In Python', 'python')[0]).trim()).toBe(blocksUnder('In Python', 'text')[0]);
});

test('bond order, g(r) and displacement agree with freud', async () => {
  const { rows } = await freud.run(simulate, { count: 2000, time: 20 });
  expect(rows.map(({ passes }) => passes)).toEqual([true, true, true, true]);
});
