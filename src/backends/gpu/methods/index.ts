import type { Method } from '../../../core/methods.js';
import { brute } from './brute.js';
import { grid } from './grid.js';
import type { GpuMethod } from './method.js';
import { neighbors } from './neighbors.js';
import { stochastic } from './stochastic.js';

export const GPU_METHODS: Record<Method, GpuMethod> = { brute, grid, neighbors, stochastic };
