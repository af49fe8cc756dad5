// The measurements against those of freud, which reads our own GSD file with the gsd package.
import { spawnSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { GsdWriter } from 'jostle2d/gsd';
import { gas, largest } from '../lab.mjs';
import { atMost, near } from '../rows.mjs';

const PYTHON = process.env.PYTHON ?? 'python3';
const SCRIPT = fileURLToPath(new URL('analyse-gsd.py', import.meta.url));
const [BINS, MAX] = [50, 5];

/** Writes a frame before and after so much time, and gives what freud makes of them. */
async function analyse(simulation, time) {
  const folder = mkdtempSync(join(tmpdir(), 'jostle2d-freud-'));
  const path = join(folder, 'run.gsd');
  const [file, writer] = [openSync(path, 'w'), new GsdWriter()];
  try {
    for (const wait of [0, time]) {
      await simulation.advance(wait);
      for (const { at, bytes } of writer.frame(await simulation.read({ images: true }), simulation.settings))
        writeSync(file, bytes, 0, bytes.length, at);
    }
    const { status, stdout, stderr, error } = spawnSync(PYTHON, [SCRIPT, path, BINS, MAX].map(String));
    if (status === 0) return JSON.parse(stdout);
    throw new Error(`PYTHON must name an interpreter with the packages freud and gsd.\n${error ?? stderr}`);
  } finally {
    closeSync(file);
    rmSync(folder, { recursive: true });
  }
}

const widestGap = (ours, theirs) => largest(theirs.map((value, k) => Math.abs(ours[k] - value)));

export const freud = {
  full: { count: 2000, time: 1000 },
  run: (simulate, { count, time }) =>
    simulate(gas(count, 0.6, { dt: undefined }), async (simulation) => {
      const theirs = await analyse(simulation, time);
      const { global, local } = await simulation.bondOrder();
      const { g } = await simulation.pairCorrelation({ bins: BINS, max: MAX });
      return {
        rows: [
          near(
            `Against freud ${theirs.version} on our GSD file, packing 0.6: bond order`,
            global,
            theirs.global,
            0.01,
          ),
          atMost("The same: largest gap in a disc's \\|ψ6\\|", widestGap(local, theirs.local), 0.01),
          atMost('The same: largest gap in g(r)', widestGap(g, theirs.g), 0.01),
          near(
            'The same: mean squared displacement',
            (await simulation.displacement()).msd,
            theirs.msd,
            0.01,
          ),
        ],
      };
    }),
};
