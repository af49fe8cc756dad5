import { readFileSync } from 'node:fs';
import { DOMParser } from 'linkedom';
import { GifReader } from 'omggif';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { drawFigure } from '../../src/cli/plots/svg.js';
import { PALETTE } from '../../src/index.js';
import { SMALL, expectRefusal, files, read, rowsOf, succeed, useScratchFolder, write } from './harness.js';

useScratchFolder();

const hexAt = ({ data, width }, x, y) =>
  `#${Buffer.from(data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)).toString('hex')}`;

/** The disc crosses from x = 2 to 8 in 60 steps. A picture of 112 pixels has ten to a unit, and a margin of six. */
function flight() {
  write('flight.json', { box: { width: 10, height: 10 }, dt: 0.1, discs: [{ x: 2, y: 7, vx: 1, type: 1 }] });
  return 'run flight.json --backend cpu --steps 60';
}

describe('a picture', () => {
  test('shows the last state, or each frame under a numbered name', async () => {
    await succeed(
      `${flight()} --every 30 --out a.png --out a.svg --out f{step:3}.png --size 112 --color-by type`,
    );
    expect(files()).toEqual(['a.png', 'a.svg', 'f000.png', 'f030.png', 'f060.png', 'flight.json']);
    const along = (name) => [26, 56, 86].map((x) => hexAt(PNG.sync.read(readFileSync(name)), x, 36));
    expect(along('a.png')).toEqual([PALETTE.floor, PALETTE.floor, PALETTE.types[1]]);
    expect(along('f030.png')).toEqual([PALETTE.floor, PALETTE.types[1], PALETTE.floor]);
    expect(read('a.svg')).toContain(`<circle cx="86" cy="36" r="5" fill="${PALETTE.types[1]}"/>`);
  });

  test('takes a close-up and a scale of speeds', async () => {
    await succeed(`${flight()} --out a.svg --view 7,6,9,7 --size 100,50 --top-speed 2`);
    const [, fill] = /<circle cx="50" cy="0" r="25" fill="(.*?)"/.exec(read('a.svg'));
    // The middle of the scale lies between two of its 256 shades.
    const [drawn, middle] = [fill, PALETTE.ramp[2]].map((hex) => [...Buffer.from(hex.slice(1), 'hex')]);
    expect(Math.max(...drawn.map((channel, k) => Math.abs(channel - middle[k])))).toBeLessThanOrEqual(1);
  });

  test('as GIF keeps to simulated time, where steps change their length', async () => {
    const events = '--set events=[{"step":20,"set":{"dt":0.2}},{"step":30,"set":{"dt":0.025}}]';
    await succeed(`${flight()} ${events} --every 10 --out a.gif --size 32`);
    const movie = new GifReader(readFileSync('a.gif'));
    const delays = Array.from({ length: movie.numFrames() }, (_, k) => movie.frameInfo(k).delay);
    // The frames are at the times 0, 1, 2, 4, 4.5 and 4.75. That of 4.25 came too soon.
    expect(delays).toEqual([4, 4, 8, 2, 4, 4]);
  });

  test('as GIF is a movie of the frames, which a resumed run does not replace', async () => {
    await succeed(`${flight()} --every 30 --out a.gif --out a.jostle --size 112 --color-by type`);
    const movie = new GifReader(readFileSync('a.gif'));
    expect([movie.numFrames(), movie.loopCount(), readFileSync('a.gif').at(-1)]).toEqual([3, 0, 0x3b]);
    const frame = { width: 112, data: new Uint8Array(4 * 112 * 112) };
    for (const k of [0, 1, 2]) {
      movie.decodeAndBlitFrameRGBA(k, frame.data);
      expect([hexAt(frame, 26 + 30 * k, 36), hexAt(frame, 26, 80)]).toEqual([
        PALETTE.types[1],
        PALETTE.floor,
      ]);
    }
    await expectRefusal('run a.jostle --backend cpu --every 30 --out a.gif', '--overwrite');
  });

  test.each([
    ['--out a.gif', 'give it --every'],
    ['--out a.csv --color-by type', '--color-by needs --out with .png'],
    ['--out a.png --color-by type --top-speed 1', '--top-speed needs'],
    ['--out a.png --size 100000', '--size must be a whole number from 32 to 8,192'],
    ['--out a.png --view 0,0,5', '--view must be LEFT,BOTTOM,RIGHT,TOP'],
    ['--speeds a.png', 'A plot is drawn as .svg'],
    ['--out a.svg --count 100001', 'use .png'],
  ])('%s is refused', async (flags, words) => {
    await expectRefusal(`run ${SMALL} ${flags}`, words);
    expect(files()).toEqual([]);
  });
});

