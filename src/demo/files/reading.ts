// A visitor's file, read with what the visitor has said about it.
import { isGsd, readGsd } from '../../gsd.js';
import {
  checkFileSize,
  readSource,
  type Boundary,
  type Particles,
  type Scene,
  type Vector,
} from '../../index.js';
import type { Recipe } from '../link/recipe.js';
import { rounded } from '../ui/format.js';

/** Unlike the command's flags, these replace what the file has. */
export interface FileChoices {
  radius?: number;
  width?: number;
  height?: number;
  boundary?: Boundary;
  frame?: number;
  columns?: string;
  temperature?: number;
}

export interface Reading {
  recipe: Recipe;
  /** Only for a file of particles. */
  frames?: number;
  remarks: string[];
}

const SPACING_SAMPLES = 100;

/** A radius at which few discs overlap. */
function radiusToFit({ x, y }: Particles): number {
  const stride = Math.ceil(x.length / SPACING_SAMPLES);
  const nearest: number[] = [];
  for (let i = 0; i < x.length; i += stride) {
    let least = Infinity;
    for (let j = 0; j < x.length; j++)
      least = Math.min(least, (x[j] - x[i]) ** 2 + (y[j] - y[i]) ** 2 || Infinity);
    nearest.push(Math.sqrt(least));
  }
  return rounded(0.45 * nearest.sort((a, b) => a - b)[Math.floor(nearest.length / 20)], 2);
}

/** Where an axis of this length starts: at the first of `starts` that leaves all discs inside, or else around them. */
function startFor(centres: Float64Array, length: number, starts: number[]): number {
  const [least, most] = [Math.min, Math.max].map((end) => centres.reduce((a, b) => end(a, b)));
  return starts.find((start) => start <= least && most <= start + length) ?? (least + most - length) / 2;
}

export async function readFile(file: File, choices: FileChoices = {}): Promise<Reading> {
  const { name } = file;
  const { width, height, boundary, frame, columns, temperature } = choices;
  checkFileSize(file.size, new Uint8Array(await file.slice(0, 8).arrayBuffer()), name);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const read = (radius?: number): ReturnType<typeof readSource> => {
    const options = { name, frame, columns, radius, boundary };
    if (!isGsd(bytes)) return readSource(bytes, options);
    const { scene, ...rest } = readGsd(bytes, options);
    return { source: scene, ...rest };
  };

  let found = read(choices.radius);
  if (found.source instanceof Uint8Array)
    return { recipe: { options: {}, file: name, checkpoint: found.source }, remarks: [] };
  if (!ArrayBuffer.isView((found.source.discs as Particles | undefined)?.x))
    return { recipe: { options: {}, file: name, scene: found.source }, remarks: [] };
  if (found.warnings.some(({ code }) => code === 'radius-too-large')) {
    const radius = radiusToFit(found.source.discs as Particles);
    if (radius < Infinity) found = read(radius);
  }

  const { box, discs } = found.source as Scene & { discs: Particles };
  if (choices.radius) discs.radius.fill(choices.radius);
  if (boundary) box.x = box.y = boundary;
  const hasBox = !found.assumptions.some((sentence) => sentence.includes('has no box'));
  box.origin = [width, height].map((length, k) => {
    const own = box.origin![k];
    return length ? startFor(k ? discs.y : discs.x, length, [hasBox ? own : 0]) : own;
  }) as Vector;
  Object.assign(box, { width: width ?? box.width, height: height ?? box.height });

  const isOverruled = (sentence: string): boolean =>
    (!!(width || height) && sentence.includes('has no box')) ||
    (!!temperature && sentence.includes('has no velocities'));
  const warnings = found.warnings
    .filter(({ code }) => code !== 'unused-option')
    .map(({ message }) => message);
  return {
    recipe: { options: temperature === undefined ? {} : { temperature }, file: name, scene: { box, discs } },
    frames: found.frames,
    remarks: [...found.assumptions.filter((sentence) => !isOverruled(sentence)), ...warnings],
  };
}
