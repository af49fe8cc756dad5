// The known-answer test that a device takes before its first run.
import { HAS_REFERENCE } from '../backends/cpu.js';
import type { Variant } from '../backends/gpu/pipelines.js';
import { FEW_TILES, TILE } from '../backends/gpu/sizes.js';
import type { WorldOptions } from '../backends/gpu/world.js';
import { JostleError } from '../core/errors.js';
import type { Method } from '../core/methods.js';
import { buildState } from '../scene/build.js';
import type { Bond } from '../scene/forces/schema.js';
import type { Rectangle, Scene, Vector } from '../scene/schema.js';
import type { State } from '../scene/state.js';
import { openRun, type RunOptions } from './open.js';

/** A run of the small scene, set up to reach what otherwise only a large run does. */
interface Trial extends WorldOptions {
  steps: number;
}

/** More than these discs can need. */
const bounds = { mostPairs: 2 ** 14, mostReadBacks: 200 };

const TRIALS: Trial[] = [
  { steps: 16, waves: 1, thresholds: { ...bounds, emptyBins: TILE - 2 } },
  // Every stall costs read-backs, so this takes one long step: with many tiles, shards and waves, and lists that grow.
  {
    steps: 1,
    waves: 6,
    capacity: 1,
    thresholds: {
      ...bounds,
      emptyBins: FEW_TILES * TILE - 2,
      shardDiscs: 16,
      longestChain: 2,
      crowd: 2,
      mostOrdered: 3,
    },
  },
];

/**
 * Dense, lively and mixed, so that a few steps take most paths of the rule. A driver compiles each variant
 * of a shader anew, so the scene has the features that the run's variants are for.
 */
const sceneFor = ({
  HEATED,
  OBSTACLES,
  KINETIC,
  LEVELS,
  FOLDED,
  MOVERS,
  OPEN,
  INTERACTIONS,
  SPRINGS,
  SPIN,
  PINNED,
  WALLS,
  FORCES,
  TABLES,
  COHESION,
  BONDS,
  NOISE,
  PROPELLED,
  REACTS,
  PASSES,
  PISTONS,
  TOUCHES = true,
}: Partial<Variant>): Scene => ({
  box: { width: 14, height: FOLDED ? 30_000 : 14, x: 'periodic', ...(!WALLS && { y: 'periodic' }) },
  ...(SPRINGS && { friction: 0.4, rollingFriction: 0.1 }),
  discs: [
    ...(LEVELS ? [{ x: 3, y: 10, radius: 1.5, mass: 5 }] : []),
    ...(SPIN || PINNED ? [{ x: 7, y: 2, ...(SPIN && { spin: -3 }), ...(PINNED && { pinned: true }) }] : []),
  ],
  fill: [{ count: 130, region: [0, 0, 14, 14], radius: [0.4, 0.55], density: 1, temperature: 2 }],
  forces: FORCES ? [{ at: [7, 7], radius: 5, strength: 1 }] : [],
  walls: {
    ...(HEATED && { bottom: { temperature: 2 } }),
    ...(PISTONS && { top: { pressure: 10, mass: 20 } }),
  },
  obstacles: [
    ...(OBSTACLES
      ? [
          { segment: [6, 4, 11, 6] as Rectangle },
          { circle: [2, 6] as Vector, radius: 0.3, kick: 2, passes: PASSES ? [0] : [] },
        ]
      : []),
    ...(MOVERS ? [{ polyline: [8, 11, 10, 11, 11, 12], velocity: [-1, 0] as Vector, spin: 1 }] : []),
  ],
  ...(OPEN && {
    sinks: [{ region: [0, 0, 4, 3] }, { region: [13.9, 8, 13.9, 14] }, { region: [8, 0, 14, 0.5] }],
    emitters: PISTONS ? [] : [{ region: [0, 1, 7, 6], rate: 40, radius: [0.4, 0.5], density: 1 }],
  }),
  ...(INTERACTIONS && {
    interactions: [
      {
        ...{ types: [0, 0], collide: TOUCHES, restitution: 1 },
        ...(TABLES && { force: { distance: [0, 1, 2], value: [9, 0, -1] } }),
        ...(REACTS && { become: [0, 1], probability: 0.5, minEnergy: 0.1 }),
      },
    ],
  }),
  ...(COHESION && { cohesion: { force: 0.1, range: 0.2 } }),
  ...(BONDS && {
    bonds: [0, 2, 4, 6].map((id): Bond => ({ ids: [id, id + 1], stiffness: 0.1, maxForce: 0.6 })),
  }),
  ...(NOISE && { thermostat: { temperature: 2 } }),
  ...(PROPELLED && { propulsion: [{ type: 0, force: 1, rotationalDiffusion: 1 }] }),
  stochastic: { coefficient: KINETIC ? 'kinetic' : 7.5 },
});

