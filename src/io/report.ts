import { JostleError, type ErrorCode, type Warning } from '../core/errors.js';
import { shorten } from '../core/parse.js';
import type { Quantity } from './columns.js';

const MOST_LISTED = 8;

/** A piece of a file as messages show it: short, on one line, and with no control characters. */
export const quoted = (text: string): string => JSON.stringify(shorten(text));

export function listed(items: string[]): string {
  const rest = items.length - MOST_LISTED;
  return new Intl.ListFormat('en-GB').format(
    rest > 0 ? [...items.slice(0, MOST_LISTED), `${rest} more`] : items,
  );
}

/** A value of the option `columns` that gets past a fault, and the columns that it does without. */
export interface Hint {
  columns: string;
  leftOut: string[];
}

export const hintText = ({ columns, leftOut }: Hint): string =>
  leftOut.length > 0
    ? `and --columns ${columns} would read it without ${listed(leftOut.map(quoted))}`
    : `so try --columns ${columns}`;

export class TableFault extends JostleError {
  /** `finding` is the message up to the hint. */
  constructor(
    readonly finding: string,
    readonly hint?: Hint,
  ) {
    super('bad-input', hint ? `${finding}, ${hintText(hint)}.` : `${finding}.`, {
      key: 'columns',
      fix: hint && { columns: hint.columns },
    });
  }
}

/** All that a reader has to say of one file. Each sentence starts with the file's name. */
export class Report {
  readonly assumptions: string[] = [];
  readonly warnings: Warning[] = [];

  /** A clause on the columns of the table that is being read, and how to get past a faulty one. */
  describeTable?: (faulty?: Quantity) => [found: string, hint?: Hint];

  /** What the rows of the file are counted as. */
  row = 'line';

  constructor(readonly name = 'The file') {}

  /** A predicate is the rest of a sentence about the file, such as "has no radii". */
  assume(predicate: string): void {
    const sentence = `${this.name} ${predicate}.`;
    if (!this.assumptions.includes(sentence)) this.assumptions.push(sentence);
  }

  warn(code: string, predicate: string): void {
    const message = `${this.name} ${predicate}.`;
    if (!this.warnings.some((known) => known.message === message)) this.warnings.push({ code, message });
  }

  unused(option: string, reason: string): void {
    this.warn('unused-option', `${reason}, so the ${option} that was given is not used`);
  }

  fault(predicate: string, code: ErrorCode = 'bad-input'): JostleError {
    return new JostleError(code, `${this.name} ${predicate}.`);
  }

  faultAt(line: number, clause: string, code: ErrorCode = 'bad-input'): JostleError {
    return new JostleError(code, `${this.name}, ${this.row} ${line}: ${clause}.`);
  }

  /** A fault in a table, followed by what its columns are. `faulty` is the one that causes it. */
  tableFault(line: number, clause: string, faulty?: Quantity): JostleError {
    const fault = this.faultAt(line, clause);
    if (!this.describeTable) return fault;
    const [found, hint] = this.describeTable(faulty);
    return new TableFault(`${fault.message} ${found}`, hint);
  }

  /** Adds the file's name to the errors of a check that knows nothing of files. */
  naming<T>(check: () => T): T {
    try {
      return check();
    } catch (error) {
      throw error instanceof JostleError
        ? new JostleError(error.code, `${this.name}: ${error.message}`, error)
        : error;
    }
  }
}
