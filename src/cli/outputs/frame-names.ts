// Names with {step}, which stand for a series of files: one for each frame.
import { existsSync, readdirSync } from 'node:fs';
import { parse } from 'node:path';

const STEP = '{step}';

export const isSeries = (path: string): boolean => path.includes(STEP);

export const frameName = (pattern: string, step: number): string => pattern.replaceAll(STEP, String(step));

/** The steps for which the series has a file, in order. */
export function existingSteps(pattern: string): number[] {
  const { dir, base } = parse(pattern.slice(0, pattern.indexOf(STEP) + STEP.length));
  return readdirSync(dir || '.')
    .map((name) => parseInt(name.slice(base.indexOf(STEP)), 10))
    .filter((step) => step >= 0 && existsSync(frameName(pattern, step)))
    .sort((a, b) => a - b);
}
