// ASE and HOOMD's gsd package read what the command writes, and it reads theirs.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readParticles } from '../../src/node.js';
import { succeed, useScratchFolder, write } from '../cli/harness.js';
import { python } from '../support/python.js';

useScratchFolder();

const near = (values) => [...values].map((value) => expect.closeTo(value, 6));
const discsIn = (name, frame) => readParticles(readFileSync(name), { frame }).scene.discs;

test('ASE has the masses, velocities and box of our XYZ, and what it writes of them comes back', async () => {
  const box = { width: 10, height: 8, origin: [-5, 1], x: 'periodic', y: 'wall' };
  const discs = [
    { x: 4.5, y: 2, vx: 1, vy: 0.5, mass: 2 },
    { x: -2, y: 5, vx: -0.25, radius: 0.75, mass: 3, type: 1 },
  ];
  write('scene.json', { box, discs });
  await succeed('run scene.json --backend reference --steps 1 --every 1 --out a.xyz');
  const program = `
import json, ase.io
frames = ase.io.read('a.xyz', ':')
ase.io.write('back.xyz', frames)
a = frames[0]
lists = [a.get_masses(), a.get_velocities().flat, a.arrays['velo'].flat, a.arrays['mass'], a.cell.lengths()[:2], a.pbc]
print(json.dumps([[float(value) for value in values] for values in lists]))`;
  const velocities = near([1, 0.5, 0, -0.25, 0, 0]);
  expect(JSON.parse(python(program))).toEqual([[2, 3], velocities, velocities, [2, 3], [10, 8], [1, 0, 0]]);
  expect(readParticles(readFileSync('back.xyz'), { frame: 0 })).toMatchObject({
    scene: { box },
    assumptions: [],
  });
  for (const [name, values] of Object.entries(discsIn('a.xyz', 1)))
    expect([...discsIn('back.xyz', 1)[name]]).toEqual(near(values));
});

test('gsd reads the logs of a run whose count changes, and its rigid bodies are named', async () => {
  const events = [
    { step: 2, remove: [0] },
    {
      step: 3,
      add: [
        { x: 1, y: 1 },
        { x: 7, y: 1 },
      ],
    },
  ];
  const discs = [
    { x: 3, y: 3, pinned: true },
    { x: 5, y: 5 },
  ];
  write('closed.json', { box: { width: 9, height: 9 }, dt: 0.5, discs });
  write('open.json', { box: { width: 9, height: 9 }, dt: 0.5, discs, events });
  write('empty.json', { box: { width: 9, height: 9 }, dt: 0.5, events: events.slice(1) });
  for (const name of ['closed', 'open', 'empty'])
    await succeed(`run ${name}.json --backend reference --steps 3 --every 1 --out ${name}.gsd`);
  const program = `
import json, gsd.hoomd
found = []
for name in ['closed.gsd', 'open.gsd', 'empty.gsd']:
    with gsd.hoomd.open(name) as file:
        times = gsd.hoomd.read_log(name)['log/jostle2d/time']
        ids = file[3].log['particles/id'] if name == 'closed.gsd' else file.file.read_chunk(3, 'aux/particles/id')
        found.append([times.tolist(), [int(frame.particles.N) for frame in file], ids.tolist()])
print(json.dumps(found))
frame = gsd.hoomd.open('closed.gsd')[0]
frame.particles.body = [0, 0]
with gsd.hoomd.open('rigid.gsd', 'w') as file: file.append(frame)`;
  const times = [0, 0.5, 1, 1.5];
  expect(JSON.parse(python(program))).toEqual([
    [times, [2, 2, 2, 2], [0, 1]],
    [times, [2, 2, 1, 3], [1, 2, 3]],
    [times, [0, 0, 0, 2], [0, 1]],
  ]);
  expect([0, 1, 2].map((frame) => [...discsIn('open.gsd', frame).pinned])).toEqual([[1, 0], [1, 0], [0]]);
  expect(readParticles(readFileSync('rigid.gsd')).warnings).toEqual([
    { code: 'ties-ignored', message: expect.stringContaining('rigid bodies') },
  ]);
});
