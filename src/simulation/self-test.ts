// The known-answer test that a device takes before its first run.
import { wrongFunctions } from '../gpu/known-answers.js';
import type { Method } from '../model/engine.js';
import type { Warning } from '../model/errors.js';
import { buildState } from '../scene/build.js';
import type { Scene } from '../scene/schema.js';
import { openRun } from './open.js';

/** Dense, lively and mixed, so that a few steps take most paths of the rule. */
const SCENE: Scene = {
  box: { width: 12, height: 12, x: 'periodic' },
  dt: 0.05,
  gravity: [0.01, -0.05],
  restitution: 0.8,
  fill: [{ count: 110, radius: [0.4, 0.55], density: 1, temperature: 2 }],
};
const STEPS = 16;

async function outcome(method: Method, device?: GPUDevice): Promise<string> {
  const { engine } = await openRun(buildState(SCENE), method, { device });
  try {
    await engine.runTo(STEPS);
    const { run, state } = await engine.totals();
    return [...Object.values(run), ...Object.values(state)].join();
  } finally {
    engine.destroy();
  }
}

const verdicts = new WeakMap<GPUDevice, Map<string, Promise<string[]>>>();

function once(device: GPUDevice, key: string, test: () => Promise<string[]>): Promise<string[]> {
  const known = verdicts.get(device) ?? new Map<string, Promise<string[]>>();
  verdicts.set(device, known);
  if (!known.has(key)) {
    known.set(key, test());
    known.get(key)!.catch(() => known.delete(key));
  }
  return known.get(key)!;
}

/** What the device gets wrong: arithmetic functions by name, then the small scene of this method. */
export async function failedTests(device: GPUDevice, method: Method): Promise<string[]> {
  const functions = await once(device, 'arithmetic', () => wrongFunctions(device));
  const scene = await once(device, method, async () =>
    (await outcome(method, device)) === (await outcome(method)) ? [] : [`a small ${method} scene`],
  );
  return [...functions, ...scene];
}

export async function deviceWarnings(device: GPUDevice, method: Method): Promise<Warning[]> {
  const failed = await failedTests(device, method);
  if (failed.length === 0) return [];
  const message =
    `This GPU failed the known-answer test (${failed.join(', ')}), so its hashes will differ from other devices': ` +
    'update its driver, or use the CPU back end.';
  return [{ code: 'inexact-device', message }];
}
