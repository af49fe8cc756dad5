import type { Method } from '../../../core/methods.js';
import { brute } from './brute.js';
import { grid } from './grid.js';
import type { CpuMethod } from './method.js';
import { neighbors } from './neighbors.js';
import { stochastic } from './stochastic.js';

export const CPU_METHODS: Record<Method, CpuMethod> = { brute, grid, neighbors, stochastic };
