// The settings that any scene takes alike: as a preset's options, the command's flags and a link's keys.
import { optional } from 'valibot';
import {
  anyNumber,
  defined,
  fraction,
  keys,
  notNegative,
  numbers,
  objectWith,
  parse,
  positive,
  wholeNumber,
} from '../core/parse.js';
import { listedCount } from './particles.js';
import {
  coefficientOfFriction,
  contactSchema,
  dtSchema,
  type Roughness,
  type Scene,
  type Vector,
} from './schema.js';

export interface SceneSettings extends Omit<Roughness, 'cohesion'>, Pick<Scene, 'contact' | 'contactTime'> {
  temperature?: number;
  seed?: number;
  dt?: number | 'auto';
  restitution?: number;
  gravity?: Vector;
}

export const settingKeys = {
  temperature: optional(notNegative),
  seed: optional(wholeNumber(0, Number.MAX_SAFE_INTEGER)),
  dt: optional(dtSchema),
  restitution: optional(fraction),
  friction: optional(coefficientOfFriction),
  rollingFriction: optional(coefficientOfFriction),
  contact: optional(contactSchema),
  contactTime: optional(positive),
  gravity: optional(numbers<Vector>(anyNumber, '[x, y]')),
};

/** A copy of the scene with these settings. A temperature goes to the listed discs and to every fill. */
export function withSettings(scene: Scene, settings: SceneSettings): Scene {
  parse(objectWith<Scene>('box', 'a scene'), scene, 'The scene');
  const { temperature, ...others } = defined(parse(keys(settingKeys), settings, 'The settings'));
  if (temperature === undefined) return { ...scene, ...others };
  return {
    ...scene,
    ...(listedCount(scene) > 0 && { temperature }),
    ...(scene.fill && { fill: scene.fill.map((fill) => ({ ...fill, temperature })) }),
    ...others,
  };
}
