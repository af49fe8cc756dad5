import type { Contact } from '../../physics/law.js';
import { hardStep } from './hard-step.js';
import { hard } from './hard.js';
import type { LawStep, LawTuning } from './law.js';
import { softStep } from './soft-step.js';
import { soft } from './soft.js';

export const TUNINGS: Record<Contact, LawTuning & LawStep> = {
  hard: { ...hard, ...hardStep },
  soft: { ...soft, ...softStep },
};
