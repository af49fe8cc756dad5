import { optional } from 'valibot';
import { LIMITS } from '../../model/limits.js';
import {
  fraction,
  keys,
  notNegative,
  numberFrom,
  numbers,
  anyNumber,
  parse,
  positive,
  wholeNumber,
} from '../parse.js';
import { SCENE_VERSION, type Scene, type Vector } from '../schema.js';

export interface PresetOptions {
  count?: number;
  /** The share of the filled region that the discs cover. */
  packing?: number;
  temperature?: number;
  seed?: number;
  dt?: number;
  restitution?: number;
  gravity?: Vector;
}

/** What a preset's scene is scaled by. */
export type PresetSize = Required<Pick<PresetOptions, 'count' | 'packing' | 'temperature'>>;

export interface Preset {
  (options?: PresetOptions): Scene;
  title: string;
  /** Two sentences on what to watch. */
  description: string;
  defaults: PresetSize;
}

const optionsSchema = keys({
  count: optional(wholeNumber(1, LIMITS.discs)),
  packing: optional(numberFrom(1e-14, 1, 'a number above 0 and at most 1')),
  temperature: optional(notNegative),
  seed: optional(wholeNumber(0, Number.MAX_SAFE_INTEGER)),
  dt: optional(positive),
  restitution: optional(fraction),
  gravity: optional(numbers<Vector>(anyNumber, '[x, y]')),
});

export function definePreset(
  about: Pick<Preset, 'title' | 'description' | 'defaults'>,
  layOut: (size: PresetSize, given: Pick<PresetOptions, 'dt'>) => Scene,
): Preset {
  function preset(options: PresetOptions = {}): Scene {
    const given = Object.entries(parse(optionsSchema, options, "The preset's options"));
    const { count, packing, temperature, ...settings } = {
      ...about.defaults,
      ...Object.fromEntries(given.filter(([, value]) => value !== undefined)),
    };
    return { version: SCENE_VERSION, ...layOut({ count, packing, temperature }, settings), ...settings };
  }
  return Object.assign(preset, about);
}
