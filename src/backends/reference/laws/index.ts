import type { Contact } from '../../../physics/law.js';
import { hard } from './hard.js';
import type { ReferenceLaw } from './law.js';
import { soft } from './soft.js';

export const REFERENCE_LAWS: Record<Contact, ReferenceLaw> = { hard, soft };
