// What each wall of the box can be made into with one choice.
import type { WallSettings } from '../../index.js';
import type { Run } from '../run/run.js';
import { fastestFor } from '../tools/tool.js';
import { rounded } from '../ui/format.js';

export type WallKind = 'solid' | 'hot' | 'shaking' | 'open' | 'wind';

export const WALL_KINDS: [WallKind, string][] = [
  ['solid', 'Solid'],
  ['hot', 'Heated'],
  ['shaking', 'Shakes'],
  ['open', 'Open'],
  ['wind', 'Blows in'],
];

/** Each with its name on the page, and the direction into the box. */
export const SIDES = {
  left: ['left wall', 1, 0],
  right: ['right wall', -1, 0],
  bottom: ['floor', 0, 1],
  top: ['ceiling', 0, -1],
} as const;
export type Side = keyof typeof SIDES;

const WIND_PACKING = 0.1;
/** Of the wind, in thermal speeds. */
const MACH = 4;

export function kindOfWall({ inflow, open, temperature, oscillate }: WallSettings = {}): WallKind {
  if (inflow || open) return inflow ? 'wind' : 'open';
  return temperature != null ? 'hot' : oscillate ? 'shaking' : 'solid';
}

/** It suits the run's own discs and their speeds. */
export function wallOfKind(kind: WallKind, side: Side, run: Run): WallSettings {
  const { radius, mass } = run.initial.usual;
  const speed = rounded(Math.min(fastestFor(run) / 2, 1.5 * run.report.paceSpeed), 2);
  const temperatureAt = (speed: number): number => rounded(mass * speed * speed, 2);
  const plain = { temperature: null, oscillate: null, open: null, inflow: null };
  if (kind === 'solid') return plain;
  if (kind === 'hot') return { ...plain, temperature: temperatureAt(speed / 2) };
  // At its fastest it has half that speed.
  const period = rounded((4 * Math.PI * radius[1]) / speed, 2);
  if (kind === 'shaking') return { ...plain, oscillate: { amplitude: radius[1], period } };
  const gone = { ...plain, velocity: null, slide: null, restitution: null };
  if (kind === 'open') return { ...gone, open: true };
  const [, x, y] = SIDES[side];
  const density = rounded(WIND_PACKING / (Math.PI * radius[1] ** 2), 2);
  const gas = { radius, mass, type: run.initial.types[0], temperature: temperatureAt(speed / MACH) };
  return { ...gone, inflow: { density, velocity: [x * speed, y * speed], ...gas } };
}
