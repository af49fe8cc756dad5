export type ErrorCode =
  /** A scene, file, option or event that cannot be used. */
  | 'bad-input'
  /** More than a stated limit, or than this device or host holds. */
  | 'too-large'
  | 'no-webgpu'
  | 'no-adapter'
  | 'device-lost'
  /** The device refused a command. */
  | 'gpu-error'
  /** A thread of the CPU back end could not start, or has died. */
  | 'thread-lost'
  | 'destroyed';

/** Every failure that the library foresees. Its message is one sentence, fit to show to a user. */
export class JostleError extends Error {
  override readonly name = 'JostleError';

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export interface Warning {
  code: string;
  message: string;
}

export const badInput = (message: string): JostleError => new JostleError('bad-input', message);
export const tooLarge = (message: string): JostleError => new JostleError('too-large', message);

/** A count as messages show it. */
export const grouped = (count: number): string => count.toLocaleString('en-US');

/** A quantity as messages show it. */
export const brief = (value: number): string => String(Number(value.toPrecision(3)));
