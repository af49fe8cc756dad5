import { beforeEach, describe, expect, test } from 'vitest';
import { presets } from '../../src/node.js';
import { SMALL, expectRefusal, json, sceneOf, succeed, useScratchFolder, write } from './harness.js';

useScratchFolder();

const twoFills = {
  box: { width: 40, height: 20, origin: [-5, 0] },
  fill: [
    { count: 60, region: [-5, 0, 25, 20], temperature: 2 },
    { count: 20, region: [15, 0, 35, 20], radius: [0.4, 0.6] },
  ],
};
const placed = { ...twoFills, discs: [{ x: 1, y: 1, vx: 1 }], obstacles: [{ circle: [10, 10], radius: 2 }] };

beforeEach(() => {
  write('fills.json', twoFills);
  write('placed.json', placed);
  write('discs.csv', 'id,x,y\n7,1,1\n3,3,1.25\n');
});

const standing = (line) => json(`run ${line} --steps 0 --backend cpu`);
const counts = ({ fill }) => fill.map(({ count }) => count);

describe.each(['gas', 'fills.json', 'discs.csv'])('on %s', (input) => {
  test('flags set the keys of their names', async () => {
    const flags = '--seed 5 --dt 1e-3 --restitution .5 --gravity -1,0 --temperature 3';
    expect(await sceneOf(`${input} ${flags}`)).toMatchObject({
      seed: 5,
      dt: 0.001,
      restitution: 0.5,
      gravity: [-1, 0],
    });
    expect((await standing(`${input} ${flags}`)).temperature).toBeCloseTo(3, 4);
  });

  test('`run` takes what `scene` prints to the same hash', async () => {
    const flags = '--gravity 0,-1 --temperature 2 --set walls={}';
    const stdin = (await succeed(`scene ${input} ${flags}`)).stdout;
    const { hash } = await json(`run ${input} ${flags} --steps 5 --backend cpu`);
    expect((await json('run - --steps 5 --backend cpu', { stdin })).hash).toBe(hash);
  });
});

test.each(Object.keys(presets))('`scene` prints the preset %s whole', async (name) => {
  expect(await sceneOf(`${name} --count 500`)).toEqual(
    JSON.parse(JSON.stringify(presets[name]({ count: 500 }))),
  );
});

test('a preset takes a count, a packing and a boundary', async () => {
  expect(await standing('gas --count 1e3 --packing 0.5')).toMatchObject({
    count: 1000,
    packing: expect.closeTo(0.5, 5),
  });
  expect((await sceneOf('gas --boundary WALL')).box).toMatchObject({ x: 'wall', y: 'wall' });
});

test('a particle file takes what it lacks from flags', async () => {
  expect(await sceneOf('discs.csv --radius 0.25 --box 8,6 --boundary periodic')).toMatchObject({
    box: { width: 8, height: 6, x: 'periodic' },
    discs: [
      { id: 3, radius: 0.25 },
      { id: 7, radius: 0.25 },
    ],
  });
});

describe('--count and --packing on a scene file', () => {
  test('a count keeps the packing and the proportions, and says what the box becomes', async () => {
    const scene = await sceneOf('fills.json --count 320');
    expect(scene.box).toEqual({ width: 80, height: 40, origin: [-5, 0] });
    expect(scene.fill).toMatchObject([
      { count: 240, region: [-5, 0, 55, 40] },
      { count: 80, region: [35, 0, 75, 40] },
    ]);
    expect((await succeed('scene fills.json --count 320')).stderr).toContain('80 by 40');
  });

  test('a packing counts ground that fills share once', async () => {
    expect(await standing('fills.json --count 4000 --packing 0.2')).toMatchObject({
      count: 4000,
      packing: expect.closeTo(0.2, 2),
    });
    expect(counts(await sceneOf('fills.json --packing 0.2'))).toEqual([60, 20]);
  });

  test('a small fill is not emptied', async () => {
    write('few.json', { box: twoFills.box, fill: [{ count: 1 }, { count: 0 }, { count: 400 }] });
    expect(counts(await sceneOf('few.json --count 50'))).toEqual([1, 0, 49]);
  });

  test('a scene that places things keeps its box', async () => {
    expect(await standing('placed.json --count 201')).toMatchObject({ count: 201, area: 800 });
    expect(await standing('placed.json --packing 0.2')).toMatchObject({
      area: 800,
      packing: expect.closeTo(0.2, 2),
    });
    await expectRefusal('run placed.json --count 100 --packing 0.2', 'cannot both hold');
  });

  test('a piston that keeps its stroke in another box is named', async () => {
    write('piston.json', await sceneOf('piston --count 200'));
    expect((await succeed('scene piston.json --count 50')).stderr).toContain(
      'piston travels as far as before',
    );
  });

  test('a list of discs has neither', async () => {
    await expectRefusal('run discs.csv --count 5', '--count needs a preset or a scene with a "fill"');
    await expectRefusal('run discs.csv --packing 0.5', '--packing needs');
  });
});

