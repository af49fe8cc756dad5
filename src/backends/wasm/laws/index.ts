import type { Contact } from '../../../physics/law.js';
import { hard } from './hard.js';
import type { CpuLaw } from './law.js';
import { soft } from './soft.js';

export const CPU_LAWS: Record<Contact, CpuLaw> = { hard, soft };
