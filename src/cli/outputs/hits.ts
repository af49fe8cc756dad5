// --hits: every collision, as the run goes.
import { LIMITS } from '../../node.js';
import { refusal } from '../errors.js';
import { grouped } from '../text.js';
import type { Output } from './output.js';
import { WholeFile } from './whole-file.js';

const COLUMNS = ['step', 'kind', 'i', 'j', 'x', 'y', 'impulse'] as const;
const HEADER = `${COLUMNS.join(',')}\n`;
const ROWS_A_CHUNK = 4096;
/** A pile has three contacts a disc, and the count may grow. */
const HITS_A_DISC = 8;
const MOST_STEPS = 256;

export function hitsOutput(path: string): Output {
  const file = new WholeFile(path);
  let [hasBegun, dropped] = [false, 0];
  const output: Output = {
    path,
    every: 1,
    recordsStart: true,
    async check({ count }) {
      output.every = Math.max(1, Math.min(MOST_STEPS, Math.floor(LIMITS.hits / HITS_A_DISC / count)));
    },
    async record(simulation) {
      const hits = await simulation.hits();
      // Those before the first record are of the warm-up.
      if (!hasBegun) {
        hasBegun = true;
        return file.append([HEADER]);
      }
      dropped += hits.dropped;
      const rowOf = (k: number): string => `${COLUMNS.map((name) => hits[name][k]).join(',')}\n`;
      for (let first = 0; first < hits.i.length; first += ROWS_A_CHUNK) {
        const length = Math.min(ROWS_A_CHUNK, hits.i.length - first);
        file.append([Array.from({ length }, (_, k) => rowOf(first + k)).join('')]);
      }
    },
    close() {
      file.close();
      if (dropped > 0)
        throw refusal(`${path} lacks ${grouped(dropped)} hits, of steps that had more than can be kept.`);
    },
  };
  return output;
}
