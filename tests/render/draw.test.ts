import { DOMParser } from 'linkedom';
import { describe, expect, it } from 'vitest';
import { drawPixels, drawSvg, sizeFor } from '../../src/draw.js';
import { PALETTE, createSimulation } from '../../src/node.js';

async function stateOf(scene) {
  const simulation = await createSimulation(scene, { backend: 'reference' });
  const state = [await simulation.read(), simulation.settings];
  simulation.destroy();
  return state;
}

const colorAt = ({ width, data }, x, y) => {
  const at = 4 * (y * width + x);
  expect(data[at + 3]).toBe(255);
  return `#${Buffer.from(data.subarray(at, at + 3)).toString('hex')}`;
};

const scene = {
  box: { width: 16, height: 16, x: 'periodic', y: 'wall' },
  dt: 0.1,
  walls: { bottom: { temperature: 2 }, top: { temperature: 1 } },
  obstacles: [{ segment: [2, 3, 6, 3], radius: 0.5 }],
  discs: [
    { x: 4, y: 12, radius: 2, type: 1 },
    { x: 15.5, y: 4, radius: 1, vx: -1, type: 10 },
  ],
};
/** Eight pixels to a unit, with 16 to spare on each side. */
const options = { colorBy: 'type', camera: { size: [160, 160], scale: 8 } };

describe('a picture with no GPU', () => {
  it('has the discs with y up, their periodic images, the walls and the obstacles', async () => {
    const pixels = drawPixels(...(await stateOf(scene)), options);
    const at = (x, y) => colorAt(pixels, 16 + 8 * x, 144 - 8 * y);
    expect([at(4, 12), at(5.75, 12), at(5.5, 13.75)]).toEqual([
      PALETTE.types[1],
      PALETTE.types[1],
      PALETTE.floor,
    ]);
    expect([at(15.5, 4), at(0, 4), at(16.125, 4)]).toEqual([
      PALETTE.types[2],
      PALETTE.types[2],
      PALETTE.outside,
    ]);
    expect([at(8, -0.125), at(8, 16.125), at(4, 3)]).toEqual([PALETTE.hot, PALETTE.cold, PALETTE.solid]);
  });

  it('shows a far disc as one sharp pixel, and a crowd of them by how dense it is', async () => {
    const [, settings] = await stateOf({ box: { width: 400, height: 400 }, discs: [{ x: 1, y: 1 }] });
    function picture(length, placeOf) {
      const column = (value) => Float64Array.from({ length }, (_, i) => value(i));
      const [x, y] = [0, 1].map((axis) => column((i) => placeOf(i)[axis]));
      const [zeros, ones] = [column(() => 0), column(() => 1)];
      const discs = { x, y, vx: zeros, vy: zeros, type: ones, mass: ones, radius: column(() => 0.5) };
      return drawPixels(discs, settings, { colorBy: 'type', camera: { size: [40, 40], scale: 0.1 } });
    }
    const lone = picture(1, () => [102, 297]);
    expect([9, 10, 11].map((x) => colorAt(lone, x, 10))).toEqual([
      PALETTE.floor,
      PALETTE.types[1],
      PALETTE.floor,
    ]);

    // Twelve discs to a pixel on the left, and four on the right.
    const crowd = picture(12_800, (i) => [
      (i % 4 ? 5 : 205) + 10 * ((i >> 2) % 20),
      5 + 10 * (Math.floor(i / 80) % 40),
    ]);
    const [dense, thin] = [10, 30].map((x) => parseInt(colorAt(crowd, x, 20).slice(1, 3), 16));
    expect([dense > 200, thin > 100, thin < 160]).toEqual([true, true, true]);
  });

  it('is the same in SVG', async () => {
    const svg = new DOMParser().parseFromString(drawSvg(...(await stateOf(scene)), options), 'image/svg+xml');
    const values = (tag, ...names) =>
      [...svg.querySelectorAll(tag)].map((shape) => names.map((name) => shape.getAttribute(name)).join(' '));
    expect(values('circle', 'cx', 'cy', 'r', 'fill')).toEqual([
      `48 48 16 ${PALETTE.types[1]}`,
      `140 112 8 ${PALETTE.types[2]}`,
      `12 112 8 ${PALETTE.types[2]}`,
    ]);
    expect(values('line', 'x1', 'x2', 'y1', 'stroke-width')).toContain('32 64 120 8');
  });

  it('takes any CSS colours for types, and then colours by type', async () => {
    const colors = { types: ['oklch(100% 0 0)', 'Teal', 'rgb(255 0 0)'], background: 'hsl(60 100% 50%)' };
    const pixels = drawPixels(...(await stateOf(scene)), { camera: options.camera, colors });
    const at = (x, y) => colorAt(pixels, 16 + 8 * x, 144 - 8 * y);
    expect([at(4, 12), at(15.5, 4), at(8, 8), at(8, 17)]).toEqual([
      '#008080',
      '#008080',
      '#ffff00',
      '#ffff00',
    ]);
  });

  it.each([
    ['transparent', 0],
    ['#ffffff80', 128],
  ])('takes a scale for speeds, on the background %s', async (background, alpha) => {
    const colors = { speeds: ['blue', 'red'], background };
    const pixels = drawPixels(...(await stateOf(scene)), { camera: options.camera, colors, topSpeed: 1 });
    expect([colorAt(pixels, 48, 48), colorAt(pixels, 140, 112)]).toEqual(['#0000ff', '#ff0000']);
    expect([2, 80].map((row) => pixels.data[4 * (row * 160 + 80) + 3])).toEqual([alpha, alpha]);
  });

  it.each([
    [{ types: ['red', 'reed'] }, 'colors.types[1]'],
    [{ types: ['#f008'] }, 'colors.types[0]'],
    [{ speeds: [] }, 'colors.speeds'],
    [{ background: 0 }, 'colors.background'],
  ])('names the colour that is wrong in %j', async (colors, key) => {
    const state = await stateOf(scene);
    expect(() => drawSvg(...state, { colors })).toThrow(expect.objectContaining({ code: 'bad-input', key }));
  });

  it('takes the shape of the box, with even sides', () => {
    expect(sizeFor({ width: 30, height: 10 })).toEqual([1000, 342]);
    expect(sizeFor({ width: 1, height: 1e6 }, 500)).toEqual([14, 500]);
  });

  it('refuses what is too large, or misspelt', async () => {
    const [discs, settings] = await stateOf(scene);
    expect(() => drawPixels(discs, settings, { camera: { size: [1e5, 1e5] } })).toThrow(
      'at most 8,192 pixels',
    );
    expect(() => drawSvg({ x: new Float64Array(100_001) }, settings)).toThrow('at most 100,000 discs');
    expect(() => drawSvg(discs, settings, { colourBy: 'type' })).toThrow('colorBy');
  });
});
