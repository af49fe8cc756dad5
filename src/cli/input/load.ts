// From INPUT and its flags to a scene or a checkpoint.
import { readGsd, type FileBytes } from '../../gsd.js';
import {
  checkCount,
  isCheckpoint,
  parseScene,
  presets,
  readSource,
  withSettings,
  type SimulationOptions,
  type PresetName,
  type Scene,
  type Source,
  type SourceFile,
  type Warning,
} from '../../node.js';
import type { Terminal } from '../terminal.js';
import { assign, discAt, parseAssignment } from './assign.js';
import { readBytes } from './bytes.js';
import { changeCheckpoint } from './checkpoint.js';
import { given, refuseFlags, type InputFlags } from './flags.js';
import { recognizer } from './identity.js';
import { resize } from './resize.js';

/** The flags that any scene takes alike. */
const SETTINGS = ['temperature', 'seed', 'dt', 'restitution', 'friction', 'gravity'] as const;

/** A preset can take seconds to make more discs than this, so such a count is checked against the limits first. */
const QUICKLY_MADE = 1_000_000;

export const isScene = (source: Source): source is Scene => 'box' in source;

const isPreset = (name: string): name is PresetName => Object.hasOwn(presets, name);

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
  refuseFlags(
    flags,
    ['radius', 'box', 'frame', 'columns'],
    'is for particle files: change a preset with --set',
  );
  const scene = presets[name](given(flags, ['count', 'packing', ...SETTINGS]));
  const { boundary } = flags;
  return boundary ? { ...scene, box: { ...scene.box, x: boundary, y: boundary } } : scene;
}

function readInput(bytes: FileBytes, name: string, flags: InputFlags): SourceFile {
  const options = { name, ...given(flags, ['radius', 'box', 'boundary', 'frame', 'columns']) };
  if (bytes instanceof Uint8Array) return readSource(bytes, isCheckpoint(bytes) ? { name } : options);
  const { scene, ...file } = readGsd(bytes, options);
  return { source: scene, ...file };
}

export interface Input {
  /** The warnings from reading its file. */
  warnings: Warning[];
  /** The frames in its file, of which one is read. */
  frames: number;
  /** If it is one: as it was saved, with no flag applied. */
  checkpoint?: Source;
  /** The step that a particle file states for the frame that is read. */
  step?: number;
  /** Whether this name is that of the file which was read. */
  isAt(path: string): boolean;
  /** With the flags applied, and `count` in place of --count. `engine` is what is going to run it. */
  source(engine: SimulationOptions, count?: number): Promise<Source>;
}

/** "gas" is the preset even where a file has that name, and "./gas" is the file. */
export async function loadInput(input: string, flags: InputFlags, terminal: Terminal): Promise<Input> {
  if (isPreset(input)) {
    return {
      warnings: [],
      frames: 1,
      isAt: () => false,
      async source(engine, count = flags.count) {
        const sceneOf = (count?: number): Scene =>
          withAssignments(fromPreset(input, { ...flags, count }), flags.set);
        const isRecounted = flags.set?.some((text) => /^(fill|discs)/.test(text));
        if (count && count > QUICKLY_MADE && !isRecounted) await checkCount(count, engine, sceneOf());
        return sceneOf(count);
      },
    };
  }
  const bytes = await readBytes(input, terminal.host.stdin);
  const { source, frames, step, assumptions, warnings } = readInput(
    bytes,
    input === '-' ? 'stdin' : input,
    flags,
  );
  for (const assumption of assumptions) terminal.note(assumption);
  terminal.warn(warnings);
  return {
    warnings,
    frames,
    checkpoint: isScene(source) ? undefined : source,
    step,
    isAt: recognizer(input, bytes),
    async source(_, count = flags.count) {
      if (!isScene(source)) return changeCheckpoint(source, { ...flags, count });
      const resized = resize(source, { count, packing: flags.packing }, (text) => terminal.note(text));
      const settings = given(flags, [...SETTINGS]);
      return withAssignments(withSettings(resized, settings), flags.set);
    },
  };
}
