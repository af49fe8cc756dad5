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

/** The cosine of a fraction of a full turn. */
export function cosineOfTurns(turns: number): number {
  const angle = 2 * Math.PI * (turns - Math.round(turns));
  let series = 1;
  for (let even = 30; even > 0; even -= 2) series = 1 - (series * angle * angle) / (even * (even - 1));
  return series;
}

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
