import { optional } from 'valibot';
import { LIMITS } from '../../core/limits.js';
import { defined, keys, numberFrom, parse, wholeNumber } from '../../core/parse.js';
import { SCENE_VERSION } from '../../migrate/scene.js';
import type { Scene } from '../schema.js';
import { settingKeys, type SceneSettings } from '../settings.js';

export interface PresetOptions extends SceneSettings {
  count?: number;
  /** The share of the filled region that the discs cover. */
  packing?: number;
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
  packing: optional(numberFrom(1e-14, 1, 'a number from 1e-14 to 1')),
  ...settingKeys,
});

export function definePreset(
  about: Pick<Preset, 'title' | 'description' | 'defaults'>,
  layOut: (size: PresetSize, settings: SceneSettings) => Scene,
): Preset {
  function preset(options: PresetOptions = {}): Scene {
    const given = defined(parse(optionsSchema, options, "The preset's options"));
    const { count, packing, temperature, ...settings } = { ...about.defaults, ...given };
    return { version: SCENE_VERSION, ...layOut({ count, packing, temperature }, settings), ...settings };
  }
  return Object.assign(preset, about);
}
