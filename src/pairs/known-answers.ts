// The test that a device takes before its first search: close calls, decided there and on the host.
import { Workspace } from '../backends/gpu/workspace.js';
import { HEADER_BYTES, PAIR_BYTES, PairEncoder, readOutput } from './gpu.js';
import { HostMethod, type Query } from './methods.js';
import { copyCircles } from './points.js';
import { referenceSearch } from './reference.js';

const COUNT = 96;
const QUERY: Query = { method: 'grid', distance: 0.25, periods: [4.5, 0] };

/** Rows that touch but for rounding, on both sides of 0 and beyond the box, and one circle over most of them. */
const x = Float32Array.from({ length: COUNT }, (_, k) => 0.45 * (k % 12) - 0.27 * (k >> 4) * (k % 3) - 4.6);
const y = x.map((_, k) => 0.36 * Math.floor(k / 12) - 1);
const radius = x.map((_, k) => (k === 0 ? 2 : 0.1));

async function passes(device: GPUDevice): Promise<boolean> {
  const circles = copyCircles({ x, y, radius }, QUERY.periods, new Float64Array(3 * COUNT));
  const right = await new HostMethod(referenceSearch, QUERY).find(circles);
  const [space, finder] = [new Workspace(device), new PairEncoder(device, QUERY)];
  try {
    const target = { buffer: space.replace(undefined, 'points', 12 * COUNT) };
    const buffer = space.replace(undefined, 'pairs', HEADER_BYTES + PAIR_BYTES * right.i.length);
    const sources = {
      count: COUNT,
      positions: { target, offset: 0, stride: 3 },
      radius: { target, offset: 2, stride: 3 },
    };
    const { i, j, missing } = await readOutput(space, { buffer }, () => {
      const given = Float32Array.from(
        { length: 3 * COUNT },
        (_, k) => [x, y, radius][k % 3][Math.floor(k / 3)],
      );
      device.queue.writeBuffer(target.buffer, 0, given);
      space.submit((encoder) => finder.encode(encoder, sources, buffer));
    });
    return missing === 0 && `${i} ${j}` === `${right.i} ${right.j}`;
  } finally {
    space.destroy();
    finder.destroy();
  }
}

const verdicts = new WeakMap<GPUDevice, boolean>();

export async function knowsAnswers(device: GPUDevice): Promise<boolean> {
  if (!verdicts.has(device)) verdicts.set(device, await passes(device));
  return verdicts.get(device)!;
}
