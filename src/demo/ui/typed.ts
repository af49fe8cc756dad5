// Numbers as visitors type them.
import { brief } from './format.js';

export interface NumberRules {
  label: string;
  whole?: boolean;
  least?: number;
  most?: number;
  /** Above 0. */
  positive?: boolean;
}

const GROUPED = /^[1-9]\d{0,2}([,.\s'’]\d{3})+$/;
const THOUSANDS_OR_DECIMAL = /^-?[1-9]\d{0,2},\d{3}$/;
const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

function valueOf(text: string, { label, whole }: NumberRules): number {
  if (whole && GROUPED.test(text)) return Number(text.replace(/\D/g, ''));
  if (THOUSANDS_OR_DECIMAL.test(text))
    throw new Error(
      `The comma in ${text} may mark decimals or thousands: give ${label} with a point, or no separator.`,
    );
  const parts = text.split('/').map((part) => part.trim().replace(',', '.'));
  return parts.length <= 2 && parts.every((part) => DECIMAL.test(part))
    ? Number(parts[0]) / Number(parts[1] ?? 1)
    : NaN;
}

/** Takes a decimal comma, thousands separators and a fraction. Throws a sentence that names the field. */
export function typedNumber(typed: string, rules: NumberRules): number {
  const { label, whole, least = -Infinity, most = Infinity, positive } = rules;
  const value = valueOf(typed.trim().replaceAll('−', '-'), rules);
  if (!Number.isFinite(value)) throw new Error(`${label} must be a number, such as ${whole ? 1000 : 0.5}.`);
  if (value >= least && value <= most && (!positive || value > 0) && (!whole || Number.isInteger(value)))
    return value;
  const from = positive
    ? ' above 0'
    : least > -Infinity
      ? ` ${most < Infinity ? 'from' : 'of at least'} ${least}`
      : '';
  const to =
    most < Infinity
      ? `${positive ? ' and up' : ''} to ${whole ? most.toLocaleString('en-US') : brief(most)}`
      : '';
  throw new Error(`${label} must be a ${whole ? 'whole ' : ''}number${from}${to}, not ${value}.`);
}
