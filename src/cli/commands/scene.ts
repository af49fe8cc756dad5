import {
  SCENE_VERSION,
  requiredLimits,
  type Bond,
  type Bonds,
  type Scene,
  type Simulation,
} from '../../node.js';
import { discAt } from '../input/assign.js';
import { conditionsOf } from '../input/checkpoint.js';
import { inputFlags, type InputFlags } from '../input/flags.js';
import { isScene, loadInput } from '../input/load.js';
import { noteUnusedAdapter, withSimulation } from '../open.js';
import type { Terminal } from '../terminal.js';
import { grouped, inChunks } from '../text.js';
import type { Subcommand } from './subcommand.js';

/** JSON on one line, spaced as people write it. */
const inline = (value: unknown): string =>
  JSON.stringify(value, null, 1)
    .replace(/(?<=\[)\n *|\n *(?=\])/g, '')
    .replace(/\n */g, ' ');

/** One line for each key, and for each disc, fill, obstacle and event. It comes in chunks, as it may be huge. */
function* sceneText(scene: Scene): Iterable<string> {
  const entries = Object.entries(scene).filter(([, value]) => value !== undefined);
  yield '{\n';
  for (const [k, [key, value]] of entries.entries()) {
    const comma = k < entries.length - 1 ? ',' : '';
    const inColumns = key === 'discs' && !Array.isArray(value);
    if (!inColumns && !(Array.isArray(value) && typeof value[0] === 'object')) {
      yield `  "${key}": ${inline(value)}${comma}\n`;
      continue;
    }
    const { length } = inColumns ? value.x : value;
    yield `  "${key}": [\n`;
    yield* inChunks(
      length,
      (i) => `    ${inline(inColumns ? discAt(value, i) : value[i])}${i < length - 1 ? ',' : ''}`,
    );
    yield `  ]${comma}\n`;
  }
  yield '}\n';
}

const listOfBonds = ({ i, j, stiffness, length, maxForce }: Bonds): Bond[] =>
  Array.from(i, (first, k) => ({
    ids: [first, j[k]],
    stiffness: stiffness[k],
    length: length[k],
    ...(maxForce[k] < Infinity && { maxForce: maxForce[k] }),
  }));

/** A scene that starts at step 0 with a checkpoint's discs, settings and pending events. */
async function sceneOf(simulation: Simulation, terminal: Terminal): Promise<Scene> {
  const { settings } = simulation;
  const { step, time, box, contact, seed, neighbors, stochastic, auto, autoDt } = settings;
  const wallsMove = Object.values(settings.walls).some(
    (wall) => wall.velocity !== undefined || wall.oscillate || typeof wall.pressure === 'number',
  );
  if (step > 0) {
    terminal.note(
      `The scene starts at step 0 with the discs of step ${grouped(step)}` +
        `${wallsMove ? ' and the walls back at the edges of the box' : ''}: only the checkpoint resumes the run exactly.`,
    );
  }
  const events = simulation.events.map((event) =>
    event.step === undefined
      ? { ...event, time: Math.max(0, event.time! - time) }
      : { ...event, step: event.step - step },
  );
  const [discs, bonds] = [await simulation.read(), listOfBonds(await simulation.bonds())];
  // What the run has chosen for itself is left to the new one.
  return {
    version: SCENE_VERSION,
    method: auto.method ? undefined : simulation.method,
    box,
    contact,
    ...conditionsOf(settings),
    dt: autoDt ? undefined : settings.dt,
    contactTime: auto.contactTime ? undefined : settings.contactTime,
    seed,
    neighbors: auto.skin ? undefined : neighbors,
    stochastic: auto.cellSize ? { coefficient: stochastic.coefficient } : stochastic,
    events,
    discs,
    ...(bonds.length > 0 && { bonds }),
  };
}

export const sceneCommand: Subcommand<InputFlags> = {
  name: 'scene',
  summary: 'print the input as a scene to edit',
  input: {},
  flags: inputFlags,

  async action(flags, terminal, name) {
    noteUnusedAdapter(flags.adapter, terminal);
    const input = await loadInput(name, flags, terminal);
    const source = await input.source({ backend: 'cpu' });
    const scene = isScene(source)
      ? source
      : await withSimulation(source, { backend: 'cpu' }, terminal, (opened) => sceneOf(opened, terminal));
    requiredLimits(scene); // checks its keys and its count, without the cost of placing the discs
    await terminal.print(sceneText({ version: SCENE_VERSION, ...scene }));
  },
};