const parsed = (text) => new DOMParser().parseFromString(text, 'image/svg+xml');
const textsIn = (name) => [...parsed(read(name)).querySelectorAll('text')].map((text) => text.textContent);

describe('a plot', () => {
  test('of speeds has a point for each row of the table, close to the curve of theory', async () => {
    await succeed(`run ${SMALL} --count 1000 --steps 300 --every 10 --bins 20 --speeds a.svg --speeds a.csv`);
    const svg = parsed(read('a.svg'));
    const curve = [
      ...svg
        .querySelector('[aria-label=line] path')
        .getAttribute('d')
        .matchAll(/([\d.]+),([\d.]+)/g),
    ];
    const dots = [...svg.querySelector('[aria-label=dot]').children].map((dot) =>
      ['cx', 'cy'].map((name) => Number(dot.getAttribute(name))),
    );
    expect(dots).toHaveLength(rowsOf('a.csv').findLastIndex(({ density }) => density > 0) + 1);
    for (const [x, y] of dots)
      expect(Math.min(...curve.map(([, cx, cy]) => Math.hypot(cx - x, cy - y)))).toBeLessThan(8);
    expect(textsIn('a.svg')).toEqual(
      expect.arrayContaining(['speed', 'probability density', 'Maxwell, T = 1']),
    );
  });

  test.each([
    ['--pair-correlation a.svg', ['distance r', 'theory at contact']],
    ['--fields a.svg --bins 4', ['x', 'y', 'number density', 'velocity along y']],
    [
      '--fields a.svg --bins 1,5 --boundary wall --gravity 0,-0.1',
      ['mean velocity', 'dilute barometric law'],
    ],
    ['--log a.svg --restitution 0.9', ['time', 'compressibility Z', "Haff's law"]],
    ['--log a.svg --steps 0', ['temperature']],
    ['--speeds a.svg --temperature 0', ['speed']],
  ])('%s is labelled', async (flags, labels) => {
    await succeed(`run ${SMALL} --steps 20 ${flags}`);
    expect(textsIn('a.svg')).toEqual(expect.arrayContaining(labels));
    expect(read('a.svg')).not.toMatch(/="[^"]{0,40}(NaN|undefined|Infinity)[^+/]{0,40}"/);
  });

  test('leaves out theory that does not apply', async () => {
    await succeed(`run ${SMALL} --steps 5 --set fill.0.radius=[0.3,0.5] --pair-correlation a.svg`);
    expect(textsIn('a.svg')).not.toContain('theory at contact');
  });

  test('keeps text as text', () => {
    const label = '<script>&';
    write(
      'a.svg',
      drawFigure([
        { x: { label }, y: { label }, series: [{ name: label, x: [1], y: [1], style: 'points' }] },
      ]),
    );
    expect(textsIn('a.svg').filter((text) => text === label)).toHaveLength(3);
  });

  test('of bench has a line for each method, and its table a row for each run', async () => {
    const line = 'bench --counts 50,100 --methods brute,grid --backends cpu --steps 1 --repeats 1 --out';
    await succeed(`${line} a.svg`);
    expect(textsIn('a.svg')).toEqual(expect.arrayContaining(['ms a step', 'brute, CPU', 'grid, CPU']));
    await succeed(`${line} a.csv`);
    expect(rowsOf('a.csv').map(({ count, msPerStep }) => msPerStep > 0 && count)).toEqual([50, 50, 100, 100]);
    await expectRefusal(`${line} a.png`, 'must end in .csv or .svg');
  });
});
