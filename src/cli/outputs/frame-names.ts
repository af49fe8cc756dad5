// Names with {step}, which stand for a series of files: one for each frame. {step:6} pads it with zeros to six digits.
import { existsSync, readdirSync } from 'node:fs';
import { parse } from 'node:path';

const STEP = /\{step(?::(\d\d?))?\}/g;

export const isSeries = (path: string): boolean => path.search(STEP) >= 0;

export const frameName = (pattern: string, step: number): string =>
  pattern.replace(STEP, (_, digits = 0) => String(step).padStart(Number(digits), '0'));

/** The steps for which the series has a file, in order. */
export function existingSteps(pattern: string): number[] {
  const { dir, base } = parse(pattern.slice(0, pattern.search(STEP) + 1));
  return readdirSync(dir || '.')
    .map((name) => parseInt(name.slice(base.length - 1), 10))
    .filter((step) => step >= 0 && existsSync(frameName(pattern, step)))
    .sort((a, b) => a - b);
}
