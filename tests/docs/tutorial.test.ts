// The tutorial's commands, at their full size. They run in this process, which saves starting Node for each.
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { theory } from '../../src/index.js';
import { read, rowsOf, succeed, useScratchFolder } from '../cli/harness.js';

useScratchFolder();

const PYTHON = process.env.PYTHON ?? 'python3';
const pathOf = (name) => join(import.meta.dirname, '../../docs', name);
const PAGE = readFileSync(pathOf('tutorial.md'), 'utf8');

function blocksUnder(heading, language) {
  const section = PAGE.split(/^#+ /m).find((text) => text.startsWith(heading));
  return marked.lexer(section).flatMap(({ lang, text }) => (lang === language ? [text] : []));
}

/** Knows the two forms that the page uses: a command, and a loop of one whose output goes to a file. */
async function follow(heading) {
  const lines = blocksUnder(heading, 'sh')
    .join('\n')
    .replaceAll('\\\n', '')
    .replace(/; do\n(.*)\n/g, '; do $1 ')
    .split('\n');
  for (const line of lines) {
    const [, name, values = '', command, file] =
      /^(?:for (\w+) in (.*); do +)?npx jostle2d (.*?)(?: done > (\S+))?$/.exec(line);
    for (const value of values.split(' ')) {
      const backend = command.startsWith('run') ? ' --backend cpu' : '';
      const { stdout, stderr } = await succeed(command.replaceAll(`$${name}`, value) + backend);
      expect(stderr).not.toMatch(/warning \((?!drifting)/);
      if (file) appendFileSync(file, stdout);
    }
  }
}

const runsIn = (name) => JSON.parse(`[${read(name).replaceAll('}\n{', '},{')}]`);

/** The page shows what the commands draw today. `--update` draws it anew. */
const expectShown = (name) => expect(read(name)).toMatchFileSnapshot(pathOf(`tutorial/${name}`));

test('the equation of state lies within three errors of theory', async () => {
  await follow('An equation of state');
  const rows = rowsOf('eos.csv');
  expect(rows).toHaveLength(4);
  for (const { packing, compressibility, compressibilityError: error } of rows) {
    expect(Math.abs(compressibility - theory.compressibility(packing))).toBeLessThan(3 * error);
    expect(error / compressibility).toBeLessThan(0.005);
  }
  expect(PAGE).toContain(
    `${rows[2].compressibility.toFixed(3)} ± ${rows[2].compressibilityError.toFixed(3)}`,
  );
  await expectShown('eos.svg');
});

test('the lattice melts and diffuses at low packing, and holds at high', async () => {
  await follow('Diffusion and melting');
  const runs = runsIn('melting.json');
  const [fluid, crystal] = [runs[0], runs.at(-1)];
  expect(fluid.bondOrder).toBeLessThan(0.15);
  expect(crystal.bondOrder).toBeGreaterThan(0.7);
  expect(fluid.diffusion / theory.diffusion(0.62, 1)).toSatisfy((ratio) => ratio > 0.7 && ratio < 2);
  expect(Math.abs(crystal.diffusion)).toBeLessThan(fluid.diffusion / 100);
  await expectShown('melting.svg');
  // What the page says that freud finds in the same run.
  const [order, diffusion] = blocksUnder('In Python', 'text')[0]
    .match(/[\d.]+$/gm)
    .map(Number);
  expect([fluid.bondOrder, fluid.diffusion]).toEqual([
    expect.closeTo(order, 3),
    expect.closeTo(diffusion, 2),
  ]);
});

test.runIf(spawnSync(PYTHON, ['-c', 'import freud, gsd']).status === 0)(
  'the Python prints what the page says',
  async () => {
    await follow('In Python');
    const printed = execFileSync(PYTHON, ['-c', blocksUnder('In Python', 'python')[0]]);
    expect(String(printed).trim()).toBe(blocksUnder('In Python', 'text')[0]);
  },
);

test('the hopper drains at one rate, while its load shrinks to a third', async () => {
  await follow("A hopper's flow rate");
  const rows = rowsOf('hopper.csv');
  expect(rows.map(({ removed }) => removed)).toEqual(
    new Array(5).fill(expect.toSatisfy((n) => n > 80 && n < 120)),
  );
  expect(rows.at(-1).count / (rows[0].count + rows[0].removed)).toBeCloseTo(1 / 3, 1);
  expect(read('hopper.svg')).toContain('>discs<');
});
