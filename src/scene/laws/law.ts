// From a scene's settings to the constants of its contact law: see physics/law.ts.
import type { Census } from '../../core/discs.js';
import type { Warning } from '../../core/errors.js';
import type { Setup, StepParameters, Surface } from '../../physics/parameters.js';
import type { Conditions, Roughness } from '../schema.js';
import type { Tuning } from '../state.js';
import type { Units } from '../units.js';

/** The run whose contacts they are. */
export interface Scales {
  units: Units;
  setup: Setup;
  census: Census;
}

/** In whole units. `dt` is less than `fullDt` where a step is cut short to end on a time. */
export interface Step {
  dt: number;
  fullDt: number;
  autoDt: boolean;
}

export interface ContactParameters {
  step: Pick<
    StepParameters,
    | 'soft'
    | 'gain'
    | 'stiffness'
    | 'fullStiffness'
    | 'deepestSag'
    | 'parting'
    | 'slop'
    | 'lookBack'
    | 'gravityBack'
    | 'ledge'
  >;
  surface(restitution: number, roughness: Roughness): Omit<Surface, 'restitution'>;
}

export interface LawTuning {
  /** Refuses the settings that the law cannot have. */
  parameters(scales: Scales, conditions: Conditions, step: Step, warnings: Warning[]): ContactParameters;
}

export interface LawStep {
  /** The `dt` that suits the discs, and the law's other settings that go with it. It is infinite where nothing moves. */
  choose(tuning: Tuning): Pick<Conditions, 'dt' | 'contactTime'>;
  /** How far a disc must be able to move in a step, in smallest radii, for the law's own needs. */
  reach(tuning: Tuning): number;
  /** The default margin of a neighbour list, where the fastest disc moves so far in a step. */
  skin(meanDiameter: number, fastestMove: number): number;
}
