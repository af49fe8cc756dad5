import fc from 'fast-check';
import { onTestFinished } from 'vitest';
import { createPairFinder } from '../../src/node.js';

export async function finderFor(options) {
  const finder = await createPairFinder(options);
  onTestFinished(() => finder.destroy());
  return finder;
}

export const listed = ({ i, j }) => Array.from(i, (lower, k) => `${lower} ${j[k]}`);

/** The pairs by the definition, in whole numbers of 2^-300 and with no code of the library's. */
export function exactPairs({ x, y, radius = 0 }, { distance = 0, box = {} } = {}) {
  const whole = (value) => BigInt(value * 2 ** 300);
  const [xs, ys] = [x, y].map((column) => Array.from(column, whole));
  const radii = xs.map((_, k) => whole(radius[k] ?? radius));
  const [width, height] = [box.x === 'periodic' && box.width, box.y === 'periodic' && box.height].map(whole);
  const square = (gap, period) => {
    const ahead = period ? ((gap % period) + period) % period : gap;
    return (period && 2n * ahead > period ? period - ahead : ahead) ** 2n;
  };
  const [pairs, extra] = [[], whole(distance)];
  for (let a = 0; a < xs.length; a++)
    for (let b = a + 1; b < xs.length; b++)
      if (square(xs[b] - xs[a], width) + square(ys[b] - ys[a], height) < (radii[a] + radii[b] + extra) ** 2n)
        pairs.push(`${a} ${b}`);
  return pairs;
}

export function randomFrom(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export function cloud(count, side, seed = 1) {
  const random = randomFrom(seed);
  const column = () => Float32Array.from({ length: count }, () => side * random());
  return { x: column(), y: column() };
}

/** Three frames of awkward points: ties, mixed sizes, outliers, thin boxes, and all at any scale and offset. */
export const awkward = (round = (value) => value) =>
  fc
    .record({
      seed: fc.nat(),
      count: fc.constantFrom(2, 9, 40, 70),
      unit: fc.constantFrom(1, 0.1, 3e-9, 7e5),
      offset: fc.constantFrom(0, 0, -4, 1e5, -3e11),
      onLattice: fc.boolean(),
      sizes: fc.constantFrom('none', 'one', 'near', 'any', 'giant'),
      distance: fc.constantFrom(0, 0, 0.25, 1, 5),
      width: fc.constantFrom(0, 0, 0.7, 2.5, 8, 1e4),
      height: fc.constantFrom(0, 0, 2, 9),
    })
    .map(({ seed, count, unit, offset, onLattice, sizes, distance, width, height }) => {
      const random = randomFrom(seed);
      const column = (value) => Array.from({ length: count }, (_, k) => round(unit * value(k)));
      const place = (k) => (k === 5 ? 1e11 : offset) + (onLattice ? Math.floor(8 * random()) : 8 * random());
      const radius = {
        none: () => undefined,
        one: () => round(unit / 2),
        near: () => column(() => (random() < 0.5 ? 0.5 : 0.25)),
        any: () => column(() => 2 * random() ** 6),
        giant: () => column((k) => (k === 5 ? Math.SQRT2 * Math.abs(1e11 - offset) : 0.5)),
      }[sizes]();
      const first = { x: column(place), y: column(place), radius };
      const moved = (by) => ({ ...first, x: first.x.map((at) => round(at + unit * by * (random() - 0.5))) });
      const box = {
        ...(width && { width: round(unit * width), x: 'periodic' }),
        ...(height && { height: round(unit * height), y: 'periodic' }),
      };
      return { frames: [first, moved(0.1), moved(2)], options: { distance: round(unit * distance), box } };
    });

export function bufferOf(device, data) {
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST | GPUBufferUsage.COPY_SRC;
  const buffer = device.createBuffer({ size: data.byteLength, usage });
  device.queue.writeBuffer(buffer, 0, data);
  return buffer;
}

/** With a word before the points, and x, y and radius side by side. */
export function uploaded(device, { x, y, radius = 0 }) {
  const values = Array.from(x).flatMap((_, k) => [x[k], y[k], radius[k] ?? 0]);
  const buffer = bufferOf(device, Float32Array.from([NaN, ...values, 0, 0, 0]));
  const radii = typeof radius === 'number' ? radius : { buffer, offset: 12, stride: 12 };
  return { count: x.length, positions: { buffer, offset: 4, stride: 12 }, radii };
}

export const outputFor = (device, pairs) => bufferOf(device, new Uint32Array(4 + 2 * pairs).fill(7));

export async function readPairs(device, output, encoder) {
  const copy = device.createBuffer({
    size: output.size,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });
  encoder.copyBufferToBuffer(output, 0, copy, 0, output.size);
  device.queue.submit([encoder.finish()]);
  await copy.mapAsync(GPUMapMode.READ);
  const words = new Uint32Array(copy.getMappedRange());
  const [count, missing, skipped] = words;
  const pairs = Array.from({ length: count }, (_, k) => `${words[4 + 2 * k]} ${words[5 + 2 * k]}`);
  copy.destroy();
  return { pairs, missing, skipped };
}

export function encoded(finder, points, room = 2500) {
  const { device } = finder;
  const [encoder, output] = [device.createCommandEncoder(), outputFor(device, room)];
  finder.encode(encoder, uploaded(device, points), output);
  return readPairs(device, output, encoder);
}
