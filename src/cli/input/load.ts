// From INPUT and its flags to a scene or a checkpoint.
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { closest } from 'fastest-levenshtein';
import {
  isCheckpoint,
  parseScene,
  presets,
  readSource,
  type PresetName,
  type Scene,
  type Source,
  type Warning,
} from '../../node.js';
import { refusal, systemReason } from '../errors.js';
import type { Terminal } from '../terminal.js';
import { assign, discAt, parseAssignment } from './assign.js';
import { changeCheckpoint } from './checkpoint.js';
import { given, refuseFlags, type InputFlags } from './flags.js';
import { listedCount, resize } from './resize.js';

export const isScene = (source: Source): source is Scene => 'box' in source;

const isPreset = (name: string): name is PresetName => Object.hasOwn(presets, name);

async function readBytes(input: string, terminal: Terminal): Promise<Uint8Array> {
  try {
    return await (input === '-' ? buffer(terminal.host.stdin) : readFile(input));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || /[./\\]/.test(input))
      throw refusal(`Cannot read ${input}: ${systemReason(error)}.`);
    const nearest = closest(input.toLowerCase(), Object.keys(presets));
    throw refusal(`No preset or file is named "${input}"; the nearest preset is "${nearest}".`);
  }
}

function heated(scene: Scene, temperature: number | undefined): Scene {
  if (temperature === undefined) return scene;
  return {
    ...scene,
    ...(listedCount(scene) > 0 && { temperature }),
    ...(scene.fill && { fill: scene.fill.map((fill) => ({ ...fill, temperature })) }),
  };
}

function withAssignments(scene: Scene, texts: string[] = []): Scene {
  if (texts.length === 0) return scene;
  const changed = structuredClone(scene);
  for (const assignment of texts.map(parseAssignment)) {
    const [key, index] = assignment.path;
    const { discs } = changed;
    if (key === 'discs' && /^\d/.test(index) && discs?.constructor === Object && 'x' in discs)
      changed.discs = Array.from(discs.x, (_, i) => discAt(discs, i));
    if (key === 'gravity') changed.gravity ??= [0, 0];
    assign(changed, assignment);
  }
  return parseScene(changed);
}

function fromPreset(name: PresetName, flags: InputFlags): Scene {
  refuseFlags(flags, ['radius', 'box', 'frame'], 'is for particle files: change a preset with --set');
  const scene = presets[name](
    given(flags, ['count', 'packing', 'temperature', 'seed', 'dt', 'restitution', 'gravity']),
  );
  const { boundary } = flags;
  return boundary ? { ...scene, box: { ...scene.box, x: boundary, y: boundary } } : scene;
}

export interface Input {
  /** The warnings from reading its file. */
  warnings: Warning[];
  /** With the flags applied, and `count` in place of --count. */
  source(count?: number): Promise<Source>;
}

/** A preset's name wins over a file's, which "./" before it reaches. */
export async function loadInput(input: string, flags: InputFlags, terminal: Terminal): Promise<Input> {
  if (isPreset(input)) {
    return {
      warnings: [],
      source: async (count = flags.count) =>
        withAssignments(fromPreset(input, { ...flags, count }), flags.set),
    };
  }
  const bytes = await readBytes(input, terminal);
  const { source, assumptions, warnings } = readSource(bytes, {
    name: input === '-' ? 'stdin' : input,
    ...(!isCheckpoint(bytes) && given(flags, ['radius', 'box', 'boundary', 'frame'])),
  });
  const isOverruled = (assumption: string): boolean =>
    flags.temperature !== undefined && assumption.includes('start at rest');
  for (const assumption of assumptions) if (!isOverruled(assumption)) terminal.note(assumption);
  terminal.warn(warnings);
  return {
    warnings,
    async source(count = flags.count) {
      if (!isScene(source)) return changeCheckpoint(source, { ...flags, count });
      const resized = resize(source, { count, packing: flags.packing }, (text) => terminal.note(text));
      const settings = given(flags, ['seed', 'dt', 'restitution', 'gravity']);
      return withAssignments({ ...heated(resized, flags.temperature), ...settings }, flags.set);
    },
  };
}

export const loadSource = async (input: string, flags: InputFlags, terminal: Terminal): Promise<Source> =>
  (await loadInput(input, flags, terminal)).source();
