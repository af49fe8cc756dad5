import { clamp } from './arithmetic.js';

/** One axis of the box. Positions along it run from 0 to size - 1. */
export interface Axis {
  size: number;
  periodic: boolean;
}

export interface Box {
  x: Axis;
  y: Axis;
}

/** The walls' faces on one axis in one step, with their velocities. A periodic axis has 0 and its size. */
export interface Span {
  low: number;
  high: number;
  lowVelocity: number;
  highVelocity: number;
}

/** In this order everywhere: the low and the high wall of x, then of y. */
export const SIDES = ['left', 'right', 'bottom', 'top'] as const;
export type Side = (typeof SIDES)[number];

/** Brings back a position that is at most one box length outside. */
export function place({ size, periodic }: Axis, span: Span, position: number): number {
  if (!periodic) return clamp(position, span.low, span.high - 1);
  return position < 0 ? position + size : position >= size ? position - size : position;
}

/** The shortest way from one position to another, given their difference. */
export function nearest({ size, periodic }: Axis, difference: number): number {
  if (!periodic) return difference;
  const half = size >> 1;
  return difference > half ? difference - size : difference < -half ? difference + size : difference;
}
