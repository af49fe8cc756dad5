import type { Contact } from '../../../physics/law.js';
import { hard } from './hard.js';
import type { GpuLaw } from './law.js';
import { soft } from './soft.js';

export const GPU_LAWS: Record<Contact, GpuLaw> = { hard, soft };
