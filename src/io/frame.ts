// What every format's reader gives.
import type { Boundary } from '../scene/schema.js';
import type { FileBond } from './bonds.js';
import type { ColumnChoice } from './column-choice.js';
import { plainNumber } from './numbers.js';
import type { Report } from './report.js';
import type { Table } from './rows.js';

/** The box along one axis. */
export interface Span {
  start: number;
  length: number;
  /** Left out where the file does not say. */
  boundary?: Boundary;
}

/** When a frame was taken, as far as its file says. */
export interface Moment {
  step?: number;
  time?: number;
}

/** Takes what is written for each, and leaves out what cannot be a step or a time. */
export function momentOf(stepText = '', timeText = ''): Moment {
  const [step, time] = [stepText, timeText].map(plainNumber);
  return { ...(Number.isSafeInteger(step) && step >= 0 && { step }), ...(Number.isFinite(time) && { time }) };
}

export interface Frame extends Table {
  moment: Moment;
  box?: [Span, Span];
  bonds?: FileBond[];
}

export interface Frames {
  frames: number;
  /** The wanted one, if it is there and has discs. */
  frame?: Frame;
  /** The first that has discs, in a format whose frames may be empty. */
  firstFilled?: number;
}

/** Counts the frames of a text, and reads the one that is wanted. */
export type Reader = (text: string, wanted: number, report: Report, choice?: ColumnChoice) => Frames;