/** Under a load, inelastic hard discs come to rest. A variant without resting contacts is tried with each of the two. */
export function scenesFor(variant: Partial<Variant>): Scene[] {
  const scene = sceneFor(variant);
  const [load, loss] = [{ gravity: [0.01, -0.05] as Vector }, { restitution: 0.8, damping: 0.1 }];
  const mayHaveBoth = variant.RESTS || variant.SPRINGS;
  // With no wall, something else is heated.
  const heat = variant.HEATED && !variant.WALLS && { temperature: 2 };
  const heated = heat && {
    walls: {},
    obstacles: scene.obstacles!.map((obstacle) => ({ ...obstacle, ...heat })),
  };
  return [
    { ...scene, ...heated, ...load, ...(mayHaveBoth && loss), dt: 0.05 },
    {
      ...scene,
      ...heated,
      ...(mayHaveBoth && load),
      ...((mayHaveBoth || !(variant.FORCES || variant.PISTONS)) && loss),
      dt: 0.25,
    },
  ];
}

async function outcome(start: State, steps: number, options: RunOptions): Promise<string> {
  const { engine } = await openRun(start, { ...options, reference: HAS_REFERENCE, threads: 1 });
  try {
    await engine.runTo(steps);
    const { run, state } = await engine.totals();
    const impulses = [...(await engine.obstacleImpulses())].sort();
    const records = options.hits ? (await engine.takeHits()).words.sort() : [];
    return [Object.values(run), Object.values(state), impulses, records].join();
  } finally {
    engine.destroy();
  }
}

/** A wrong device may also find or resolve pairs without end. */
function asOutcome(error: unknown): string {
  if (error instanceof JostleError && error.code === 'too-large') return error.message;
  throw error;
}

const verdicts = new WeakMap<GPUDevice, Map<string, Promise<string[]>>>();

function once(device: GPUDevice, key: string, test: () => Promise<string[]>): Promise<string[]> {
  const known = verdicts.get(device) ?? new Map<string, Promise<string[]>>();
  verdicts.set(device, known);
  if (!known.has(key)) {
    known.set(key, test());
    known.get(key)!.catch(() => known.delete(key));
  }
  return known.get(key)!;
}

/** What the device gets wrong: arithmetic functions by name, then the small scene of this method. */
export async function failedTests(
  device: GPUDevice,
  method: Method,
  variant: Partial<Variant> = {},
): Promise<string[]> {
  const { wrongFunctions } = await import('../backends/gpu/known-answers.js');
  const functions = await once(device, 'arithmetic', () => wrongFunctions(device));
  const [scenes, hits] = [scenesFor(variant), variant.HITS ?? false];
  const inScene = await once(device, JSON.stringify([method, scenes, hits]), async () => {
    for (const [k, { steps, ...options }] of TRIALS.entries()) {
      const state = { ...buildState(scenes[k], 'grid'), method };
      const onDevice = await outcome(state, steps, { ...options, hits, device }).catch(asOutcome);
      if (onDevice !== (await outcome(state, steps, { hits }))) return [`a small ${method} scene`];
    }
    return [];
  });
  return [...functions, ...inScene];
}
