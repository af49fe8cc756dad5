// Math.log, Math.cos and Math.pow differ between JavaScript engines. These use only + - * / and so do not.

/** The natural logarithm of a number in (0, 1]. */
export function logarithm(value: number): number {
  let doublings = 0;
  for (; value < Math.SQRT1_2; value *= 2) doublings++;
  const ratio = (value - 1) / (value + 1);
  let series = 0;
  for (let odd = 19; odd > 0; odd -= 2) series = series * ratio * ratio + 1 / odd;
  return 2 * ratio * series - doublings * Math.LN2;
}

/** e to the power of minus a number that is at least 0. */
export function decay(exponent: number): number {
  let halvings = 0;
  for (exponent = Math.min(exponent, 800); exponent > 0.5; exponent /= 2) halvings++;
  let series = 1;
  for (let term = 16; term > 0; term--) series = 1 - (series * exponent) / term;
  for (; halvings > 0; halvings--) series *= series;
  return series;
}

export function errorFunction(x: number): number {
  if (Math.abs(x) > 6) return Math.sign(x);
  let [sum, term] = [0, x];
  for (let odd = 3; sum + term !== sum; odd += 2) [sum, term] = [sum + term, (term * 2 * x * x) / odd];
  return (2 / Math.sqrt(Math.PI)) * decay(x * x) * sum;
}

/** The cosine of a fraction of a full turn. */
export function cosineOfTurns(turns: number): number {
  const angle = 2 * Math.PI * (turns - Math.round(turns));
  let series = 1;
  for (let even = 30; even > 0; even -= 2) series = 1 - (series * angle * angle) / (even * (even - 1));
  return series;
}

export const sineOfTurns = (turns: number): number => cosineOfTurns(turns - 0.25);

/** The largest of 1, 2 and 5 times a power of ten that does not exceed a positive, finite number. */
export function roundNumberBelow(value: number): number {
  const [digits, exponent] = value.toExponential().split('e');
  return Number(`${[5, 2, 1].find((first) => first <= Number(digits))}e${exponent}`);
}

/** A positive, finite number cut to two digits. */
export function twoDigitsBelow(value: number): number {
  const [digits, exponent] = value.toExponential().split('e');
  return Number(`${digits.slice(0, 3)}e${exponent}`);
}
