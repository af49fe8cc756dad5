import { execFileSync } from 'node:child_process';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { JostleError, METHODS } from '../../src/node.js';
import { Simulation } from '../../src/simulation/simulation.js';
import { jostle, json, launch, succeed, useScratchFolder, write } from './harness.js';

useScratchFolder();

/** The device's own known-answer scene has another count, and is left alone. */
const COUNT = 61;
const GAS = `gas --count ${COUNT}`;

function afterCpuStep(meddle) {
  const { step } = Simulation.prototype;
  const spy = vi.spyOn(Simulation.prototype, 'step').mockImplementation(async function (steps = 1) {
    if (this.backend !== 'cpu' || this.count !== COUNT) return step.call(this, steps);
    for (let k = 0; k < steps; k++) await step.call(this).then(() => meddle(this));
  });
  onTestFinished(() => spy.mockRestore());
}

const nudgeDisc7AtStep3 = () =>
  afterCpuStep((simulation) => simulation.settings.step === 3 && simulation.update([{ id: 7, vx: 0.5 }]));

describe('verify', () => {
  test('runs each method for 100 steps on both back ends', async () => {
    const { same, runs } = await json(`verify ${GAS}`);
    expect(same).toBe(true);
    expect(runs.map(({ method, backend, step }) => [method, backend, step])).toEqual(
      METHODS.flatMap((method) => [
        [method, 'cpu', 100],
        [method, 'gpu', 100],
      ]),
    );
  });

  test('names the first step and disc that differ, and exits 1', async () => {
    const line = `verify ${GAS} --steps 9 --methods grid`;
    await succeed(line);
    nudgeDisc7AtStep3();
    expect(await jostle(line)).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/step 3\b.*disc 7\b/),
    });
    const { code, stdout } = await jostle(`${line} --json`);
    expect({ code, ...JSON.parse(stdout) }).toMatchObject({
      code: 1,
      same: false,
      differences: [
        { step: 3, disc: 7 },
        { step: 3, disc: 7, between: ['grid on the reference', 'grid on the CPU'] },
      ],
    });
  });
});

describe('bench', () => {
  const QUICK = '--methods grid --steps 3 --repeats 3';

  test('puts the back ends side by side, and says what they are', async () => {
    const { stdout } = await succeed(`bench --counts 50,100 ${QUICK} --profile`);
    for (const count of [50, 100]) expect(stdout).toMatch(new RegExp(`^${count} +grid .* agree `, 'm'));
    for (const words of ['CPU', 'GPU', 'dispatches']) expect(stdout).toContain(words);
    expect(stdout.includes('SOFTWARE')).toBe((await json('info')).software);
  });

  test('says where it leaves out brute force', async () => {
    const { stdout, stderr } = await succeed('bench --count 200000 --methods brute --backends cpu --json');
    expect(JSON.parse(stdout)).toMatchObject({ runs: [], skipped: [{ method: 'brute' }] });
    expect(stderr).toMatch(/Brute force would take minutes.*left out on the CPU/);
  });

  test('keeps brute force where the CPU does it in seconds', async () => {
    const result = await json('bench --count 80000 --methods brute --backends cpu --repeats 1 --steps 1');
    expect(result).toMatchObject({ runs: [{ method: 'brute', count: 80_000 }], skipped: [] });
  });

  test('exits 1 where the hashes differ', async () => {
    nudgeDisc7AtStep3();
    expect(await jostle(`bench ${GAS} ${QUICK}`)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('DIFFER'),
    });
  });
});

test.each(['run --backend cpu', 'verify', 'bench --backends cpu'])(
  'a limit met during `%s` exits 1',
  async (line) => {
    afterCpuStep(() => {
      throw new JostleError('too-large', 'Too many pairs.');
    });
    expect(await jostle(`${line} ${GAS}`)).toEqual({
      code: 1,
      stdout: '',
      stderr: 'error: Too many pairs.\n',
    });
  },
);

test.each(['--backend cpu --method brute', '--backend gpu'])('pairs %s prints sorted ids', async (flags) => {
  write('discs.csv', 'id,x,y,radius\n10,0,0,1\n9,1,0,1\n100,2.5,0,1\n2,9,0,1\n');
  expect((await succeed(`pairs discs.csv ${flags}`)).stdout).toBe('i,j\n9,10\n9,100\n');
});

test('info names the adapter, its limits and the most discs', async () => {
  const { name, mostDiscs } = await json('info');
  const { stdout } = await succeed('info');
  for (const words of [name, mostDiscs.toLocaleString('en-US'), 'maxBufferSize'])
    expect(stdout).toContain(words);
});

// The browser's tests hold that adapter to the bits of the CPU.
test('with no Vulkan driver named, a process still finds an adapter', () => {
  const library = JSON.stringify(new URL('../../dist/node.js', import.meta.url));
  const input = `console.log((await (await import(${library})).openDevice()).limits.maxBufferSize > 0)`;
  const env = { ...process.env, VK_DRIVER_FILES: undefined, VK_ICD_FILENAMES: undefined };
  expect(String(execFileSync(process.execPath, ['--input-type=module'], { input, env, stdio: 'pipe' }))).toBe(
    'true\n',
  );
});

describe('with no adapter', () => {
  const moduleOf = (code) => `data:text/javascript,${encodeURIComponent(code)}`;
  const dawn = moduleOf('export const globals = {}, create = () => ({ requestAdapter: async () => null });');
  const hooks = moduleOf(
    `export const resolve = (name, context, next) => next(name === 'webgpu' ? ${JSON.stringify(dawn)} : name, context);`,
  );
  const nodeFlags = [
    '--import',
    moduleOf(`(await import('node:module')).register(${JSON.stringify(hooks)});`),
  ];

  test.each([
    ['run gas --count 9', 0, /on the CPU/, /^Using the CPU\. .*(no adapter|No GPU).*\n$/],
    ['bench --count 9 --steps 1', 0, /CPU ms a step/, /^Timing only the CPU\. /],
    ['info', 0, /(no adapter|No GPU)[^]*use the CPU/, /^$/],
    ['run gas --backend gpu', 1, /^$/, /^error: .*(no adapter|No GPU).*\n$/],
    ['bench --backends gpu,cpu', 1, /^$/, /^error: /],
    ['verify gas', 1, /^$/, /^error: /],
  ])('`%s` exits %i and explains', async (line, code, stdout, stderr) => {
    expect(await launch(line, { nodeFlags }).ended).toEqual({
      code,
      stdout: expect.stringMatching(stdout),
      stderr: expect.stringMatching(stderr),
    });
  });
});
