// What the page decides without its DOM: pace, methods, advice, the scene's text and how a file is read.
import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { withFriction, withOptions } from '../../src/demo/link/acts.js';
import { sceneOf } from '../../src/demo/link/recipe.js';
import { cureFor, warningText } from '../../src/demo/play/advice.js';
import { densestOnSlider, withMethod } from '../../src/demo/play/controls.js';
import { faultIn, recipeOf, textOf } from '../../src/demo/play/scene-text.js';
import { starting } from '../../src/demo/play/scenes.js';
import { diffusedStep } from '../../src/demo/plots/profiles.js';
import { chainsOf } from '../../src/demo/run/chains.js';
import { Pace } from '../../src/demo/run/pace.js';
import { readFile } from '../../src/demo/files/reading.js';
import { createSimulation, parseScene, presets } from '../../src/index.js';

const open = (scene, method?) => createSimulation(scene, { backend: 'reference', method });

describe('the pace', () => {
  /** The share of the time that goes into steps of 1 ms, where all else in a frame takes `rest`. */
  function steppingShare(rest) {
    let now = 0;
    const pace = new Pace(() => now);
    const slow = { box: { width: 1e4, height: 1e4 }, radii: { mean: 0.5 }, dt: 0.01 };
    let steps;
    for (let frame = 0; frame < 60; frame++) {
      now += rest;
      now += steps = pace.stepsFor(slow, 1);
      pace.took(steps, steps, false);
    }
    return steps / (steps + rest);
  }

  it.each([7, 60, 140])(
    'gives steps about half of the time where the rest of a frame takes %i ms',
    (rest) => {
      expect(steppingShare(rest)).toBeGreaterThan(0.45);
      expect(steppingShare(rest)).toBeLessThan(0.65);
    },
  );
});

describe('the plot of mixing', () => {
  it('has a theory that starts as a step, spreads as the error function and ends level', () => {
    expect([0.49, 0.51].map((place) => diffusedStep(place, 0))).toEqual([1, 0]);
    // One standard deviation from the border.
    expect(diffusedStep(0.55, 0.05 ** 2 / 2)).toBeCloseTo(0.158655, 5);
    expect(diffusedStep(0.1, 10)).toBeCloseTo(0.5, 9);
  });
});

describe('force chains', () => {
  it('join the centres of grains that touch, by the short way round a periodic box', async () => {
    const discs = [
      { id: 7, x: 0.4, y: 2 },
      { id: 9, x: 9.5, y: 2 },
      { id: 3, x: 5, y: 5 },
    ];
    const simulation = await open({ box: { width: 10, height: 10, x: 'periodic' }, discs, contactTime: 1 });
    // A spring of stiffness μ (π / contactTime)², pressed by 0.1.
    const force = 0.5 * Math.PI ** 2 * 0.1;
    expect([...(await chainsOf(simulation)).lines]).toEqual(
      [0.4, 2, -0.5, 2, force].map((n) => expect.closeTo(n, 2)),
    );
  });
});

describe('the gallery', () => {
  it('has a picture of every preset', () => {
    const pictures = readdirSync(new URL('../../src/demo/gallery', import.meta.url));
    expect(pictures.sort()).toEqual(
      Object.keys(presets)
        .map((name) => `${name}.webp`)
        .sort(),
    );
  });
});

