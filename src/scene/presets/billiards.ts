import { Dice } from '../../core/random.js';
import type { Disc, DiscColumns } from '../schema.js';
import { areaFor, rounded } from './layout.js';
import { definePreset } from './preset.js';

/**
 * Between centres in the rack and between its rows, and how far a ball may lie off its place. A perfect
 * rack would pass the blow along its edges, as Newton's cradle does, and leave the rest standing.
 */
const RACK = { spacing: 1.06, pitch: 0.918, jitter: 0.02 };
/** More balls than this come as columns, which are quicker to build and to check. */
const MOST_LISTED = 1000;

export const billiards = definePreset(
  {
    title: 'Billiards',
    description:
      'A cue ball breaks a rack on a table without friction or pockets. ' +
      'The energy of one ball is soon shared by all, and the rack never forms again.',
    defaults: { count: 16, packing: 0.03, temperature: 1 },
  },
  ({ count, packing, temperature }) => {
    const { spacing, pitch, jitter } = RACK;
    const rows = Math.ceil((Math.sqrt(8 * count - 7) - 1) / 2);
    // The cue ball grows with the rack, so that it can break one of any size.
    const radius = Math.max(0.5, rows / 10);
    const mass = rounded(4 * radius * radius);
    const speed = rounded(Math.sqrt((2 * count * temperature) / mass));
    const height = Math.ceil(Math.max(Math.sqrt(areaFor(count, packing) / 2), spacing * rows + 2));

    const column = (value: number): Float64Array => new Float64Array(count).fill(value);
    const balls = {
      x: column(0),
      y: column(0),
      vx: column(0),
      radius: column(0.5),
      mass: column(1),
      type: column(0),
    };
    // A little off centre, or the break would be its own mirror image.
    const cue = { x: height / 2, y: height / 2 + radius / 4, vx: speed, radius, mass, type: 0 };
    const names = Object.keys(cue) as (keyof typeof cue)[];
    for (const name of names) balls[name][0] = cue[name];

    const dice = new Dice(1, 'places', 0);
    const order = dice.permutation(count - 1);
    const apex = Math.min(1.25 * height, 2 * height - pitch * rows - 1);
    for (let k = 0, row = 0, place = 0; k < order.length; k++) {
      const i = order[k] + 1;
      balls.x[i] = apex + pitch * row + dice.between(-jitter, jitter);
      balls.y[i] = height / 2 + spacing * (place - row / 2) + dice.between(-jitter, jitter);
      balls.type[i] = 1 + (Math.floor(row / Math.ceil(rows / 8)) % 2);
      if (place++ === row) [row, place] = [row + 1, 0];
    }
    const ball = (_: unknown, i: number): Disc => ({
      ...cue,
      ...Object.fromEntries(names.map((name) => [name, balls[name][i]])),
    });
    const discs: Disc[] | DiscColumns = count > MOST_LISTED ? balls : Array.from({ length: count }, ball);
    return {
      box: { width: 2 * height, height },
      discs,
    };
  },
);
