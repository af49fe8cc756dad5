import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { commandFor } from '../../src/demo/link/command.js';
import { LONGEST_LINK, readLink, writeLink } from '../../src/demo/link/link.js';
import { forRestart, withActs, withOptions } from '../../src/demo/link/acts.js';
import { sceneOf } from '../../src/demo/link/recipe.js';
import { METHODS, RULES, presets } from '../../src/index.js';

const fixture = readFileSync(new URL('../fixtures/format-1/link.txt', import.meta.url), 'utf8').trim();
const stroke = (step) => ({
  step,
  set: { forces: [{ at: [Math.sin(step), step], radius: 2, strength: 1 }] },
});

const packed = (scene) => deflateSync(JSON.stringify(scene)).toString('base64url');

describe('a link', () => {
  it('reads as the manual shows it', async () => {
    expect(
      await readLink('#preset=gas&count=1000000&seed=1&methods=brute,grid&backend=gpu&paused=1'),
    ).toEqual({
      recipe: { preset: 'gas', options: { count: 1_000_000, seed: 1 } },
      methods: ['brute', 'grid'],
      backend: 'gpu',
      paused: true,
    });
  });

  it('reads the same when it is typed in another case or with escapes', async () => {
    expect(await readLink('#Preset=GAS&count=1e3&method=Brute%2Cgrid&backend=auto&')).toEqual(
      await readLink('#preset=gas&count=1000&methods=brute,grid'),
    );
  });

  it('takes a plus for a space except in an exponent, and a hash in capitals', async () => {
    const link = await readLink(
      '#scene={"box":+{"width":2e+1,"height":9},"fill":[{"count":1}]}&hash=ABCDEF0123456789',
    );
    expect([link.recipe.scene.box.width, link.hash]).toEqual([20, 'abcdef0123456789']);
  });

  it('keeps the layout that its preset had at its time', async () => {
    const sceneIn = async (address) => sceneOf((await readLink(address)).recipe);
    const crystal = '#preset=gas&count=1000&packing=0.8';
    const side = expect.closeTo(31.333, 3);
    expect((await sceneIn(`${crystal}&rules=2`)).box).toMatchObject({ width: side, height: side });
    expect((await sceneIn(crystal)).box).not.toMatchObject({ width: side });
    expect((await sceneIn('#preset=cooling&packing=0.75&rules=1')).box).toMatchObject({
      width: 102,
      height: 102,
    });
    expect(await sceneIn('#preset=effusion&rules=2')).toMatchObject({
      box: { width: 325.5, height: 217 },
      walls: { right: { open: true } },
      obstacles: [{ segment: [217, 0, 217, 97.7] }, { segment: [217, 119.3, 217, 217] }],
      fill: [{ count: 1500, region: [0, 0, 217, 217] }, { mass: 4 }],
    });
  });

  it.each(['.', ')', ').', '%29,', '!"'])(
    'reads the same with the %s of a sentence after it',
    async (end) => {
      for (const address of [
        fixture,
        '#preset=gas',
        '#preset=gas&gravity=0,-1',
        '#scene={"box":{"width":9,"height":9}}',
      ])
        expect(await readLink(address + end)).toEqual(await readLink(address));
    },
  );

  it("takes its scene's method, unless it names others", async () => {
    const address = '#scene={"box":{"width":9,"height":9},"method":"stochastic"}';
    const links = await Promise.all([address, `${address}&methods=brute`].map(readLink));
    expect(links.map(({ methods }) => methods)).toEqual([['stochastic'], ['brute']]);
  });

  it('gives its scene the version of its time, which is today for a typed one', async () => {
    const versionIn = async (address) => sceneOf((await readLink(address)).recipe).version;
    const old = `#preset=pile&scene=${packed({ events: [stroke(3)] })}`;
    const typed = ['#preset=gas', '#preset=gas&rules=1', '#preset=gas&step=5&hash=0123456789abcdef'];
    expect(await Promise.all([...typed, old, `${old}&rules=2`].map(versionIn))).toEqual([3, 1, 1, 1, 2]);
  });

  it('reads back as it was written', async () => {
    const real = fc.double({ min: -1e30, max: 1e30, noNaN: true }).map((value) => value + 0);
    const options = fc.record(
      {
        count: fc.integer({ min: 1, max: 2 ** 24 }),
        seed: fc.maxSafeNat(),
        dt: real,
        gravity: fc.tuple(real, real),
      },
      { requiredKeys: [] },
    );
    const events = fc.array(fc.nat().map(stroke), { minLength: 1 });
    const acts = fc
      .array(fc.integer({ min: 1, max: 3 }), { minLength: 1 })
      .map((lengths) => lengths.map((length, step) => Array(length).fill(stroke(step))));
    const link = fc.record({
      recipe: fc.record({
        preset: fc.constantFrom('gas', 'pile'),
        options,
        scene: fc.record({ events }),
      }),
      methods: fc.shuffledSubarray([...METHODS], { minLength: 1 }),
      acts: fc.option(acts, { nil: undefined }),
      step: fc.nat(),
      paused: fc.constantFrom(false, undefined),
      rules: fc.constant(RULES),
    });
    await fc.assert(
      fc.asyncProperty(link, async (link) => {
        // Only a preset that can be made has events to put the acts behind.
        if (link.acts) link.recipe.options = {};
        expect(await readLink(await writeLink(link))).toEqual(link);
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  it.each([
    ['#preset=plasma', 'preset must be one of gas,'],
    ['#preset=constructor', 'preset must be one of gas,'],
    ['#preset=gas&count=1e99', 'count must be a whole number from 1 to 16,777,216, not "1e99"'],
    ['#preset=gas&count=-1', 'count must be a whole number'],
    ['#preset=gas&count=', 'count must be a whole number'],
    ['#preset=gas&step=1.5', 'step must be a whole number'],
    ['#preset=gas&dt=fast', 'dt must be a number or auto, not "fast"'],
    ['#preset=gas&gravity=1', 'gravity must be two numbers'],
    ['#preset=gas&methods=grid,magic', 'methods must be one of brute,'],
    ['#preset=gas&cuont=5', 'unknown key "cuont"'],
    ['#__proto__=5', 'unknown key "__proto__"'],
    ['#preset=gas&acts=3&scene={"events":[]}', 'acts do not match'],
    ['#seed=1&seed=2', 'seed twice'],
    ['#file=discs.csv', 'open that file'],
    ['#scene={"box":', 'damaged or cut short'],
    ['#scene={"box":{"width":1,"height":1},"fill":[{"count":1e12}]}', 'fill[0].count must be'],
    ['#scene={"box":{"width":1,"height":1}}&count=5', 'only a preset'],
    [`#scene=${deflateSync(' '.repeat(1e8)).toString('base64url')}`, 'longer than 32,000'],
  ])('refuses bad case %#, and names the cause', async (address, cause) => {
    await expect(readLink(address)).rejects.toThrow(cause);
  });

  it('never takes a damaged scene for another, and refuses any damage in one sentence', async () => {
    const whole = ({ recipe, acts = [] }) => ({
      ...recipe.scene,
      version: undefined, // which follows the stamp
      events: [...(recipe.scene.events ?? []), ...acts.flat()],
    });
    const scene = whole(await readLink(fixture));
    const place = fc.nat(fixture.length - 1);
    const damaged = fc.oneof(
      place.map((at) => fixture.slice(0, at)),
      fc
        .tuple(place, fc.string({ maxLength: 3 }))
        .map(([at, text]) => fixture.slice(0, at) + text + fixture.slice(at + 1)),
      fc.tuple(place, place).map(([from, to]) => fixture.slice(0, from) + fixture.slice(to)),
      fc.shuffledSubarray(fixture.slice(1).split('&')).map((fields) => `#${fields.join('&')}`),
    );
    const outcomes = new Set();
    await fc.assert(
      fc.asyncProperty(damaged, async (address) => {
        const result = await readLink(address).catch((error) => error);
        outcomes.add(result instanceof Error);
        if (result instanceof Error) expect(result.message).toMatch(/^The link[^\n]{10,200}\.$/);
        else if (result.recipe.scene) expect(whole(result)).toEqual(scene);
      }),
      { seed: 1, numRuns: 600 },
    );
    expect(outcomes.size).toBe(2);
  });

  it("from before acts were counted gives up the visitor's, and lets go of a stroke that it ends in", async () => {
    const own = presets.piston({ count: 100 }).events;
    const gravity = { step: 2, set: { gravity: [0, -1] } };
    const release = (step) => ({ step, set: { forces: [] } });
    const events = [...own, gravity, stroke(3), stroke(4), release(5), stroke(6)];
    const { recipe, acts } = await readLink(
      `#preset=piston&count=100&rules=2&step=9&scene=${packed({ events })}`,
    );
    expect(recipe.scene).toEqual({ version: 2 });
    expect(acts).toEqual([[gravity], [stroke(3), stroke(4), release(5)], [stroke(6), release(9)]]);
  });

  it('leaves typed events to the scene', async () => {
    const events = [{ step: 2, set: { gravity: [0, -1] } }];
    const link = await readLink(`#preset=gas&rules=${RULES}&scene=${JSON.stringify({ events })}`);
    expect([link.recipe.scene, link.acts]).toEqual([{ events }, undefined]);
    expect(await readLink(await writeLink(link))).toEqual(link);
  });

  it('is not written where it would pass its limit, or for a checkpoint', async () => {
    const withStrokes = (length) =>
      writeLink({
        recipe: { preset: 'gas', options: {} },
        acts: [Array.from({ length }, (_, step) => stroke(step))],
      });
    expect((await withStrokes(1000)).length).toBeLessThanOrEqual(LONGEST_LINK);
    expect(await withStrokes(4000)).toBeUndefined();
    expect(await writeLink({ recipe: { options: {}, checkpoint: new Uint8Array(8) } })).toBeUndefined();
  });
});

describe('a recipe', () => {
  const piston = { preset: 'piston', options: { count: 100 } };

  it("keeps a preset's own events before the visitor's", () => {
    expect(sceneOf(withActs(piston, [[stroke(3)]])).events).toEqual([
      ...presets.piston({ count: 100 }).events,
      stroke(3),
    ]);
  });

  it('starts again with the last settings and without strokes', () => {
    const live = [{ step: 1, set: { restitution: 0.5 } }, stroke(2), { step: 3, set: { restitution: 0.8 } }];
    expect(sceneOf(forRestart({ recipe: piston, acts: [live] }).recipe)).toEqual(
      presets.piston({ count: 100, restitution: 0.8 }),
    );
  });

  it("keeps what was built for another seed, and stretches it with a box of another size, beside the preset's own", () => {
    const hopper = (count) => ({ preset: 'hopper', options: { count } });
    const [small, large] = [100, 900].map((count) => sceneOf(hopper(count)));
    const middle = ({ box }) => [box.width / 2, box.height / 2];
    const obstacles = [small.obstacles[1], { circle: middle(small), radius: 1 }];
    const { recipe } = forRestart({ recipe: hopper(100), acts: [[{ step: 5, set: { obstacles } }]] });
    expect(sceneOf(withOptions(recipe, { seed: 2 })).obstacles).toEqual(obstacles);
    expect(sceneOf(withOptions(recipe, { count: 900 }))).toEqual({
      ...large,
      obstacles: [
        large.obstacles[1],
        { circle: middle(large), radius: expect.toSatisfy((radius) => radius > 2) },
      ],
    });
  });

  it('spreads sizes over the same area', () => {
    const [least, most] = sceneOf({ preset: 'gas', options: { spread: 0.5 } }).fill[0].radius;
    expect(most / least).toBeCloseTo(3, 2);
    expect((least ** 2 + least * most + most ** 2) / 3).toBeCloseTo(0.25, 3);
  });

  it('gives a command with flags where they suffice, and with a scene file where they do not', () => {
    const recipe = {
      preset: 'gas',
      options: { count: 50, gravity: [-1, 0] },
      scene: { stochastic: { coefficient: 'kinetic' } },
    };
    expect(commandFor({ recipe, acts: [], methods: ['stochastic'], step: 7 })).toEqual({
      line: `jostle2d run gas --count 50 --gravity=-1,0 --set 'stochastic={"coefficient":"kinetic"}' --method stochastic --steps 7`,
    });
    const acts = [Array.from({ length: 100 }, (_, step) => stroke(step))];
    const [one, other] = [7, 8].map((step) =>
      commandFor({ recipe, acts, methods: ['grid'], backend: 'gpu', step }),
    );
    expect(one.line).toMatch(/^jostle2d run jostle2d-\w+\.json --method grid --backend gpu --steps 7$/);
    expect(JSON.parse(one.json)).toMatchObject(sceneOf(withActs(recipe, acts)));
    // A browser would save the second file under another name.
    expect(other.line.split(' ')[2]).not.toBe(one.line.split(' ')[2]);
  });
});
