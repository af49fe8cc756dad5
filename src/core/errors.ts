export type ErrorCode =
  /** A scene, file, option or event that cannot be used. */
  | 'bad-input'
  /** More than a stated limit, or than this device or host holds. */
  | 'too-large'
  | 'no-webgpu'
  | 'no-adapter'
  | 'no-webassembly'
  /** WebAssembly gets no memory at all. */
  | 'no-memory'
  | 'device-lost'
  /** The device refused a command. */
  | 'gpu-error'
  /** A thread of the CPU back end has died. */
  | 'thread-lost'
  | 'destroyed';

/** What a warning or an error is about, and what would cure it. */
export interface Advice {
  /** The path of the setting, such as "walls.top.velocity" or "fill[0].radius". */
  key?: string;
  /** A change to the scene: its objects merge into the scene's, and all else replaces what is there. */
  fix?: Record<string, unknown>;
}

/** Every failure that the library foresees. Its message is one sentence, fit to show to a user. */
export class JostleError extends Error implements Advice {
  override readonly name = 'JostleError';
  declare readonly key?: string;
  declare readonly fix?: Record<string, unknown>;

  constructor(
    readonly code: ErrorCode,
    message: string,
    { key, fix }: Advice = {},
  ) {
    super(message);
    Object.assign(this, key && { key }, fix && { fix });
  }
}

export interface Warning extends Advice {
  code: string;
  message: string;
}

export const badInput = (message: string, advice?: Advice): JostleError =>
  new JostleError('bad-input', message, advice);
export const tooLarge = (message: string, advice?: Advice): JostleError =>
  new JostleError('too-large', message, advice);

/** A count as messages show it. */
export const grouped = (count: number): string => count.toLocaleString('en-US');

/** A quantity as messages show it. */
export const brief = (value: number): string => String(Number(value.toPrecision(3)));