describe('the settings', () => {
  it.each([
    ['grid,brute', 0, 'brute', 'brute,grid'],
    ['grid,brute', 1, 'grid', 'brute,grid'],
    ['grid', 1, 'grid', 'grid'],
    ['grid', 1, 'brute', 'grid,brute'],
    ['grid,brute', 0, 'neighbors', 'neighbors,brute'],
    ['grid,brute', 1, 'none', 'grid'],
  ])('with %s, choosing as number %i %s gives %s', (before, place, method, after) => {
    expect(withMethod(before.split(','), place, method).join()).toBe(after);
  });

  it('turn friction on and off in every preset, and back to the preset itself', async () => {
    for (const preset of Object.keys(presets)) {
      const recipe = { preset, options: { count: 30 } };
      const scene = sceneOf(recipe);
      const other = withFriction(recipe, !scene.friction);
      expect(sceneOf(withFriction(other, !!scene.friction)), preset).toEqual(scene);
      const opening = open(sceneOf(other));
      const faces = [...Object.values(scene.walls ?? {}), ...(scene.obstacles ?? [])];
      const staysSoft =
        faces.some(({ friction }) => friction) || scene.interactions?.some(({ cohesion }) => cohesion);
      if (faces.some(({ temperature }) => temperature))
        await expect(opening, preset).rejects.toThrow('needs hard contacts');
      else
        expect((await opening).settings.contact, preset).toBe(scene.friction && !staysSoft ? 'hard' : 'soft');
    }
  });

  it('leave the stochastic method behind for a scene with friction', () => {
    const after = (methods, preset) => starting({ methods }, { preset, options: {} }).methods;
    expect(after(['stochastic'], 'hopper')).toEqual(['grid']);
    expect(after(['stochastic', 'brute'], 'hopper')).toEqual(['brute']);
    expect(after(['stochastic'], 'gas')).toEqual(['stochastic']);
  });

  it("reach the packing slider's right end in every preset", async () => {
    for (const [preset, { defaults }] of Object.entries(presets)) {
      const count = Math.min(defaults.count, 300);
      const options = { packing: densestOnSlider(presets[preset]({ count }).walls), count };
      expect((await open(sceneOf({ preset, options }))).settings.step, preset).toBe(0);
    }
  });
});

describe('a warning', () => {
  const still = { box: { width: 9, height: 9 }, discs: [{ x: 4, y: 4 }] };
  it.each([
    ['fast-discs', { preset: 'mixing', options: { count: 200, gravity: [0, -9.81], dt: 0.05 } }],
    ['coarse-step', { preset: 'gas', options: { count: 200, packing: 0.7, dt: 0.05 } }],
    ['deep-overlap', { preset: 'heap', options: { count: 60, dt: 0.03 } }],
    ['nothing-moves', { options: {}, scene: still }],
    [
      'coarse-cells',
      {
        preset: 'gas',
        options: { count: 200, packing: 0.002 },
        scene: { stochastic: { cellSize: 250, coefficient: 2 } },
      },
      'stochastic',
    ],
  ])('%s has a cure that works, and names no flag', async (code, recipe, method?) => {
    let simulation = await open(sceneOf(recipe), method);
    async function warning() {
      await simulation.resetAverages();
      // Stiffer grains take more steps to get as far.
      await (simulation.settings.contact === 'soft' ? simulation.advance(3) : simulation.step(100));
      return (await simulation.measure()).warnings.find((warning) => warning.code === code);
    }
    const found = await warning();
    expect(warningText(found)).not.toContain('--');
    // The message's words play no part.
    const cure = cureFor({ ...found, message: '' }, recipe);
    if (cure.set) await simulation.set(cure.set);
    else simulation = await open(sceneOf(cure.restart(recipe)), method);
    expect(await warning()).toBeUndefined();
  });
});