describe('--set', () => {
  test('reaches any key, after the other flags', async () => {
    const sets = [
      'dt=0.02',
      'box.x=wall',
      'fill[0].radius=[0.3,0.5]',
      'fill.1.count=2',
      'walls.left.temperature=2',
      'gravity.1=-3',
    ];
    expect(await sceneOf(`gas --set ${sets.join(' --set ')} --dt 0.01`)).toMatchObject({
      dt: 0.02,
      box: { x: 'wall', y: 'periodic' },
      fill: [{ count: 10_000, radius: [0.3, 0.5] }, { count: 2 }],
      walls: { left: { temperature: 2 } },
      gravity: [0, -3],
    });
  });

  test('reaches a disc of a particle file as `scene` shows it', async () => {
    expect((await sceneOf('discs.csv --set discs.1.vx=2')).discs).toMatchObject([
      { id: 3, vx: 0 },
      { id: 7, vx: 2 },
    ]);
  });

  test.each([
    ['__proto__.polluted=1', '"__proto__"'],
    ['constructor.prototype.polluted=1', '"constructor"'],
    ['box.toString.polluted=1', '"toString"'],
    ['box={"width":9,"height":9,"__proto__":{"polluted":1}}', '"__proto__"'],
    ['walls={"top":{"temperature":1,"temperature":2}}', '"temperature" twice'],
    ['fill.length=0', 'an index from 0 to 1'],
    ['fill.4000000000.count=1', 'an index from 0 to 1'],
    ['dt.x=1', 'inside dt'],
    ['restitutoin=1', 'the nearest known one is "restitution"'],
    ['gravity=0,-1', 'needs JSON'],
    ['dt', 'KEY.PATH=JSON'],
    ['box..x=1', 'KEY.PATH=JSON'],
  ])('refuses %s', async (assignment, words) => {
    await expectRefusal(`scene gas --set ${assignment}`, words);
    expect(({} as { polluted? }).polluted).toBeUndefined();
  });
});

describe('a checkpoint', () => {
  const later = { step: 15, set: { restitution: 0.9 } };
  beforeEach(() =>
    succeed(`run ${SMALL} --boundary wall --set events.0=${JSON.stringify(later)} --steps 10 --out a.jostle`),
  );

  test('changes as by an event', async () => {
    const set = { dt: 0.02, gravity: [1, -1], restitution: 0.5, walls: { top: { temperature: 2 } } };
    const flags =
      '--dt 0.02 --gravity 1,0 --restitution 0.5 --set gravity.1=-1 --set walls.top.temperature=2';
    const events = JSON.stringify([{ step: 10, set }, later]);
    const { hash, time } = await json(`run ${SMALL} --boundary wall --set events=${events} --steps 40`);
    expect(await json(`run a.jostle --backend cpu --steps 30 ${flags}`)).toMatchObject({ hash, time });
  });

  test.each([
    '--count 5',
    '--packing 0.1',
    '--temperature 1',
    '--seed 2',
    '--radius 1',
    '--frame 0',
    '--set box.x=wall',
  ])('refuses %s', (flag) => expectRefusal(`run a.jostle ${flag}`, 'cannot change a checkpoint'));

  test('as a scene keeps its contacts and the edits to come', async () => {
    const edits = { add: [{ x: 1, y: 1 }], remove: [0], update: [{ id: 1, vx: 2 }] };
    write('soft.json', { ...twoFills, contact: 'soft', events: [{ step: 7, ...edits }] });
    await succeed('run soft.json --backend cpu --steps 2 --out b.jostle');
    expect(await sceneOf('b.jostle')).toMatchObject({ contact: 'soft', events: [{ step: 5, ...edits }] });
  });

  test('as a scene fixes only what its own scene did', async () => {
    const given = { dt: 0.001, contactTime: 0.05, neighbors: { skin: 0.25 }, stochastic: { cellSize: 2 } };
    const again = async (scene) => {
      write('soft.json', {
        box: twoFills.box,
        fill: twoFills.fill,
        friction: 0.5,
        method: 'neighbors',
        ...scene,
      });
      await succeed('run soft.json --backend cpu --steps 2 --out b.jostle');
      const { dt, contactTime, neighbors, stochastic, method } = await sceneOf('b.jostle');
      return { dt, contactTime, neighbors, stochastic: { cellSize: stochastic.cellSize }, method };
    };
    expect(await again(given)).toEqual({ ...given, method: 'neighbors' });
    expect(await again({})).toEqual({ stochastic: {}, method: 'neighbors' });
  });

  test('keeps its method, unless a flag changes it, which is then named', async () => {
    await succeed(`run ${SMALL} --method stochastic --steps 5 --out s.jostle`);
    const { hash } = await json(`run ${SMALL} --method stochastic --steps 10`);
    const resume = 'run s.jostle --backend cpu --steps 5';
    expect(await json(resume)).toMatchObject({ method: 'stochastic', hash });
    expect((await succeed(resume)).stderr).not.toContain('method-changed');
    expect((await succeed(`${resume} --method grid`)).stderr).toContain('method-changed');
    expect(await json(`run ${SMALL} --set method=brute --steps 1`)).toMatchObject({ method: 'brute' });
  });

  test('becomes a scene of its discs and the events to come', async () => {
    const { stdout, stderr } = await succeed('scene a.jostle');
    expect(stderr).toContain('only the checkpoint resumes the run exactly');
    expect(JSON.parse(stdout).events).toEqual([{ ...later, step: 5 }]);
    write('a.json', stdout);
    expect((await standing('a.json')).kineticEnergy).toBe((await standing('a.jostle')).kineticEnergy);
  });
});

test('--columns reads a table with no header, and .data holds the last frame of a run', async () => {
  write('rows.txt', 'a 1 2 0.25\nb 5 6 0.75\n');
  await succeed('run rows.txt --columns -,x,y,radius --steps 2 --every 1 --backend cpu --out last.data');
  expect((await sceneOf('last.data')).discs).toMatchObject([
    { id: 0, x: 1, y: 2, radius: 0.25 },
    { id: 1, x: 5, y: 6, radius: 0.75 },
  ]);
  await expectRefusal('run gas --columns x,y', '--columns is for particle files');
});
