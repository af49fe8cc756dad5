// Building blocks for schemas whose errors are one sentence that names the key.
import { closest, distance } from 'fastest-levenshtein';
import * as v from 'valibot';
import { badInput } from './errors.js';

/** Products of a few such numbers still fit a double. */
export const LARGEST_NUMBER = 1e60;
export const SMALLEST_NUMBER = 1e-60;

export const shorten = (text: string): string => (text.length > 40 ? `${text.slice(0, 40)}...` : text);

export function shown(value: unknown): string {
  if (typeof value === 'string') return `the text ${JSON.stringify(shorten(value))}`;
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? 'an object' : shorten(String(value));
}

/** The end of a sentence that starts with a key. */
export const mustBe =
  (what: string) =>
  ({ input }: { input: unknown }): string =>
    `must be ${what}, not ${shown(input)}`;

export function numberFrom(low: number, high: number, what: string): v.GenericSchema<number> {
  const message = mustBe(what);
  const tooFar = mustBe(`${what} within ${SMALLEST_NUMBER} to ${LARGEST_NUMBER} in size`);
  const either = (issue: { input: unknown }): string => {
    const value = issue.input as number;
    return Math.abs(value) > LARGEST_NUMBER || (value > 0 && value < SMALLEST_NUMBER)
      ? tooFar(issue)
      : message(issue);
  };
  return v.pipe(v.number(message), v.minValue(low, either), v.maxValue(high, either));
}

export function wholeNumber(low: number, high: number): v.GenericSchema<number> {
  const message = mustBe(`a whole number from ${low} to ${high}`);
  return v.pipe(v.number(message), v.integer(message), v.minValue(low, message), v.maxValue(high, message));
}

export const anyNumber = numberFrom(-LARGEST_NUMBER, LARGEST_NUMBER, 'a number');
export const positive = numberFrom(SMALLEST_NUMBER, LARGEST_NUMBER, 'a positive number');
export const notNegative = numberFrom(0, LARGEST_NUMBER, 'a number of at least 0');
export const fraction = numberFrom(0, 1, 'a number from 0 to 1');

export const oneOf = <const T extends readonly string[]>(options: T): v.GenericSchema<T[number]> =>
  v.picklist(options, mustBe(options.map((option) => `"${option}"`).join(' or ')));

/** For a value that may be left out, also as `useIt && value` leaves it. It then parses to undefined. */
export const orNothing = <T>(
  schema: v.GenericSchema<T>,
): v.OptionalSchema<v.GenericSchema<unknown, T | undefined>, undefined> =>
  v.optional(
    v.pipe(
      v.unknown(),
      v.transform((input) => input || undefined),
      v.optional(schema) as v.GenericSchema<unknown, T | undefined>,
    ),
  );

export const aFunction = <T>(): v.GenericSchema<T> =>
  v.custom<T>((input) => typeof input === 'function', mustBe('a function'));

/** An object of the platform's, known by one of its members: its class may not be a global here. */
export const objectWith = <T>(member: keyof T & string, what: string): v.GenericSchema<T> =>
  v.custom<T>((input) => typeof input === 'object' && input !== null && member in input, mustBe(what));

/** A list of exactly as many numbers as `form` shows, such as "[x, y]". */
export function numbers<T extends number[]>(item: v.GenericSchema<number>, form: string): v.GenericSchema<T> {
  const list = v.pipe(v.array(item, mustBe(form)), v.length(form.split(',').length, mustBe(form)));
  return list as v.GenericSchema<number[]> as v.GenericSchema<T>;
}

export function listOf<T>(item: v.GenericSchema<T>, most: number): v.GenericSchema<T[]> {
  const message = mustBe(`a list of at most ${most}`);
  return v.pipe(v.array(item, mustBe('a list')), v.maxLength(most, message));
}

/** Names the key that was probably meant, which differs in at most two letters of five, or else all of them. */
function hintFor(name: string, known: string[]): string {
  const lowered = known.map((key) => key.toLowerCase());
  const nearest = closest(name.toLowerCase(), lowered);
  return distance(name.toLowerCase(), nearest) <= 0.4 * name.length
    ? `the nearest known one is "${known[lowered.indexOf(nearest)]}"`
    : `the known ones are ${known.join(', ')}`;
}

/** An object with no other keys. A misspelt key is named before the missing key that it stands for. */
export function keys<T extends v.ObjectEntries>(
  entries: T,
): v.StrictObjectSchema<T, v.ErrorMessage<v.StrictObjectIssue>> {
  const known = Object.keys(entries);
  return v.strictObject(entries, (issue) => {
    const parent = issue.path?.[0].input;
    if (!parent || Array.isArray(parent)) return mustBe('an object')({ input: parent ?? issue.input });
    const unknown = Object.keys(parent).find((key) => !known.includes(key));
    if (unknown === undefined) return `needs the key "${String(issue.path?.[0].key)}"`;
    // A misspelt key shows first as one that is missing, but the error's key is the one to mend.
    Object.assign(issue.path![0], { key: unknown });
    const name = shorten(unknown);
    return `has the unknown key ${JSON.stringify(name)}; ${hintFor(name, known)}`;
  });
}

/** Without the keys that are there but undefined, which would overwrite a default. */
export const defined = <T extends object>(settings: T | undefined): Partial<T> =>
  Object.fromEntries(Object.entries(settings ?? {}).filter(([, value]) => value !== undefined)) as Partial<T>;

const keyOf = (path: readonly v.IssuePathItem[]): string =>
  path
    .map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
    .replace(/^\./, '');

/** Checks `input`, which `subject` names in an error about the whole of it. */
export function parse<T>(schema: v.GenericSchema<unknown, T>, input: unknown, subject: string): T {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return result.output;
  const [{ path = [], message }] = result.issues;
  // The path of an unknown or missing key ends in that key, and the sentence is about what holds it.
  const holder = keyOf(path.filter(({ origin }) => origin === 'value'));
  throw badInput(`${holder || subject} ${message}.`, { key: keyOf(path) });
}
