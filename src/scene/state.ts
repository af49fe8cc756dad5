import { SIDES } from '../model/box.js';
import type { Clock } from '../model/clock.js';
import type { Discs } from '../model/discs.js';
import type { Setup } from '../model/engine.js';
import type { Warning } from '../model/errors.js';
import type { Rules } from '../model/rules.js';
import { defined } from './parse.js';
import type { Change, Conditions, SceneEvent } from './schema.js';
import type { Units } from './units.js';

/** A run at one step: all that a checkpoint holds, and all that a back end starts from. */
export interface State {
  rules: Rules;
  units: Units;
  setup: Setup;
  coefficient: number | 'kinetic';
  discs: Discs;
  conditions: Conditions;
  clock: Clock;
  /** When `dt` last changed. */
  epoch: { step: number; time: number };
  /** Still to come, in order. */
  events: SceneEvent[];
  /** From building the scene. */
  warnings: Warning[];
}

/** Lists are replaced whole. A wall keeps the settings that the change does not name. */
export function changed(conditions: Conditions, change: Change): Conditions {
  const walls = { ...conditions.walls };
  for (const side of SIDES) {
    if (change.walls?.[side]) walls[side] = { ...walls[side], ...defined(change.walls[side]) };
  }
  return { ...conditions, ...defined(change), walls };
}
