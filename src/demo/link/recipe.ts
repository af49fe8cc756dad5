// What a run starts from, in the form that links, controls and the command line share.
import {
  countDiscs,
  parseScene,
  presets,
  withSettings,
  type Boundary,
  type Method,
  type PresetName,
  type PresetOptions,
  type Scene,
  type SceneEvent,
} from '../../index.js';
import { rounded } from '../ui/format.js';

export type BackendChoice = 'gpu' | 'cpu';

/** What the visitor has said about a file of particles. Unlike the command's flags, these replace what the file has. */
export interface FileChoices {
  radius?: number;
  width?: number;
  height?: number;
  boundary?: Boundary;
  frame?: number;
  columns?: string;
  temperature?: number;
}

/** How a file of particles was read. */
export interface Reading {
  /** The file's, in the browser's storage. */
  id: string;
  choices: FileChoices;
  frames: number;
  remarks: string[];
}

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
  /** For a file of particles. */
  reading?: Reading;
}

/** One thing that the visitor did, such as a stroke or a typed value, and so what one Undo takes back. */
export type Act = (SceneEvent & { step: number })[];

/** A whole run. Methods run side by side. Without a back end, the page takes a real GPU where there is one. */
export interface Plan {
  recipe: Recipe;
  acts: Act[];
  methods: Method[];
  backend?: BackendChoice;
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

/** More listed discs than this fit no link, and are too slow to turn into text at every change. */
const MOST_LISTED = 20_000;

export const isBulky = ({ checkpoint, scene }: Recipe): boolean =>
  !!checkpoint || countDiscs({ discs: scene?.discs }) > MOST_LISTED;

export const toJson = (value: unknown): string =>
  JSON.stringify(value, (_, item) => (ArrayBuffer.isView(item) ? Array.from(item as Float64Array) : item));
