// --hits: every collision, as the run goes.
import { LIMITS, type Hits } from '../../node.js';
import { refusal } from '../errors.js';
import { grouped, inChunks } from '../text.js';
import type { Output } from './output.js';
import { WholeFile } from './whole-file.js';

const COLUMNS = ['step', 'kind', 'i', 'j', 'x', 'y', 'impulse'] as const;
const HEADER = `${COLUMNS.join(',')}\n`;
/** A pile has three contacts a disc, and the count may grow. */
const HITS_A_DISC = 8;
const MOST_STEPS = 256;

const rowsOf = (hits: Hits): Iterable<string> =>
  inChunks(hits.i.length, (k) => COLUMNS.map((name) => hits[name][k]).join(','));

export function hitsOutput(path: string): Output {
  const file = new WholeFile(path);
  let [start, hasBegun, dropped] = [0, false, 0];
  const output: Output = {
    path,
    every: 1,
    recordsStart: true,
    recordsAlways: true,
    holdsSteps: true,
    file,
    async check({ count, settings }) {
      start = settings.step;
      output.every = Math.max(1, Math.min(MOST_STEPS, Math.floor(LIMITS.hits / HITS_A_DISC / count)));
    },
    // A checkpoint does not hold the hits of its step, so those are taken on trust.
    async find(earlier, simulation) {
      const [{ step }, hits] = [simulation.settings, await simulation.hits()];
      if (!earlier.opening.startsWith(HEADER)) return 'has other columns';
      if (step === start) return () => file.continue(earlier.path, earlier.startOf(step + 1));
      return earlier.find(step, rowsOf(hits)) ? () => {} : 'is of another run';
    },
    async record(simulation) {
      const hits = await simulation.hits();
      // Those before the first record are of the warm-up.
      if (hasBegun) dropped += hits.dropped;
      file.append(hasBegun ? rowsOf(hits) : file.isEmpty ? [HEADER] : []);
      hasBegun = true;
    },
    close() {
      file.close();
      if (dropped > 0)
        throw refusal(`${path} lacks ${grouped(dropped)} hits, of steps that had more than can be kept.`);
    },
  };
  return output;
}
