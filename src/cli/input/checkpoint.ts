import { createSimulation, type Conditions, type Settings, type Source } from '../../node.js';
import { refusal } from '../errors.js';
import { assign, parseAssignment } from './assign.js';
import { given, refuseFlags, type InputFlags } from './flags.js';

const WAY_OUT = '"jostle2d scene" turns it into a scene that can change';

/** A copy of all that an event can set. */
export function conditionsOf(settings: Settings): Conditions {
  const { dt, gravity, restitution, damping, walls, obstacles, forces, emitters, sinks, interactions } =
    settings;
  const { friction, rollingFriction, contactTime, cohesion, thermostat, propulsion } = settings;
  return structuredClone({
    dt,
    gravity,
    restitution,
    damping,
    walls,
    obstacles,
    forces,
    emitters,
    sinks,
    interactions,
    thermostat,
    propulsion,
    ...(contactTime !== undefined && { friction, rollingFriction, contactTime, cohesion }),
  });
}

/** A run in progress takes what an event can set, and nothing else. */
export async function changeCheckpoint(checkpoint: Source, flags: InputFlags): Promise<Source> {
  refuseFlags(
    flags,
    ['count', 'packing', 'temperature', 'seed', 'radius', 'box', 'boundary', 'frame', 'columns'],
    `cannot change a checkpoint: ${WAY_OUT}`,
  );
  const direct = given(flags, ['dt', 'restitution', 'friction', 'gravity']);
  const assignments = (flags.set ?? []).map(parseAssignment);
  const names = [...Object.keys(direct), ...assignments.map(({ path }) => path[0])];
  if (names.length === 0) return checkpoint;

  const simulation = await createSimulation(checkpoint, { backend: 'cpu' });
  try {
    const conditions = { ...conditionsOf(simulation.settings), ...direct };
    for (const assignment of assignments) {
      if (!(assignment.path[0] in conditions)) {
        throw refusal(
          `--set ${assignment.key} cannot change a checkpoint, which takes only ${Object.keys(conditions).join(', ')}: ${WAY_OUT}.`,
        );
      }
      assign(conditions, assignment);
    }
    await simulation.set(
      Object.fromEntries(Object.entries(conditions).filter(([name]) => names.includes(name))),
    );
    return await simulation.save();
  } finally {
    simulation.destroy();
  }
}
