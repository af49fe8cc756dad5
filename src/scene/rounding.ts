import { brief, type Warning } from '../core/errors.js';

const TOLERANCE = 0.01;

/** A warning where whole numbers move a value by over 1%, or none. */
export function roundingWarning(
  subject: string,
  wanted: number,
  got: number,
  advice: string,
  key = subject,
): Warning[] {
  const error = Math.abs(got - wanted) / Math.abs(wanted);
  if (!(error > TOLERANCE)) return [];
  return [{ code: 'rounded', message: `${subject} is rounded by ${brief(100 * error)}%: ${advice}.`, key }];
}
