import { afterEach, describe, expect, it } from 'vitest';
import { drawPixels } from '../../src/draw.js';
import { PALETTE, createRenderer, createSimulation, presets } from '../../src/node.js';

const SIDE = 128;
const opened = [];
afterEach(() => opened.splice(0).forEach((thing) => thing.destroy()));

const rgb = (color) => [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
const difference = (a, b) => Math.max(...[0, 1, 2].map((k) => Math.abs(a[k] - b[k])));
const expectColor = (pixel, color, within = 1) =>
  expect(difference(pixel, rgb(color)), `${pixel} against ${rgb(color)}`).toBeLessThanOrEqual(within);

/** Gives `paint`, which draws once for each of its arguments in one submit, and gives readers of pixels. */
async function open(scene, { format = 'rgba8unorm', height = SIDE } = {}) {
  const simulation = await createSimulation(scene, { backend: 'gpu' });
  const renderer = createRenderer(simulation, { format });
  const { device } = simulation;
  opened.push(simulation, renderer);

  async function paint(...draws) {
    device.pushErrorScope('validation');
    const encoder = device.createCommandEncoder();
    const copies = draws.map(({ asView, steps, ...options }) => {
      const { RENDER_ATTACHMENT, COPY_SRC } = GPUTextureUsage;
      const texture = device.createTexture({
        size: [SIDE, height],
        format,
        usage: RENDER_ATTACHMENT | COPY_SRC,
      });
      const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
      const buffer = device.createBuffer({ size: 4 * SIDE * height, usage });
      opened.push(texture, buffer);
      if (steps) simulation.encode(encoder, steps);
      renderer.draw(encoder, asView ? texture.createView() : texture, options);
      encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 4 * SIDE }, [SIDE, height]);
      return buffer;
    });
    device.queue.submit([encoder.finish()]);
    expect((await device.popErrorScope())?.message).toBeUndefined();
    await Promise.all(copies.map((buffer) => buffer.mapAsync(GPUMapMode.READ)));
    return copies.map((buffer) => {
      const bytes = new Uint8Array(buffer.getMappedRange().slice(0));
      return (x, y) => [...bytes.subarray(4 * (y * SIDE + x), 4 * (y * SIDE + x) + 4)];
    });
  }
  return { simulation, renderer, paint };
}

const box = { width: 16, height: 16 }; // eight pixels to a unit
const pair = {
  box,
  dt: 0.1,
  discs: [
    { x: 4, y: 12, radius: 2, type: 1 },
    { x: 12, y: 4, radius: 1, vx: -1, type: 10 },
  ],
};

