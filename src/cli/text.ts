// Numbers and tables as people read them.
import Papa from 'papaparse';

export const grouped = (count: number): string => Math.round(count).toLocaleString('en-US');

export const counted = (count: number, noun: string): string =>
  `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;

export const rounded = (value: number, digits = 3): string => String(Number(value.toPrecision(digits)));

/** Such as "2.063 ± 0.012": to the second digit of the error, or to four digits where there is none. */
export function withError(value: number, error: number | null | undefined): string {
  if (!error) return rounded(value, 4);
  const [own, ofError] = [value, error].map((number) => Math.floor(Math.log10(Math.abs(number))));
  return `${rounded(value, Math.min(15, Math.max(1, own - ofError + 2)))} ± ${rounded(error, 2)}`;
}

export const sentence = (text: string): string => `${text[0].toUpperCase()}${text.slice(1)}.`;

/** Lines with their columns aligned. */
export function table(rows: string[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]))
      .join('  ')
      .trimEnd(),
  );
}

const LINES_A_CHUNK = 4096;

/** Lines joined into chunks that are worth a write. */
export function* inChunks(count: number, line: (index: number) => string): Iterable<string> {
  for (let start = 0; start < count; start += LINES_A_CHUNK) {
    const length = Math.min(LINES_A_CHUNK, count - start);
    yield Array.from({ length }, (_, k) => `${line(start + k)}\n`).join('');
  }
}

/** Columns under their names. A name may be any text, and a spreadsheet takes none for a formula. No cell may need quoting. */
export function* csv(columns: Record<string, ArrayLike<unknown>>): Iterable<string> {
  const values = Object.values(columns);
  yield `${Papa.unparse([Object.keys(columns)], { escapeFormulae: /^[=+\-@\t\r]/ })}\n`;
  yield* inChunks(values[0].length, (row) => values.map((column) => column[row]).join(','));
}
