// Comlink passes on only the message of an error. The page also needs its code, its key and its fix.
import { transferHandlers } from 'comlink';
import { JostleError } from '../../../index.js';

type Thrown = Partial<Pick<JostleError, 'code' | 'message' | 'key' | 'fix'>>;

/** Call it at both ends. */
export function passErrorsWhole(): void {
  transferHandlers.set('throw', {
    canHandle: transferHandlers.get('throw')!.canHandle,
    serialize(thrown) {
      const { value } = thrown as { value: Thrown };
      return [
        value instanceof JostleError ? { ...value, message: value.message } : { message: value.message },
        [],
      ];
    },
    deserialize(passed) {
      const { code, message = '', ...advice } = passed as Thrown;
      throw code ? new JostleError(code, message, advice) : new Error(message);
    },
  });
}