describe('the renderer', () => {
  it.each([false, true])('paints the whole box with y up, by default (a view: %s)', async (asView) => {
    const { paint } = await open(pair);
    const [at] = await paint({ asView, colorBy: 'type' });
    expectColor(at(32, 32), PALETTE.types[1]);
    expectColor(at(96, 96), PALETTE.types[2]);
    expectColor(at(32, 96), PALETTE.floor);
  });

  it('draws a disc round, at its size and with a smooth edge, on a texture of another shape', async () => {
    const { paint } = await open(pair, { height: 64 });
    const [at] = await paint({ colorBy: 'type', camera: { center: [4, 12], scale: 7 } });
    const [disc, floor] = [rgb(PALETTE.types[1]), rgb(PALETTE.floor)];
    for (let y = 12; y < 52; y++) {
      for (let x = 44; x < 84; x++) {
        const cover = Math.min(1, Math.max(0, 14.5 - Math.hypot(x + 0.5 - 64, y + 0.5 - 32)));
        const expected = disc.map((channel, k) => floor[k] + cover * (channel - floor[k]));
        expect(difference(at(x, y), expected)).toBeLessThan(16);
      }
    }
  });

  it('places one disc exactly in a box a million diameters wide', async () => {
    const { paint } = await open({ box: { width: 1e6, height: 1e6 }, discs: [{ x: 987654.25, y: 900000 }] });
    const [at] = await paint({ colorBy: 'type', camera: { center: [987654.24, 900000], scale: 100 } });
    expectColor(at(113, 64), PALETTE.types[0]);
    expectColor(at(116, 64), PALETTE.floor);
    expectColor(at(16, 64), PALETTE.types[0]);
    expectColor(at(13, 64), PALETTE.floor);
  });

  it('colours by speed up to topSpeed, with each draw of a submit keeping its own options', async () => {
    const { paint } = await open(pair);
    const [full, half] = await paint({ topSpeed: 1 }, { topSpeed: 2 });
    expectColor(full(32, 32), PALETTE.ramp[0]);
    expectColor(full(96, 96), PALETTE.ramp[4]);
    expectColor(half(96, 96), PALETTE.ramp[2]);
  });

  it('takes own colours, and a background that is multiplied by its alpha', async () => {
    const { paint } = await open(pair);
    const camera = { scale: 6 };
    const [types, speeds] = await paint(
      { camera, colors: { types: ['white', 'teal', 'red'], background: 'transparent' } },
      { camera, colors: { speeds: ['blue', 'red'], background: '#ffffff80' }, topSpeed: 1 },
    );
    const samples = (at) => [at(40, 40), at(88, 88), at(40, 88), at(2, 2)].map(String);
    expect(samples(types)).toEqual(['0,128,128,255', '0,128,128,255', '0,0,0,0', '0,0,0,0']);
    expect(samples(speeds)).toEqual(['0,0,255,255', '255,0,0,255', '128,128,128,128', '128,128,128,128']);
  });

  it('lights up a disc that has just collided, and lets it fade', async () => {
    const discs = [
      { x: 7, y: 8, vx: 0.01, radius: 1 },
      { x: 9, y: 8, radius: 1 },
      { x: 2, y: 2, radius: 1 },
    ];
    const { simulation, paint } = await open({ box, dt: 0.1, discs });
    await simulation.step(1);
    const [fresh] = await paint({ colorBy: 'collision' });
    expectColor(fresh(56, 64), PALETTE.ramp[4]);
    expectColor(fresh(16, 112), PALETTE.ramp[0]);
    await simulation.step(PALETTE.fadeSteps / 2);
    expectColor((await paint({ colorBy: 'collision' }))[0](56, 64), PALETTE.ramp[2]);
  });

  it('colours by bond order, from a ring of six to a ring of six with one bond astray', async () => {
    const ring = (x, turn) =>
      [0, 1, 2, 3, 4, 5 + turn].map((k) => ({
        x: x + 2.5 * Math.cos((k * Math.PI) / 3),
        y: 8 + 2.5 * Math.sin((k * Math.PI) / 3),
      }));
    const { paint } = await open({
      box,
      discs: [{ x: 4, y: 8 }, { x: 12, y: 8 }, ...ring(4, 0), ...ring(12, 0.5)],
    });
    const [at] = await paint({ colorBy: 'order' });
    expectColor(at(32, 64), PALETTE.ramp[4]);
    // Five bonds of +1 and one of -1 make 2/3.
    const [low, high] = [2, 3].map((stop) => rgb(PALETTE.ramp[stop]));
    expect(
      difference(
        at(96, 64),
        low.map((channel, k) => (channel + 2 * high[k]) / 3),
      ),
    ).toBeLessThan(2);
  });

  it('shows the steps that the same encoder holds before it', async () => {
    const { paint } = await open(pair);
    const [before, after] = await paint({ colorBy: 'type' }, { colorBy: 'type', steps: 40 });
    expectColor(before(64, 96), PALETTE.floor);
    expectColor(after(64, 96), PALETTE.types[2]);
  });

  it('shows a disc on a periodic corner in all four corners, and nothing of it outside', async () => {
    const { paint } = await open({
      box: { ...box, x: 'periodic', y: 'periodic' },
      discs: [{ x: 0.1, y: 0.1, radius: 2 }],
    });
    const [at] = await paint({ colorBy: 'type', camera: { scale: 6 } });
    for (const x of [18, 109]) for (const y of [18, 109]) expectColor(at(x, y), PALETTE.types[0]);
    expectColor(at(14, 109), PALETTE.outside);
  });

  it('draws walls where they stand, and obstacles as they change', async () => {
    const walls = { left: { temperature: 2 }, right: { temperature: 1 }, top: { velocity: -1 } };
    const { simulation, paint } = await open({
      box,
      dt: 0.1,
      walls,
      discs: [{ x: 2, y: 2 }],
      obstacles: [{ circle: [8, 8], radius: 1 }],
    });
    const options = { camera: { scale: 6 } };
    const [first] = await paint(options);
    expectColor(first(14, 64), PALETTE.hot);
    expectColor(first(113, 64), PALETTE.cold);
    expectColor(first(64, 14), PALETTE.solid);
    expectColor(first(64, 64), PALETTE.solid);

    await simulation.set({ obstacles: [{ segment: [10, 2, 14, 6], radius: 0.5 }] });
    await simulation.step(40);
    const [later] = await paint(options);
    expectColor(later(64, 38), PALETTE.solid);
    expectColor(later(64, 64), PALETTE.floor);
    expectColor(later(88, 88), PALETTE.solid);
    expectColor(later(98, 98), PALETTE.floor);
  });

  it.each([0.4, 2])(
    'shows far discs as sharp points, the same as without a GPU (scale %s)',
    async (scale) => {
      const discs = Array.from({ length: 60 }, (_, k) => ({
        x: 123.1 + 6.13 * (k % 10),
        y: 131.1 + 7.37 * Math.floor(k / 10),
      }));
      const { simulation, paint } = await open({ box: { width: 300, height: 300 }, discs });
      const options = { colorBy: 'type', camera: { size: [SIDE, SIDE], scale } };
      const [at] = await paint(options);
      const { data } = drawPixels(await simulation.read(), simulation.settings, options);
      const lit = (colorAt) =>
        Array.from({ length: SIDE * SIDE }, (_, k) => k).filter(
          (k) => difference(colorAt(k), rgb(PALETTE.types[0])) <= 1,
        );
      const pixels = lit((k) => at(k % SIDE, Math.floor(k / SIDE)));
      expect(pixels).toHaveLength(discs.length * (scale > 1 ? 4 : 1));
      expect(pixels).toEqual(lit((k) => data.subarray(4 * k)));
    },
  );

  it('gives the same colours on an sRGB texture', async () => {
    const { paint } = await open(pair, { format: 'rgba8unorm-srgb' });
    const [at] = await paint({ colorBy: 'type' });
    expectColor(at(32, 32), PALETTE.types[1]);
    expectColor(at(32, 96), PALETTE.floor);
  });

  it('leaves the run as it is', async () => {
    const scene = presets.gas({ count: 200 });
    const { simulation, paint } = await open(scene);
    const twin = await createSimulation(scene, { backend: 'cpu' });
    await paint({ steps: 3 }, { steps: 2, camera: { scale: 0.5 } });
    await twin.step(5);
    expect((await simulation.measure()).hash).toBe((await twin.measure()).hash);
  });

  it('names what is wrong with a call', async () => {
    const { simulation, renderer } = await open(pair);
    const onCpu = await createSimulation(pair, { backend: 'cpu' });
    const draw = (options) => () =>
      renderer.draw(simulation.device.createCommandEncoder(), { label: '' }, options);
    expect(() => createRenderer(onCpu, { format: 'rgba8unorm' })).toThrow(/GPU.*CPU/);
    expect(() => createRenderer(simulation, { format: 'r32uint' })).toThrow(/^format .*r32uint/);
    expect(draw({ colorBy: 'mass' })).toThrow(/^colorBy .*mass/);
    expect(draw({ camera: { centre: [0, 0] } })).toThrow(/"centre".*"center"/);
    simulation.destroy();
    expect(draw()).toThrow(/simulation.*destroyed/);
    renderer.destroy();
    expect(draw()).toThrow(/renderer.*destroyed/);
  });
});
