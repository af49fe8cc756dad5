import { JostleError, badInput, type ErrorCode, type Warning } from '../core/errors.js';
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

/** All that a reader has to say of one file. Each sentence starts with the file's name. */
export class Report {
  readonly assumptions: string[] = [];
  readonly warnings: Warning[] = [];

  /** A sentence on the columns of the table that is being read, and on how to do without a faulty one. */
  describeTable?: (faulty?: Quantity) => string;

  /** What the rows of the file are counted as. */
  row = 'line';

  constructor(readonly name = 'The file') {}

  /** A predicate is the rest of a sentence about the file, such as "has no radii". */
  assume(predicate: string): void {
    const sentence = `${this.name} ${predicate}.`;
    if (!this.assumptions.includes(sentence)) this.assumptions.push(sentence);
  }

  warn(code: string, predicate: string): void {
    this.warnings.push({ code, message: `${this.name} ${predicate}.` });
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
    const { message } = this.faultAt(line, clause);
    return badInput(this.describeTable ? `${message} ${this.describeTable(faulty)}` : message);
  }

  /** Adds the file's name to the errors of a check that knows nothing of files. */
  naming<T>(check: () => T): T {
    try {
      return check();
    } catch (error) {
      throw error instanceof JostleError
        ? new JostleError(error.code, `${this.name}: ${error.message}`)
        : error;
    }
  }
}