describe("the scene's text", () => {
  const recipe = { preset: 'mixing', options: { count: 50, dt: 0.05 } };
  const text = textOf(sceneOf(recipe));
  const edited = (typed, now = recipe, shown = text) => recipeOf({ shown, text: typed }, now);

  it('holds every preset whole', () => {
    for (const preset of Object.values(presets))
      expect(parseScene(JSON.parse(textOf(preset({ count: 16 }))))).toEqual(
        parseScene(preset({ count: 16 })),
      );
  });

  it('stays a preset until its box or its discs change', () => {
    expect(edited(text.replace(/"dt": [\d.]+/, '"dt": 0.01'))).toEqual({
      ...recipe,
      options: { count: 50, dt: 0.01 },
      scene: {},
    });
    const own = edited(text.replace('"count": 25', '"count": 5'));
    expect([own.preset, own.scene.fill[0].count]).toEqual([undefined, 5]);
  });

  it('keeps what was built since it was shown, beside what is typed', () => {
    const [drawn, typed] = [3, 6].map((x) => ({ circle: [x, 3], radius: 1 }));
    const now = { ...recipe, scene: { obstacles: [drawn] } };
    expect(edited(JSON.stringify({ ...JSON.parse(text), obstacles: [typed] }), now).scene.obstacles).toEqual([
      typed,
      drawn,
    ]);
  });

  it('leaves the field for the seed alive', () => {
    const seeded = edited(JSON.stringify({ ...JSON.parse(text), seed: 7 }));
    expect([seeded, withOptions(seeded, { seed: 8 })].map((one) => sceneOf(one).seed)).toEqual([7, 8]);
  });

  it('keeps discs that are too many to list', () => {
    const x = Float64Array.from({ length: 300 }, (_, k) => k + 1);
    const file = { options: {}, scene: { box: { width: 400, height: 400 }, discs: { x, y: x } } };
    const { scene } = edited(textOf(file.scene).replace('400', '500'), file, textOf(file.scene));
    expect([scene.box.width, scene.discs.x]).toEqual([500, x]);
  });

  it.each([
    ['"type": 1', '"tipe": 1', 'unknown key "tipe"'],
    ['"type": 1', '"type": -1', 'fill[1].type must be'],
    ['"type": 1', '"type" 1', 'colon is missing'],
    ['"height"', '"hight"', 'unknown key "hight"'],
    ['"dt"', '"dtt"', 'unknown key "dtt"'],
    ['"width"', '"depth": 3, "width"', 'unknown key "depth"'],
  ])('with %s as %s has its error on that line', (right, wrong, words) => {
    const broken = text.replace(right, wrong);
    expect(() => edited(broken)).toThrow(
      expect.toSatisfy((error) => {
        const fault = faultIn(broken, error);
        return fault.message.includes(words) && broken.split('\n')[fault.line].includes(wrong);
      }),
    );
  });
});

describe('a file', () => {
  const sheet = `x,y\n${Array.from({ length: 100 }, (_, k) => `${(k % 10) / 500 - 0.01},${Math.floor(k / 10) / 500}`).join('\n')}`;
  const read = (text, choices?) => readFile(new File([text], 'sheet.csv'), choices);

  it('in metres gets a radius at which its discs lie side by side', async () => {
    const { recipe } = await read(sheet);
    expect(recipe.reading.remarks[0]).toContain('every disc gets radius 0.0009');
    expect((await (await open(sceneOf(recipe))).pairs()).i).toHaveLength(0);
  });

  it('takes a radius, a box around its discs, edges and a temperature', async () => {
    const choices = { radius: 0.0005, width: 0.05, height: 0.04, boundary: 'periodic', temperature: 2 };
    const simulation = await open(sceneOf((await read(sheet, choices)).recipe));
    const { box, radii } = simulation.settings;
    expect([box.width, box.origin[0], box.origin[1], radii.mean]).toEqual(
      [0.05, -0.026, 0, 0.0005].map((n) => expect.closeTo(n, 6)),
    );
    expect([box.x, (await simulation.measure()).temperature]).toEqual(['periodic', expect.closeTo(2, 2)]);
  });

  it('takes a frame and columns', async () => {
    const { recipe } = await read('n,a,b\n0,1,2\n1,3,4\n', { columns: 'frame=n,x=a,y=b', frame: 1 });
    expect([recipe.reading.frames, ...recipe.scene.discs.x, ...recipe.scene.discs.y]).toEqual([2, 3, 4]);
  });

  it.each(['stochastic', 'neighbors', undefined])(
    'brings its own method, %s, whatever its name',
    async (method) => {
      const scene = { ...presets.gas({ count: 9 }), method };
      const files = [JSON.stringify(scene), await (await open(scene)).save()];
      const links = await Promise.all(
        files.map((content) => readFile(new File([content], 'brute-stochastic'))),
      );
      expect(links.map(({ methods = ['grid'] }) => methods)).toEqual(Array(2).fill([method ?? 'grid']));
    },
  );

  it('that an earlier page saved is replayed to its last act', async () => {
    const events = [{ step: 9, set: { gravity: [0, -1] } }];
    const scene = JSON.stringify({ version: 2, box: { width: 9, height: 9 }, fill: [{ count: 3 }], events });
    expect(await readFile(new File([scene], 'jostle2d-scene (1).json'))).toMatchObject({
      step: 9,
      rules: 2,
      acts: [events],
    });
  });
});
