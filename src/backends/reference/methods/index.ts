import type { Method } from '../../../core/methods.js';
import type { EngineStart } from '../../engine.js';
import { Brute } from './brute.js';
import { Grid } from './grid.js';
import type { ReferenceMethod } from './method.js';
import { Neighbors } from './neighbors.js';
import { Stochastic } from './stochastic.js';

export const REFERENCE_METHODS: Record<Method, new (start: EngineStart) => ReferenceMethod> = {
  brute: Brute,
  grid: Grid,
  neighbors: Neighbors,
  stochastic: Stochastic,
};
