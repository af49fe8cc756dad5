// Numbers as visitors type them, in the form that Tweakpane reads. It drops any other without a word.

const GROUPED = /^[1-9]\d{0,2}([,.\s'’]\d{3})+$/;
const THOUSANDS_OR_DECIMAL = /^-?[1-9]\d{0,2},\d{3}$/;
/** Tweakpane also works out sums such as 1/3. */
const ARITHMETIC = /^(?=.*\d)([-+*/()\s]|(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?(?![.\d]))+$/i;

/** Throws a sentence that names the field, where the text is no number or could be two. */
export function plainNumber(typed: string, label: string, isWhole: boolean): string {
  const text = typed.trim().replaceAll('−', '-');
  if (isWhole && GROUPED.test(text)) return text.replace(/\D/g, '');
  if (THOUSANDS_OR_DECIMAL.test(text))
    throw new Error(
      `The comma in ${text} may mark decimals or thousands: give ${label} with a point, or no separator.`,
    );
  const plain = text.replace(',', '.');
  if (text.length > 100 || !ARITHMETIC.test(plain))
    throw new Error(`${label} must be a number, such as ${isWhole ? 1000 : 0.5}.`);
  return plain;
}
