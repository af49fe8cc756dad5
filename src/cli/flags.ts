// Parsers for the values of flags, and the flags that several commands share.
import { InvalidArgumentError, Option } from 'commander';
import { BACKENDS, LIMITS, METHODS, type BackendName, type Method, type Vector } from '../node.js';
import { grouped } from './text.js';

type Parser<T> = (text: string) => T;

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** The end of a sentence that `program.ts` starts with the flag's name. */
const mustBe = (what: string, text: string): InvalidArgumentError =>
  new InvalidArgumentError(`must be ${what}, not ${JSON.stringify(text)}.`);

const numberWhere =
  (what: string, accepts: (value: number) => boolean): Parser<number> =>
  (text) => {
    const value = DECIMAL.test(text.trim()) ? Number(text) : NaN;
    if (Number.isFinite(value) && accepts(value)) return value;
    throw mustBe(what, text);
  };

export const anyNumber = numberWhere('a number', () => true);
export const positive = numberWhere('a positive number', (value) => value > 0);
export const notNegative = numberWhere('a number of at least 0', (value) => value >= 0);
export const fraction = numberWhere('a number from 0 to 1', (value) => value >= 0 && value <= 1);
export const share = numberWhere('a number above 0 and at most 1', (value) => value > 0 && value <= 1);

const positiveStep = numberWhere('a positive number or auto', (value) => value > 0);
export const stepLength: Parser<number | 'auto'> = (text) =>
  text.trim().toLowerCase() === 'auto' ? 'auto' : positiveStep(text);

export const whole = (low: number, high: number = LIMITS.step): Parser<number> =>
  numberWhere(
    `a whole number from ${grouped(low)} to ${grouped(high)}`,
    (value) => Number.isInteger(value) && value >= low && value <= high,
  );

export const oneOf =
  <T extends string>(choices: readonly T[]): Parser<T> =>
  (text) => {
    const choice = choices.find((name) => name === text.trim().toLowerCase());
    if (choice) return choice;
    throw mustBe(choices.join(' or '), text);
  };

export const setOf =
  <T>(item: Parser<T>): Parser<T[]> =>
  (text) => [...new Set(text.split(',').map(item))];

export const pairOf =
  (item: Parser<number>): Parser<Vector> =>
  (text) => {
    const parts = text.split(',');
    if (parts.length !== 2) throw mustBe('two numbers with a comma between them', text);
    return [item(parts[0]), item(parts[1])];
  };

export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export const flag = <T>(name: string, description: string, parser: (text: string, earlier: T) => T): Option =>
  new Option(name, description).argParser(parser);

export interface EngineFlags {
  method?: Method;
  backend: 'auto' | BackendName;
  threads?: number;
  adapter?: string;
}

export const threadsFlag = (): Option =>
  flag('--threads <n>', 'for the CPU (default: to suit the count and the cores)', whole(1, LIMITS.threads));

export const engineFlags = (): Option[] => [
  flag(
    '--method <name>',
    `${METHODS.join(', ')} (default: that of the input, or else the quicker of grid and neighbors)`,
    oneOf(METHODS),
  ),
  flag(
    '--backend <name>',
    'auto, gpu, cpu or reference; gpu never falls back',
    oneOf(['auto', ...BACKENDS]),
  ).default('auto'),
  threadsFlag(),
];

export const adapterFlag = (): Option =>
  new Option('--adapter <name>', 'part of a GPU\'s name, "low-power" or "software"');

export const jsonFlag = (): Option => new Option('--json', 'print the result as JSON');
