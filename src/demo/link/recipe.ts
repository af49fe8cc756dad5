// What a run starts from, in the form that links, controls and the command line share.
import {
  parseScene,
  presets,
  withSettings,
  type Method,
  type PresetName,
  type PresetOptions,
  type Scene,
  type SceneEvent,
} from '../../index.js';
import { rounded } from '../ui/format.js';

export type Backend = 'gpu' | 'cpu';

export interface Recipe {
  preset?: PresetName;
  options: PresetOptions & {
    /** Widens each fill's radius to a range, by this share to either side. */
    spread?: number;
  };
  /** A whole scene, or the keys that replace the preset's. */
  scene?: Partial<Scene>;
  /** In place of all the above. */
  checkpoint?: Uint8Array;
  /** The name of the file that it came from. */
  file?: string;
}

/** Methods run side by side. Without a back end, the page takes a real GPU where there is one. */
export interface Plan {
  recipe: Recipe;
  methods: Method[];
  backend?: Backend;
}

function withSpread(scene: Scene, spread: number): Scene {
  // Scaled so that the discs cover the same area as before.
  const ends = [1 - spread, 1 + spread].map((end) => end / Math.sqrt(1 + (spread * spread) / 3));
  const fill = scene.fill?.map(({ radius = 0.5, ...rest }) => {
    const [least, most] = Array.isArray(radius) ? radius : [radius, radius];
    return { ...rest, radius: [rounded(least * ends[0], 4), rounded(most * ends[1], 4)] as [number, number] };
  });
  return fill ? { ...scene, fill } : scene;
}

export function sceneOf({ preset, options: { spread, ...options }, scene }: Recipe): Scene {
  const whole = preset ? { ...presets[preset](options), ...scene } : withSettings(parseScene(scene), options);
  return spread ? withSpread(parseScene(whole), spread) : whole;
}

/** The address is rewritten all through a stroke, and a scene may take long to make or to check. */
const ownEvents = new WeakMap<Recipe, SceneEvent[]>();

/** The recipe that replays a run in which these changes were made. */
export function withEvents(recipe: Recipe, live: SceneEvent[]): Recipe {
  if (live.length === 0 || recipe.checkpoint) return recipe;
  if (!ownEvents.has(recipe)) ownEvents.set(recipe, sceneOf(recipe).events ?? []);
  return { ...recipe, scene: { ...recipe.scene, events: [...ownEvents.get(recipe)!, ...live] } };
}

/** The recipe for starting again: settings keep their last values, and the pointer's strokes are gone. */
export function afresh(recipe: Recipe, live: SceneEvent[]): Recipe {
  const options = { ...recipe.options };
  for (const { set } of live) if (!set.forces) Object.assign(options, set);
  const scene = { ...recipe.scene };
  if (recipe.preset) delete scene.events;
  return { ...recipe, options, scene };
}

export const toJson = (value: unknown): string =>
  JSON.stringify(value, (_, item) => (ArrayBuffer.isView(item) ? Array.from(item as Float64Array) : item));
