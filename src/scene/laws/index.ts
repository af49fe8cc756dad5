import type { Contact } from '../../physics/law.js';
import { hard } from './hard.js';
import type { LawTuning } from './law.js';
import { soft } from './soft.js';

export const TUNINGS: Record<Contact, LawTuning> = { hard, soft };
