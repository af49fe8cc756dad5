// Scenes that between them reach every stage of a step, at sizes that take many workgroups.
import type { Method } from '../../core/methods.js';
import { presets } from '../../scene/presets/index.js';
import type { Scene } from '../../scene/schema.js';

export interface Trial {
  name: string;
  scene: Scene;
  methods: Method[];
  steps: number;
}

/** Heated and moving walls, obstacles, a force, several sizes and resting contacts. */
const everything: Scene = {
  box: { width: 90, height: 70, x: 'periodic' },
  dt: 0.03,
  gravity: [0.01, -0.1],
  restitution: 0.8,
  discs: [{ x: 20, y: 50, radius: 4, mass: 30 }],
  fill: [{ count: 3000, radius: [0.4, 0.55], density: 1.5, temperature: 4 }],
  obstacles: [{ circle: [70, 20], radius: 6 }, { segment: [10, 15, 50, 25] }],
  forces: [{ at: [45, 35], radius: 20, strength: -1 }],
  walls: { bottom: { temperature: 4 }, top: { velocity: -0.5 } },
  stochastic: { coefficient: 'kinetic' },
};

const grains: Scene = {
  ...everything,
  ...{ dt: 0.003, friction: 0.5, rollingFriction: 0.1, walls: { bottom: { slide: 1 } } },
  discs: [
    { x: 20, y: 50, radius: 4, mass: 30, spin: 1 },
    { x: 60, y: 60, radius: 2, pinned: true },
  ],
  obstacles: [...everything.obstacles!, { segment: [50, 45, 70, 45], spin: 0.5 }],
};

/** One disc over hundreds of others, all in one stochastic cell. */
const heap: Scene = {
  box: { width: 100, height: 100 },
  dt: 0.01,
  temperature: 1,
  discs: Array.from({ length: 730 }, (_, k) =>
    k === 729
      ? { x: 50, y: 50, radius: 30, mass: 1e4 }
      : { x: 30 + 1.5 * (k % 27), y: 30 + 1.5 * Math.floor(k / 27) },
  ),
  stochastic: { cellSize: 100 },
};

const sparse: Scene = {
  box: { width: 1e5, height: 1e5 },
  dt: 0.1,
  fill: [{ count: 5000, region: [0, 0, 120, 120] }],
};

export const trials = (): Trial[] => [
  {
    name: 'gas',
    scene: presets.gas({ count: 200_000, dt: 0.1 }),
    methods: ['grid', 'neighbors', 'stochastic'],
    steps: 5,
  },
  {
    name: 'dense gas',
    scene: presets.gas({ count: 4000, packing: 0.65 }),
    methods: ['brute', 'grid'],
    steps: 20,
  },
  { name: 'every feature', scene: everything, methods: ['grid', 'stochastic'], steps: 40 },
  { name: 'fountain', scene: presets.fountain({ count: 300_000 }), methods: ['grid'], steps: 20 },
  { name: 'grains', scene: grains, methods: ['neighbors'], steps: 40 },
  { name: 'liquid', scene: presets.condensation({ count: 4000 }), methods: ['neighbors'], steps: 20 },
  { name: 'chains', scene: presets.polymer({ count: 2000 }), methods: ['grid'], steps: 20 },
  { name: 'free piston', scene: presets['free-piston']({ count: 2000 }), methods: ['grid'], steps: 20 },
  { name: 'heap', scene: heap, methods: ['grid', 'stochastic'], steps: 2 },
  { name: 'sparse box', scene: sparse, methods: ['grid'], steps: 20 },
];
