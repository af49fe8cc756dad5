// The fixtures come from the `gsd` package, by make-gsd.py. programs.python.test.ts has it read ours.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { GsdWriter, gsdSteps, readGsd } from '../../src/gsd.js';
import { readParticles, readSource } from '../../src/node.js';
import { expectOneSentence, plain, refusal } from './helpers.js';

const sample = (name) => readFileSync(new URL(`../fixtures/files/gsd-${name}.gsd`, import.meta.url));
const discsIn = (file, frame) => plain(readGsd(file, { frame }).scene.discs);

describe("a file of the gsd package's", () => {
  const trajectory = sample('trajectory');
  const first = {
    ...{ id: [0, 1, 2], x: [-3, 0, 2.5], y: [-2, 0.5, 1], vx: [1, 0, 0.5], vy: [0, -2, 0.25] },
    ...{ radius: [0.5, 1, 0.25], mass: [1, 4, 0.25], type: [0, 1, 0] },
  };

  test('has its discs in a periodic box around the origin', () => {
    const { scene, assumptions, ...rest } = readParticles(trajectory, { name: 'f', frame: 0 });
    expect(rest).toEqual({ format: 'gsd', frames: 3, step: 0, warnings: [] });
    expect(scene.box).toEqual({ width: 8, height: 6, origin: [-4, -3], x: 'periodic', y: 'periodic' });
    expect(plain(scene.discs)).toEqual(first);
    expect(assumptions).toContain('f has names for types, so "A" is type 0 and "B" is type 1.');
    expect(readSource(trajectory, { frame: -1 })).toMatchObject({ step: 200, frames: 3 });
  });

  test('takes a missing chunk from frame 0, or the default where the count differs', () => {
    expect(discsIn(trajectory, 1)).toEqual({ ...first, x: [-2.75, 0.25, 2.75] });
    expect(discsIn(trajectory, 2)).toMatchObject({
      vx: [0, 0],
      radius: [0.5, 0.5],
      mass: [1, 1],
      type: [0, 0],
    });
  });

  test('may have doubles, and sizes by type', () =>
    expect(discsIn(sample('shapes'))).toMatchObject({
      x: first.x,
      radius: [0.7, 0.35, 0.35],
      type: [1, 0, 0],
    }));

  test.each([
    [0, 'f, particle 2: z is 1 here and 0 on particle 0, so the file is three-dimensional'],
    [1, 'f has a tilted box'],
    [2, 'f, particle 1: "diameter" must be a positive number, not "0"'],
    [3, 'f, particle 2: "x" must be a number, not "NaN"'],
    [4, 'f has no discs in frame 4'],
    [5, 'f has no positions'],
    [6, 'f has no frame 6: its frames are 0 to 5'],
  ])('is refused for the fault in frame %i', (frame, words) =>
    expect(() => readGsd(sample('faults'), { name: 'f', frame })).toThrow(words),
  );

  test.each([
    [46, 3, 'of version 3'],
    [42, 3, 'version 3 of the schema'],
    [112, 'X'.charCodeAt(0), 'the schema "Xoomd"'],
    [23, 1, 'misplaces its index'],
    [0, 0, 'not a GSD file'],
  ])('is refused with byte %i set to %i', (at, value, words) =>
    expect(() => readGsd(trajectory.map((byte, k) => (k === at ? value : byte)))).toThrow(words),
  );

  test('is read or refused in a sentence, whatever bytes are damaged', () => {
    // The header and index, the names, and the data.
    const place = fc.oneof(fc.nat(800), fc.integer({ min: 4352, max: trajectory.length - 1 }));
    const damage = fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 3 });
    const property = fc.property(damage, fc.integer({ min: -1, max: 1 }), (changes, frame) => {
      const file = new Uint8Array(trajectory);
      for (const [at, value] of changes) file[at] = value;
      try {
        readGsd(file, { frame });
      } catch (error) {
        expectOneSentence(error);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 600 });
  });

  test("is named by the browser's entry, which leaves it to jostle2d/gsd", () =>
    expect(refusal(trajectory)).toBe('f is a GSD file: open it with readGsd from jostle2d/gsd.'));
});

const box = { width: 10, height: 20, origin: [5, -3], x: 'wall', y: 'periodic' };

/** Frame k has k % 4 discs, so some have none, and their masses change now and then. */
function frameAt(k) {
  const column = (Type, value) => Type.from({ length: (k + 2) % 4 }, (_, i) => value(i));
  const numbers = {
    x: (i) => 6 + i,
    y: () => k / 64,
    vx: (i) => -i,
    vy: () => k,
    radius: () => 0.25,
    mass: () => 1 + (k % 3),
  };
  const discs = {
    id: column(Uint32Array, (i) => 3 * i + (k >> 3)),
    type: column(Uint32Array, (i) => i * (k % 8 < 4 ? 1 : 2e9)),
    ...Object.fromEntries(
      Object.entries(numbers).map(([name, value]) => [name, column(Float64Array, value)]),
    ),
  };
  return [discs, { box, step: 2 ** 40 + k, time: k / 10 }];
}

function written(frames, writer = new GsdWriter(), earlier = new Uint8Array()) {
  const writes = frames.flatMap((frame) => writer.frame(...frame));
  const file = new Uint8Array(Math.max(...writes.map(({ at, bytes }) => at + bytes.length)));
  for (const { at, bytes } of [{ at: 0, bytes: earlier }, ...writes]) file.set(bytes, at);
  return file;
}

describe('a written file', () => {
  const frames = Array.from({ length: 300 }, (_, k) => frameAt(k));

  test('gives each frame back, also after its index has moved', () => {
    const file = written(frames);
    expect(gsdSteps(file)).toEqual({ first: 2 ** 40, last: 2 ** 40 + 299, lastTime: 29.9 });
    for (const frame of [0, 1, 3, 4, 5, 8, 12, 297, 299]) {
      const [discs, { step, time }] = frames[frame];
      expect(readGsd(file, { frame })).toMatchObject({ scene: { box, discs }, step, time, assumptions: [] });
    }
    expect(() => readGsd(file, { frame: 2 })).toThrow('no discs in frame 2');
  });

  test('is the same when it is continued, which needs its last frame', () => {
    const start = written(frames.slice(0, 6));
    expect(GsdWriter.continuing(start, ...frames[4])).toBeUndefined();
    expect(GsdWriter.continuing(start.subarray(0, -1), ...frames[4])).toBeUndefined();
    const whole = written(frames.slice(6), GsdWriter.continuing(start, ...frames[5]), start);
    expect(Buffer.compare(whole, written(frames))).toBe(0);
  });

  test('keeps its whole frames wherever it is cut, or says why not', () => {
    const some = [0, 1, 3].map((k) => frames[k]);
    const ends = [1, 2, 3].map((count) => written(some.slice(0, count)).length);
    const file = written(some);
    for (let length = 8; length < file.length; length += length < ends[0] ? 97 : 3) {
      const whole = ends.filter((end) => end <= length).length;
      const read = () => readGsd(file.subarray(0, length), { frame: -1 });
      if (whole === 0) expect(read).toThrow('cut short');
      else
        expect(read()).toMatchObject({
          frames: whole,
          scene: { discs: some[whole - 1][0] },
          warnings: [{ code: 'cut-short' }],
        });
    }
  });

  test('has doubles where floats would blur the discs', () => {
    const [discs, settings] = frameAt(0);
    discs.x[0] = 987654.321;
    expect(discsIn(written([[discs, { ...settings, box: { ...box, width: 1e6 } }]])).x[0]).toBeCloseTo(
      987654.321,
      8,
    );
  });
});
